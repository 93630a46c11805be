import csv
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone

from evaluation.models import Agent, Job, Turn
from evaluation.results import exports
from evaluation.results.comparison import compare
from evaluation.results.harness_log import log_lines
from evaluation.results.summary import summary_of
from evaluation.runs.lifecycle import stop_run
from evaluation.runs.status import status_of
from evaluation.worker.claims import claim_next_job
from evaluation.worker.executor import MAX_LOST_WORKERS, RunExecutor
from sprintboard.episodes.models import Step
from sprintboard.games.sprint.match import SprintMatch
from tests.evaluation.support import current_leaderboard, database, opened, played, resumed
from tests.mock_model import failed
from tests.services import Redis
from tests.support import Server, Worker, eventually, run, solved

NOW = {"Retry-After": "0"}


@database
def test_a_model_plays_each_game_turn_by_turn(model, game):
    local = solved(game.name, seed=0, split="test")
    replies = [game.format_action(game.read_action(action)) for action in local.actions]
    model.queue = [f"<think>Hmm.</think>\n```\n{reply}\n```" for reply in replies]
    summary = summary_of(played(game=game.name, tasks=[game.tasks[0].id]))
    assert (summary.mean, summary.invalid_rate, summary.prompt_tokens) == (
        local.grade.score,
        0,
        100 * len(replies),
    )
    assert model.requests[-1]["messages"][-1]["content"].startswith(local.results[-2].observation.text)


@database
@pytest.mark.parametrize(
    "reply",
    [
        {"content": None, "reasoning": "VIEW_TEAM"},
        {"content": "", "reasoning_content": "VIEW_TEAM"},
        {"content": "ESTIMATE 4 1", "finish_reason": "length"},
        "<think>I could say\nVIEW_TEAM",
    ],
    ids=["null", "empty", "cut off", "unclosed"],
)
def test_an_unusable_reply_is_a_recorded_bad_move(model, reply):
    model.queue = [reply, "I could say\nCLEAR_SPRINT\n</think>VIEW_TEAM"]
    played()
    assert [bool(step.error) for step in Step.objects.all()] == [True, False, False]
    assert json.loads(Step.objects.get(number=2).action) == {"command": "VIEW_TEAM"}
    assert all(message["content"] for message in model.requests[-1]["messages"])


@database
def test_an_overflowing_context_drops_early_turns(model):
    model.queue = ["HELP"] * 4 + [failed(400, code="context_length_exceeded")]
    assert summary_of(played()).scored == 1
    assert len(model.requests[-1]["messages"]) < len(model.requests[-2]["messages"])
    assert Turn.objects.last().dropped == 2


@database
def test_rate_limits_are_waited_out(model):
    model.queue = [(429, "Slow down", NOW), (503, "Busy", NOW)]
    assert (summary_of(played()).scored, len(model.requests)) == (1, 3)


@database
def test_a_wait_for_the_model_is_shown_while_it_lasts(model):
    model.queue = [(429, "Slow down", {"Retry-After": "2"})]
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(played)
        assert "Trying again in" in eventually(Job.objects.exclude(note="").first).note
    assert playing.result().jobs.get().note == ""


@database
def test_an_outage_is_no_zero_and_resuming_redoes_only_what_it_hit(model):
    model.queue = ["FINALIZE_SPRINT", "VIEW_TEAM", (429, "Daily quota", {"Retry-After": "86400"})]
    one = played(seeds=3)
    summary = summary_of(one)
    assert (summary.scored, summary.errors, status_of(one)) == (2, 1, "incomplete")
    assert "score=null" in list(log_lines(one.jobs.get(state="error")))[-1]
    assert (resumed(one).scored, len(model.requests), Step.objects.count()) == (3, 5, 4)


@database
@pytest.mark.parametrize(("status", "says"), [(401, "refused the key"), (404, "model name")])
def test_a_wrong_setting_stops_the_run_at_once(model, status, says):
    model.otherwise = lambda request: (status, "No: sk-private", {})
    one = played(seeds=20)
    assert (len(model.requests), summary_of(one).mean) == (1, None)
    assert says in one.stopped
    assert "sk-private" not in one.stopped


@database
def test_a_crashed_grader_leaves_no_score_and_no_rank(monkeypatch):
    real, calls = SprintMatch.grade, iter([True, True])
    monkeypatch.setattr(SprintMatch, "grade", lambda match: 1 / 0 if next(calls, False) else real(match))
    one = played("noop", tasks=[], seeds=5, secret=True)
    assert (summary_of(one).scored, summary_of(one).errors, current_leaderboard("sprint")) == (73, 2, [])
    assert resumed(one).scored == 75
    assert [entry.name for entry in current_leaderboard("sprint")] == ["noop"]


@database
def test_a_dead_workers_job_is_taken_up_and_counted_once():
    one = opened("reference", seeds=2)
    assert status_of(one) == "no_worker"
    _, dead_lease = claim_next_job(one)
    assert (claim_next_job(one), status_of(one)) == (None, "running")
    one.jobs.update(lease_ends=timezone.now() - timedelta(seconds=1))
    RunExecutor(one).work()
    assert (summary_of(one).scored, summary_of(one).mean) == (2, 1)
    assert not dead_lease.release(state=Job.State.ERROR)


@database
def test_a_job_that_keeps_killing_workers_becomes_an_error():
    one = opened("noop")
    for _ in range(MAX_LOST_WORKERS):
        claim_next_job(one)
        one.jobs.update(lease_ends=timezone.now())
    RunExecutor(one).work()
    assert "workers stopped" in one.jobs.get(state="error").note
    assert resumed(one).scored == 1


@database
def test_episodes_run_side_by_side_up_to_the_bound(model):
    together = threading.Barrier(8, timeout=30)
    model.otherwise = lambda request: together.wait() * "" + "FINALIZE_SPRINT"
    assert summary_of(played(seeds=16, concurrency=8)).scored == 16


@database
def test_a_cancelled_run_can_be_resumed():
    stop_run(one := opened("noop", seeds=3))
    RunExecutor(one).work()
    assert (status_of(one), summary_of(one).scored, resumed(one).scored) == ("stopped", 0, 3)


@database
def test_served_agents_share_a_suite_and_can_be_paired():
    comparison = compare(*(played(name, seeds=4, secret=True, trials=2) for name in ("reference", "noop")))
    assert (comparison.boards, comparison.difference, comparison.wins) == (4, 1, 4)


@database
def test_the_judges_figure_stays_out_of_the_score(model):
    model.otherwise = lambda request: "Clear enough.\nRating: 7"
    summary = summary_of(played("reference", game="product", tasks=["easy"], use_llm_reward=True))
    assert (summary.mean, summary.judged) == (1, 0.7)


@database
def test_exports_keep_text_as_text_and_cost_follows_prices(model):
    Agent.objects.create(name="=cmd()", model="mock", input_price=2, output_price=10)
    one = played("=cmd()")
    assert next(csv.DictReader(exports.as_csv(one, scores_only=False)))["agent"] == "'=cmd()"
    assert json.loads(next(exports.as_jsonl(one, scores_only=False)))["replies"] == ["FINALIZE_SPRINT"]
    assert summary_of(one).cost == pytest.approx(250 / 1e6)


def test_an_outside_agent_cannot_drop_an_episode(server, owner, outsider):
    wanted = {"game": "grooming", "agent": "mine", "outside": True}
    address = f"/api/v1/runs/{server.http.post('/api/v1/runs/', json=wanted, headers=owner).json()['id']}/"
    assert server.http.post(f"{address}next/", headers=outsider).status_code == 403
    episode = server.http.post(f"{address}next/", headers=owner).json()["episode"]
    assert episode["seed"] is None
    assert {row["seed"] for row in server.http.get(f"{address}episodes/").json()["results"]} == {None}
    summary = server.http.post(f"{address}cancel/", headers=owner).json()["summary"]
    assert (summary["scored"], summary["mean"]) == (20, 0)
    assert (
        server.step(f"/api/v1/episodes/{episode['id']}/", {"action_type": "done"}, owner).status_code == 403
    )
    entries = server.http.get("/api/v1/leaderboard/?game=grooming").json()["results"]
    assert [(entry["mean"], entry["episodes"]) for entry in entries if entry["name"] == "olive/mine"] == [
        (0, 20)
    ]


@pytest.mark.slow
def test_two_workers_on_redis_grade_each_episode_once_though_one_is_killed(tmp_path):
    with ExitStack() as running:
        variables = {"REDIS_URL": running.enter_context(Redis()).url, "SPRINTBOARD_LEASE_SECONDS": "4"}
        web, victim, _ = (
            running.enter_context(kind(tmp_path, **variables)) for kind in (Server, Worker, Worker)
        )
        token = {"Authorization": f"Bearer {web.token('admin')}"}
        wanted = {"game": "grooming", "agent": "reference", "tasks": ["easy"], "seeds": 1000}
        address = f"/api/v1/runs/{web.http.post('/api/v1/runs/', json=wanted, headers=token).json()['id']}/"
        eventually(lambda: web.http.get(address, headers=token).json()["summary"]["scored"] > 300, 200)
        victim.kill()
        eventually(lambda: web.http.get(address, headers=token).json()["status"] == "done", 300)
        stormy = [
            json.loads(line) for line in web.http.get(f"{address}export.jsonl", headers=token).iter_lines()
        ]
    arguments = ("--game", "grooming", "--agent", "reference", "--task", "easy", "--seeds", 1000)
    run(tmp_path / "calm", "eval", *arguments, "--export", tmp_path / "calm.jsonl")
    calm = [json.loads(line) for line in (tmp_path / "calm.jsonl").read_text().splitlines()]
    assert len(stormy) == 1000
    assert [(e["seed"], e["score"], e["actions"]) for e in stormy] == [
        (e["seed"], e["score"], e["actions"]) for e in calm
    ]
