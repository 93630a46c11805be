"""The campaign through the server: what an exam keeps secret, where slow work runs, and runs of it."""

import json
import threading

import pytest
from django.db import connection

import sprintboard
from evaluation.models import Job
from evaluation.results.summary import summary_of
from evaluation.runs.episodes import next_outside_episode
from evaluation.runs.lifecycle import stop_run
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode
from sprintboard.episodes.protocols.openenv.socket import Connection
from sprintboard.episodes.services.grading import record_official_grades, ungraded
from sprintboard.errors import InvalidInput
from sprintboard.games.campaign.game import GAME, CampaignGame
from sprintboard.games.campaign.match import CampaignMatch
from sprintboard.web.errors import Conflict
from tests.evaluation.support import current_leaderboard, database, opened, played
from tests.support import in_a_loop

HIDDEN = ("effort", "pace", "bias", "luck", "void", "prevents", "delivers_on", "hindsight", "autopilot")
RANKED = {"game": "campaign", "tasks": [], "seeds": 5}


@pytest.fixture
def on_generate(monkeypatch):
    """Every seed gives one small scenario, after calling whatever the test has put in the list."""
    scenario, callbacks = GAME.generated("one_sprint", "train", 1, GAME.options_type()), []

    def generated(self, task_id, *settings):
        for callback in callbacks:
            callback()
        return scenario.model_copy(update={"id": task_id})

    monkeypatch.setattr(CampaignGame, "generated", generated)
    return callbacks


def start(client, **settings):
    settings = {"game": "campaign", "seed": "secret", "split": "test", **settings}
    return client.post("/api/v1/episodes/", settings, "application/json").json()


def step(client, key, command):
    return client.post(f"/api/v1/episodes/{key}/steps/", {"action": {"command": command}}, "application/json")


def test_no_route_looks_ahead_in_an_unfinished_exam(admin_client, on_generate, monkeypatch):
    for name in ("grade", "debrief", "hint"):
        monkeypatch.setattr(CampaignMatch, name, lambda self: pytest.fail("It looked ahead."))
    started = start(admin_client, mode="exam")
    key, stepped = started["id"], step(admin_client, started["id"], "ADVANCE 1")
    assert (started["ranked"], started["seed"], stepped.json()["reward"]) == (True, None, 0)
    assert "practice mode only" in step(admin_client, key, "UNDO").json()["observation"]["error"]
    record_official_grades(ungraded())

    api = f"/api/v1/episodes/{key}/"
    statuses = {api: 200, f"{api}steps/": 200, f"/play/{key}/": 200, f"{api}debrief/": 409}
    statuses |= {f"{api}hint/": 400, f"/play/{key}/hint/": 400}
    answers = {path: admin_client.get(path) for path in statuses}
    assert {path: answer.status_code for path, answer in answers.items()} == statuses
    assert answers[api].json()["grade"] is None

    # OpenEnv and MCP read no session, so a guest's exam stands in.
    admin_client.logout()
    key = start(admin_client, mode="exam")["id"]
    view = {"name": "view_episode", "arguments": {"episode_id": key}}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": view}
    viewed = admin_client.post("/mcp", call, "application/json")
    assert viewed.json()["result"]["structuredContent"]["grade"] is None
    assert admin_client.get(f"/envs/campaign/grader?episode_id={key}").status_code == 409
    resumed = admin_client.post("/envs/campaign/reset", {"resume": key}, "application/json")
    assert resumed.json()["observation"]["score"] is None

    shown = "".join(answer.text for answer in (stepped, viewed, resumed, *answers.values()))
    assert [name for name in HIDDEN if f'"{name}":' in shown] == []


def test_only_an_exam_reaches_the_leaderboard(admin_client, on_generate):
    for mode in ("practice", "train"):
        episode = start(admin_client, mode=mode)
        assert step(admin_client, episode["id"], "AUTOPILOT").json()["done"]
        assert not episode["ranked"]
    record_official_grades(ungraded())
    before = current_leaderboard("campaign")
    step(admin_client, start(admin_client, mode="exam")["id"], "AUTOPILOT")
    record_official_grades(ungraded())
    assert list(Episode.objects.filter(ranked=True).values_list("mode", "official_score")) == [("exam", 0)]
    assert current_leaderboard("campaign") != before


@database
def test_a_socket_neither_generates_nor_steps_on_its_loop(on_generate, monkeypatch):
    threads, apply = [], CampaignMatch.apply
    on_generate.append(lambda: threads.append(threading.current_thread()))
    monkeypatch.setattr(CampaignMatch, "apply", lambda *move: on_generate[0]() or apply(*move))

    async def play():
        socket = Connection(GAME, "", "127.0.0.1")
        await socket.answer(json.dumps({"type": "reset", "data": {"seed": 1}}))
        last = await socket.answer(json.dumps({"type": "step", "data": {"command": "AUTOPILOT"}}))
        return threading.current_thread(), json.loads(last)["data"]["done"]

    loop, is_done = in_a_loop(play())
    assert is_done
    assert len(threads) == 2
    assert loop not in threads


@database
def test_an_outside_agents_next_seed_is_generated_in_no_transaction(admin_user, on_generate):
    run, locked = opened("mine", Caller(admin_user), **RANKED, outside=True), []
    on_generate.append(lambda: locked.append(connection.in_atomic_block))
    next_outside_episode(run)
    assert locked == [False]


@pytest.mark.parametrize("jobs", [1, 2])
def test_two_requests_for_the_next_episode_never_get_the_same_one(admin_user, on_generate, jobs):
    run = opened("mine", Caller(admin_user), game="campaign", tasks=["one_sprint"], seeds=jobs, outside=True)
    handed_out = []
    on_generate.append(lambda: on_generate.clear() or handed_out.append(next_outside_episode(run)))
    handed_out.append(next_outside_episode(run))
    assert len(list(filter(None, handed_out))) == Episode.objects.count() == jobs
    assert not Job.objects.filter(episode=None)


def test_a_run_that_is_stopped_during_the_search_hands_out_nothing(admin_user, on_generate):
    run = opened("mine", Caller(admin_user), **RANKED, outside=True)
    on_generate.append(lambda: stop_run(run))
    with pytest.raises(Conflict, match="still open"):
        next_outside_episode(run)
    assert not Episode.objects.exists()


@database
def test_a_games_own_agent_can_be_run_and_replayed(admin_client):
    run = played("face_value", game="campaign", tasks=["one_sprint"], first_seed=1, split="train")
    local = sprintboard.play(sprintboard.make("campaign", seed=1), "face_value")
    assert summary_of(run).mean == pytest.approx(local.grade.score)
    job = run.jobs.get()
    for number in (0, 1, job.episode.step_count):
        assert job.episode.title in admin_client.get(f"/runs/{run.pk}/{job.pk}/?step={number}").text
    assert "face_value" in admin_client.get("/runs/new/?game=campaign").text
    assert "face_value" not in admin_client.get("/runs/new/?game=sprint").text
    with pytest.raises(InvalidInput, match="Unknown agent"):
        opened("face_value")


@database
def test_a_ranked_run_is_on_the_leaderboard(client, on_generate):
    played("noop", **RANKED, secret=True)
    assert "noop" in client.get("/api/v1/leaderboard/?game=campaign").text
    assert "noop" in client.get("/leaderboard/?game=campaign").text
