import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from sprintboard.accounts.callers import Caller
from sprintboard.episodes import tasks
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.grading import record_official_grades, ungraded
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.episodes.services.stepping import take_step
from sprintboard.web.turns import Turns


@pytest.fixture
def finish(django_user_model, monkeypatch):
    monkeypatch.setattr(tasks, "BATCH_SIZE", 2)
    monkeypatch.setattr(tasks, "TURN_SECONDS", 60)
    monkeypatch.setattr(tasks.grading, "_turns", Turns(tasks.grading.threads))

    def finish_episodes(name, count):
        user = django_user_model.objects.create_user(name) if name else None
        for _ in range(count):
            loaded = start_episode(Caller(user), StartRequest.read({"game": "sprint", "seed": 0}))
            take_step(loaded.episode, {"command": "FINALIZE_SPRINT"})
        return user

    return finish_episodes


def test_one_users_backlog_holds_up_nobody_else(finish):
    busy, _, _ = finish("ada", 5), finish("bo", 1), finish(None, 1)
    for _ in range(3):
        tasks.grading.take_turn()
    assert [episode.owner for episode in ungraded()] == [busy] * 3


def test_a_turn_that_runs_out_of_time_gives_the_rest_back(finish, monkeypatch):
    finish("ada", 2)
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    tasks.grading.take_turn()
    assert (ungraded().count(), tasks.unclaimed().count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_three_workers_grade_three_batches_at_once_and_repeat_nothing(finish, monkeypatch):
    owner, together, replayed = finish("ada", 6), threading.Barrier(3, timeout=60), []

    def grade_in_step(episodes):
        together.wait()
        replayed.extend(episode.pk for episode in episodes)
        record_official_grades(episodes)

    def work(_):
        tasks.grade_a_batch(owner.pk)
        connection.close()

    monkeypatch.setattr(tasks, "record_official_grades", grade_in_step)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, range(3)))
    assert sorted(replayed) == sorted(Episode.objects.values_list("pk", flat=True))
    assert not Episode.objects.filter(official_score=None).exists()
