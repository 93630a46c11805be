"""Runs take turns. Here a thread stands in for Celery, and the model answers only when it is told to."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from evaluation import tasks
from evaluation.models import Job, Run, Turn
from evaluation.runs.lifecycle import runs_to_finish
from evaluation.runs.line import place_of
from evaluation.runs.status import record_heartbeat
from evaluation.worker import lanes
from evaluation.worker.claims import claim_next_job
from sprintboard.accounts.callers import Caller
from sprintboard.web.jobs import out_of_time
from tests.evaluation.support import database, opened
from tests.support import eventually


@pytest.fixture
def people(django_user_model):
    names = ("ada", "bo", "cy", "di")
    return [Caller(django_user_model.objects.create_user(name, is_staff=True)) for name in names]


@pytest.fixture
def replies(model):
    """Each release lets the model send one reply, which never ends an episode."""
    allowed = threading.Semaphore(0)
    model.otherwise = lambda request: allowed.acquire(timeout=60) * "VIEW_TEAM"
    yield allowed
    allowed.release(100)


@pytest.fixture
def worker(replies, monkeypatch):
    queue = tasks.RunQueue()

    def play(run_id):
        queue.play(run_id)
        connection.close()

    with ThreadPoolExecutor(queue.threads) as pool:
        monkeypatch.setattr(tasks.work_on_run, "apply_async", lambda ids, **_: pool.submit(play, *ids))
        yield queue
        out_of_time.set()
    out_of_time.clear()


def sweep_until_finished(worker, *runs):
    unfinished = Run.objects.filter(pk__in=[run.pk for run in runs], finished=None)
    eventually(lambda: not worker.queue() and not unfinished.exists())


@database
def test_four_slow_runs_hold_up_neither_anothers_run_nor_auto_solve(worker, model, people):
    ada, bo, *_ = people
    slow = [opened(caller=ada, seeds=2) for _ in range(4)]
    worker.queue()
    eventually(lambda: len(model.requests) == 2)
    sweep_until_finished(worker, opened("noop", bo, seeds=2), opened("noop", bo), opened("noop", ada))
    assert [place_of(run) for run in slow] == [None, None, 1, 2]


@database
def test_a_full_worker_gives_a_newcomer_a_turn_and_loses_no_reply(
    worker, replies, model, people, monkeypatch
):
    worker._lane_if_interactive[False].size = 1
    slow = opened(caller=people[0], seeds=2)
    worker.queue()
    eventually(lambda: model.requests)
    late = opened("noop", people[1], seeds=2)
    assert worker.queue() == 0
    monkeypatch.setattr(lanes, "TURN_SECONDS", 0)
    assert worker.queue() == 0
    monkeypatch.setattr(lanes, "TURN_SECONDS", 600)
    replies.release()
    sweep_until_finished(worker, late)
    eventually(lambda: not worker.queue() and len(model.requests) == 2)
    assert Turn.objects.get().episode == slow.jobs.get(state=Job.State.PLAYING).episode


def test_a_waiting_run_shows_its_place(people, client):
    ada, bo, cy, _ = people
    record_heartbeat("one")
    first, second, bos, cys = (opened("noop", caller, seeds=2) for caller in (ada, ada, bo, cy))
    watched = opened("noop", cy)
    assert [place_of(run) for run in (first, second, bos, cys, watched)] == [1, 4, 2, 3, 1]
    claim_next_job(first)
    assert [place_of(run) for run in (first, second, bos, cys)] == [None, 3, 1, 2]

    client.force_login(cy.user)
    assert client.get(f"/api/v1/runs/{cys.pk}/").json()["place_in_line"] == 2
    assert "It is number 2 in line." in client.get(cys.get_absolute_url()).text
    response = client.post(
        "/runs/auto-solve/", {"game": "sprint", "agent": "noop", "task_id": "task_3"}, follow=True
    )
    assert "It is number 2 in line." in response.text


def test_a_sweep_over_open_runs_writes_nothing(people, django_assert_num_queries):
    runs = [opened("mine", people[0], outside=True) for _ in range(3)]
    record_heartbeat(tasks.worker_name())
    with django_assert_num_queries(3):
        assert tasks.RunQueue().queue() + tasks.finishing.queue() == 0
    Run.objects.filter(pk=runs[0].pk).update(stopped="It was cancelled.")
    assert list(runs_to_finish()) == runs[:1]
