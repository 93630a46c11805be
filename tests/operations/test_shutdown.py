import os
import socket
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from sprintboard.site.management.commands import worker
from sprintboard.site.management.commands.worker import NICENESS
from sprintboard.site.supervisor import STOP_SECONDS
from tests.mock_model import model
from tests.support import SQLITE, Server, eventually

__all__ = ["model"]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.slow
def test_after_sigterm_a_paid_reply_is_kept_and_nothing_more_is_claimed(tmp_path, model):
    with Server(tmp_path, **SQLITE) as server:

        def answer_during_shutdown(request):
            server.process.terminate()
            eventually(lambda: not is_listening(server.port))
            # The worker has been signalled by now. It looks twice a second.
            time.sleep(1)
            return "VIEW_TEAM"

        model.otherwise = answer_during_shutdown
        headers = {"Authorization": f"Bearer {server.token('admin')}"}
        worker_id = int(Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text())
        eventually(lambda: os.getpriority(os.PRIO_PROCESS, worker_id) >= NICENESS)
        wanted = {"game": "sprint", "agent": "llm", "tasks": ["task_3"], "seeds": 3, "concurrency": 1}
        server.http.post("/api/v1/runs/", json=wanted, headers=headers).raise_for_status()
        server.process.wait(120)
        assert not Path(f"/proc/{worker_id}").exists()
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        jobs = database.execute("SELECT state, claims, lease_ends FROM evaluation_job ORDER BY id").fetchall()
        turns = database.execute("SELECT text FROM evaluation_turn").fetchall()
    assert jobs == [("waiting", 1, None), ("waiting", 0, None), ("waiting", 0, None)]
    assert (turns, len(model.requests)) == ([("VIEW_TEAM",)], 1)


@pytest.mark.parametrize(("reply_seconds", "grace"), [(0, 5), (12, 17), (600, 60)])
def test_the_grace_lasts_while_a_paid_reply_is_awaited(monkeypatch, reply_seconds, grace):
    class Clock(threading.Event):
        now = 0

        def wait(self, timeout):
            self.now += not self.is_set()
            return self.is_set()

    clock = Clock()
    monkeypatch.setattr(worker, "out_of_time", clock)
    monkeypatch.setattr(worker, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(worker, "own_holds", SimpleNamespace(any=lambda: clock.now <= reply_seconds))
    worker.wait_out_the_grace()
    assert clock.now == grace


def test_nothing_kills_a_worker_within_its_grace():
    compose = yaml.safe_load((Path(__file__).parents[2] / "compose.yaml").read_text())
    allowed = int(compose["services"]["worker"]["stop_grace_period"].removesuffix("s"))
    needed = worker.SECONDS_FOR_REPLIES + worker.SECONDS_TO_INTERRUPT + worker.SECONDS_TO_RELEASE
    assert needed < STOP_SECONDS < allowed
