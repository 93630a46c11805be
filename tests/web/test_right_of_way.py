from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, connection, transaction

from sprintboard.web import right_of_way

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has no lock on the whole database."),
]


def write_as_a_worker():
    try:
        connection.ensure_connection()
        right_of_way.give_way(connection)
        return User.objects.create(username="written")
    finally:
        connection.close()


@pytest.mark.parametrize("obstacle", [right_of_way.right_of_way, transaction.atomic])
def test_a_worker_writes_after_a_step_or_another_writer(obstacle, monkeypatch):
    monkeypatch.setattr(right_of_way, "MAX_GIVING_WAY_SECONDS", 30)
    with ThreadPoolExecutor(1) as pool:
        with obstacle():
            writing = pool.submit(write_as_a_worker)
            assert wait([writing], timeout=0.2).not_done
        assert writing.result() == User.objects.get()


def test_endless_steps_do_not_stop_a_worker():
    with ThreadPoolExecutor(1) as pool, right_of_way.right_of_way():
        assert pool.submit(write_as_a_worker).result(timeout=30) == User.objects.get()


def test_a_lock_that_is_never_freed_is_an_error(monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.1)
    with ThreadPoolExecutor(1) as pool, transaction.atomic(), pytest.raises(OperationalError, match="locked"):
        pool.submit(write_as_a_worker).result(timeout=30)
