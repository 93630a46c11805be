"""What anyone can store or leave open has a limit, and the refusal says how to get back under it."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from evaluation.models import Job, Run
from evaluation.runs import jobs
from evaluation.runs.lifecycle import resume_run, stop_run
from evaluation.runs.opening import RunRequest, open_run
from sprintboard.accounts import quotas
from sprintboard.accounts.access import home_workspace
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.site.pruning import prune_user
from sprintboard.web.errors import Conflict

pytestmark = pytest.mark.django_db

OUTSIDE = {"game": "grooming", "agent": "mine", "outside": True}
EPISODE = StartRequest(game="grooming", seed=1)


@pytest.fixture
def user(django_user_model, client):
    cache.clear()
    user = django_user_model.objects.create_user("olive")
    client.force_login(user)
    return user


def run_of(user, seeds=1, **fields):
    wanted = RunRequest(game="grooming", agent="noop", tasks=["easy"], seeds=seeds, **fields)
    return open_run(wanted, Caller(user))


def refusal(response):
    assert response.status_code == 409
    return response.json()["error"]["message"]


def test_open_runs_have_a_limit_that_removes_nothing_and_that_resuming_cannot_pass(client, user, settings):
    runs = [run_of(user) for _ in range(3)]
    settings.LIMITS = {"open_runs": "2"}
    assert refusal(client.post("/api/v1/runs/", OUTSIDE, "application/json")) == (
        "You may have 2 unfinished runs, and this would make 4 (the limit 'open_runs'). "
        "Finish or cancel one first."
    )
    assert Run.objects.filter(stopped="").count() == 3
    stop_run(first := runs[0]), stop_run(runs[1])
    assert client.post("/api/v1/runs/", OUTSIDE, "application/json").status_code == 201
    with pytest.raises(Conflict, match="open_runs"):
        resume_run(first)
    resume_run(first, local=True)


@pytest.mark.parametrize(("name", "most"), [("queued_episodes", 5), ("run_episodes", 5), ("runs", 1)])
def test_a_users_runs_hold_only_so_much(user, admin_user, settings, name, most):
    settings.LIMITS = {name: most}
    run_of(user, seeds=3)
    with pytest.raises(Conflict, match=f"the limit '{name}'"):
        run_of(user, seeds=3)
    run_of(admin_user, seeds=3)
    assert Job.objects.count() == 6


def test_guests_share_a_limit_on_open_runs(settings):
    settings.LIMITS, settings.GUEST_PLAY = {"guest_runs": 1}, True
    run_of(None)
    with pytest.raises(Conflict, match="Wait, or sign in"):
        run_of(None)


def test_a_long_runs_jobs_are_stored_in_order(user, monkeypatch):
    monkeypatch.setattr(jobs, "ROWS_IN_A_STATEMENT", 2)
    stored = run_of(user, seeds=3, trials=2).jobs.values_list("seed", "trial", "state")
    assert list(stored) == [(seed, trial, "waiting") for seed in "012" for trial in (0, 1)]


def test_episodes_are_counted_once_and_pruning_makes_room_but_keeps_what_is_ranked(user, settings):
    settings.LIMITS = {"episodes": 2}
    start_episode(Caller(user), StartRequest(game="grooming", seed="secret", split="test", mode="exam"))
    with CaptureQueriesContext(connection) as queries:
        start_episode(Caller(user), EPISODE)
    assert not any("COUNT" in query["sql"] for query in queries)
    with pytest.raises(Conflict, match="Ask the operator to prune"):
        start_episode(Caller(user), EPISODE)

    stop_run(run_of(user))
    unfinished = run_of(user)
    prune_user(user, timezone.now() + timedelta(days=1))
    assert (Episode.objects.get().ranked, Run.objects.get()) == (True, unfinished)
    cache.clear()
    start_episode(Caller(user), EPISODE)


def test_tokens_workspaces_and_their_people_have_limits(client, user, settings):
    settings.LIMITS = {"tokens": 1, "workspaces": 1, "people": 2}
    pages = [client.post("/tokens/", {"name": name}, follow=True).text for name in ("one", "two")]
    assert ["Revoke one first" in page for page in pages] == [False, True]

    invitations = f"/api/v1/workspaces/{home_workspace(user).pk}/invitations/"
    assert "Delete or leave" in refusal(client.post("/api/v1/workspaces/", {"name": "B"}, "application/json"))
    assert client.post(invitations, {}, "application/json").status_code == 201
    assert "Remove someone" in refusal(client.post(invitations, {}, "application/json"))


@pytest.mark.parametrize("limits", [{"open_run": "5"}, {"open_runs": "-1"}, {"open_runs": ""}])
def test_a_mistaken_setting_is_refused(settings, limits):
    settings.LIMITS = limits
    with pytest.raises(ImproperlyConfigured, match="The names are: open_runs"):
        quotas.check_setting()
