import fcntl
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, connection, transaction

from sprintboard.web import right_of_way
from tests.support import eventually

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has no lock on the whole database."),
]


def write(way_to_wait=right_of_way.give_way):
    try:
        connection.ensure_connection()
        connection.execute_wrappers.clear()
        way_to_wait(connection)
        return User.objects.create(username="written")
    finally:
        connection.close()


@contextmanager
def a_waiting_request():
    with right_of_way._lock_file() as file:
        fcntl.flock(file, fcntl.LOCK_SH)
        yield


def is_a_request_waiting():
    with right_of_way._lock_file() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


@pytest.mark.parametrize("obstacle", [a_waiting_request, transaction.atomic])
def test_a_worker_writes_after_a_request_or_another_writer(obstacle, monkeypatch):
    monkeypatch.setattr(right_of_way, "MAX_GIVING_WAY_SECONDS", 30)
    with ThreadPoolExecutor(1) as pool:
        with obstacle():
            writing = pool.submit(write)
            assert wait([writing], timeout=0.2).not_done
        assert writing.result() == User.objects.get()


def test_a_request_tells_workers_that_it_waits_until_it_has_written():
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            writing = pool.submit(write, right_of_way.go_first)
            eventually(is_a_request_waiting)
        assert writing.result() == User.objects.get()
    assert not is_a_request_waiting()


def test_endless_requests_do_not_stop_a_worker():
    with ThreadPoolExecutor(1) as pool, a_waiting_request():
        assert pool.submit(write).result(timeout=30) == User.objects.get()


@pytest.mark.parametrize("way_to_wait", [right_of_way.give_way, right_of_way.go_first])
def test_a_lock_that_is_never_freed_is_an_error(way_to_wait, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.1)
    with ThreadPoolExecutor(1) as pool, transaction.atomic(), pytest.raises(OperationalError, match="locked"):
        pool.submit(write, way_to_wait).result(timeout=30)
