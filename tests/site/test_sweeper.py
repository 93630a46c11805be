from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import Mock

import pytest
from django.contrib.auth.models import Group
from django.db import connection

from sprintboard.site import celery


def write_from_another_connection():
    def write():
        with closing(connection):
            Group.objects.create(name="lab")

    with ThreadPoolExecutor(1) as pool:
        pool.submit(write).result()


@pytest.mark.django_db(transaction=True)
def test_an_idle_sweeper_looks_again_after_a_write_a_failure_or_a_while(monkeypatch):
    monkeypatch.setattr(celery, "IDLE_SWEEP_SECONDS", 600)
    look = Mock(return_value=0)
    sweeper = celery.Sweeper([Mock(queue=look)])

    def sweeps():
        look.reset_mock()
        sweeper.sweep_if_needed()
        return look.called

    assert sweeps()
    # PostgreSQL counts writes to any of its databases, such as another test's.
    assert connection.vendor != "sqlite" or not sweeps()

    write_from_another_connection()
    look.side_effect = ConnectionError
    assert sweeps()
    look.side_effect = None
    assert sweeps()

    monkeypatch.setattr(celery, "IDLE_SWEEP_SECONDS", 0)
    assert sweeps()
