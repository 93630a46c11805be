"""What anyone can store or leave open has a limit, and the refusal says how to get back under it."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from evaluation.models import Job, Run
from evaluation.runs import jobs
from evaluation.runs.lifecycle import resume_run, stop_run
from evaluation.runs.opening import RunRequest, open_run
from issues.packs.store import store_pack
from planning.boards.importing import uploads
from planning.boards.importing.storing import store_backlog
from planning.boards.models import Board
from planning.boards.moving import move_board
from planning.boards.sprints.lifecycle import SprintDetails, start_sprint
from planning.boards.sprints.selectors import current_sprint
from planning.boards.stories.editing import NewStory, make_story
from planning.boards.team.setup import Team, set_team
from planning.proposals.reviews import ProposalDraft, propose
from sprintboard.accounts import quotas
from sprintboard.accounts.access import home_workspace
from sprintboard.accounts.callers import Caller
from sprintboard.accounts.workspaces import create_workspace
from sprintboard.backlogs.reader import read_backlog
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.site.pruning import prune_user
from sprintboard.web.errors import Conflict
from tests.support import ROOT

pytestmark = pytest.mark.django_db

OUTSIDE = {"game": "grooming", "agent": "mine", "outside": True}
TWO_ITEMS = b"Key,Title,Points,Blocked by\nA-1,Search,3,\nA-2,Filter,5,A-1\n"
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
    monkeypatch.setattr(jobs, "JOBS_PER_PIECE", 2)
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


@pytest.mark.parametrize(("name", "most"), [("boards", 1), ("items", 3)])
def test_a_full_workspace_takes_no_board_by_any_way_and_still_takes_updates(user, settings, name, most):
    home, other = home_workspace(user), create_workspace(user, "Other")
    settings.LIMITS = {name: most}
    store_backlog(home, "first", read_backlog(TWO_ITEMS))
    elsewhere = store_backlog(other, "elsewhere", read_backlog(TWO_ITEMS)).board
    upload = uploads.create_upload(user, SimpleUploadedFile("second.csv", TWO_ITEMS))
    for add in (
        lambda: uploads.queue_upload(upload),
        lambda: store_backlog(home, "second", read_backlog(TWO_ITEMS)),
        lambda: move_board(elsewhere, home),
    ):
        with pytest.raises(Conflict, match=f"the limit '{name}'"):
            add()
    settings.LIMITS = {name: 0}
    assert store_backlog(home, "first", read_backlog(TWO_ITEMS.replace(b"Search", b"Find"))).report.updated
    assert Board.with_hidden.count() == 2


def test_whatever_else_can_be_added_has_a_limit(user, settings):
    home = home_workspace(user)
    board = store_backlog(home, "shop", read_backlog(TWO_ITEMS)).board
    set_team(board, Team(members=[{"name": "Ada", "capacity": 10}], velocity=10))
    upload = uploads.create_upload(user, SimpleUploadedFile("second.csv", TWO_ITEMS))
    draft = ProposalDraft(title="Bigger", commands=["ESTIMATE A-1 8"])
    for name, add in {
        "items": lambda: make_story(board, NewStory(title="Sort")),
        "links": lambda: store_backlog(home, "second", read_backlog(TWO_ITEMS)),
        "imports": lambda: uploads.create_upload(user, SimpleUploadedFile("third.csv", TWO_ITEMS)),
        "waiting_imports": lambda: uploads.queue_upload(upload),
        "packs": lambda: store_pack(b"a pack", home),
        "sprints": lambda: start_sprint(board, current_sprint(board).pk, SprintDetails()),
        "proposals": lambda: propose(board, draft, author=user),
    }.items():
        settings.LIMITS = {name: 0}
        with pytest.raises(Conflict, match=f"the limit '{name}'"):
            add()


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs" / "deployment.md").read_text()
    assert [
        name for name, one in quotas.QUOTAS.items() if f"| `{name}` | {one.default:,} |" not in manual
    ] == []
