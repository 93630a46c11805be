"""`/ready`, and what users are told on a full disk."""

import json
import shutil
import sys
from contextlib import contextmanager

import psycopg
import pytest
from django.db import OperationalError, connection
from django.urls import reverse

from evaluation.runs.status import record_heartbeat, worker_name
from sprintboard.episodes.protocols.openenv import writer
from sprintboard.episodes.protocols.openenv.socket import Connection
from sprintboard.games.core.registry import get_game
from sprintboard.site import health, supervisor
from sprintboard.web.errors import STORAGE_FULL_MESSAGE, failure_of
from sprintboard.web.storage import ran_out_of_room
from tests.support import eventually, in_a_loop

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It limits SQLite's file.")


@pytest.fixture(autouse=True)
def forget_failures():
    yield
    ran_out_of_room.clear()


def failing_checks(client):
    response = client.get("/ready")
    failing = [name for name, passed in response.json().items() if passed is False]
    assert response.status_code == (503 if failing else 200)
    return failing


def execute(sql):
    connection.cursor().execute(sql)


@contextmanager
def full_database():
    """The file has no free page and may not grow, for this thread's connection."""
    execute("VACUUM")
    execute("PRAGMA max_page_count = 1")
    try:
        yield
    finally:
        connection.close()


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_a_full_database_says_so_until_there_is_room(client):
    def start():
        return client.post("/api/v1/episodes/", {"game": "sprint", "seed": 0}, "application/json")

    with full_database():
        refused = next(response for _ in range(50) if (response := start()).status_code != 201)
        assert (refused.status_code, refused.json()["error"]["code"]) == (503, "storage_full")
        assert failing_checks(client) == ["storage"]
        pages = (
            client.post(reverse("start"), {"game": "sprint", "board": "fresh"}, HTTP_ACCEPT="text/html")
            for _ in range(50)
        )
        assert "storage is full" in next(page for page in pages if page.status_code != 302).text
    assert (failing_checks(client), start().status_code) == ([], 201)


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_a_socket_is_told_that_storage_is_full():
    execute("VACUUM")
    writer._commit_thread.submit(execute, "PRAGMA max_page_count = 1").result()
    socket = Connection(get_game("sprint"), "", "127.0.0.1")
    replies = (
        json.loads(in_a_loop(socket.answer(json.dumps({"type": "reset", "data": {"seed": seed}}))))
        for seed in range(50)
    )
    error = next(reply["data"] for reply in replies if reply["type"] == "error")
    assert (error["reason"], error["message"]) == ("storage_full", STORAGE_FULL_MESSAGE)


def test_only_a_full_postgres_is_called_full():
    def wrapped(cause):
        error = OperationalError()
        error.__cause__ = cause
        return failure_of(error).code

    assert wrapped(psycopg.errors.DiskFull()) == "storage_full"
    assert wrapped(psycopg.errors.AdminShutdown()) == "unavailable"


@on_sqlite
def test_a_nearly_full_disk_is_unready(db, client, monkeypatch, settings):
    monkeypatch.setattr(health, "MIN_FREE_BYTES", shutil.disk_usage(settings.HOME).total + 1)
    assert failing_checks(client) == ["storage"]


@pytest.mark.django_db(transaction=True)
def test_a_database_that_can_only_be_read_is_unready(client):
    is_sqlite = connection.vendor == "sqlite"
    execute("PRAGMA query_only = ON" if is_sqlite else "SET default_transaction_read_only = ON")
    try:
        assert failing_checks(client) == ["database"]
    finally:
        connection.close()


def test_a_dead_or_silent_worker_is_unready(db, client, monkeypatch, caplog, tmp_path):
    flag = tmp_path / "mended"
    script = f"import os, sys; sys.stdin.read() if os.path.exists({str(flag)!r}) else sys.exit(3)"
    worker = supervisor.Supervisor([sys.executable, "-S", "-c", script])
    monkeypatch.setattr(health, "embedded_worker", worker)
    monkeypatch.setattr(supervisor, "FIRST_DELAY_SECONDS", 0.2)
    worker.start()
    try:
        eventually(lambda: failing_checks(client) == ["worker"])
        flag.touch()
        eventually(lambda: not failing_checks(client))

        # Its process is still there, but only another worker has been heard from.
        monkeypatch.setattr(supervisor.Supervisor, "seconds_since_launch", 61)
        record_heartbeat("another")
        assert failing_checks(client) == ["worker"]
        record_heartbeat(worker_name(worker.process_id))
        assert not failing_checks(client)
    finally:
        worker.stop()
    assert "The worker exited with status 3. It is restarted in 0.2 s." in caplog.messages
    assert worker.is_alive is False


def test_restarts_back_off_until_the_worker_has_lasted():
    delays = [0]
    for lifetime in [1] * 8 + [600]:
        delays.append(supervisor.next_delay(delays[-1], lifetime))
    assert delays[1:] == [1, 2, 4, 8, 16, 32, 60, 60, 1]
