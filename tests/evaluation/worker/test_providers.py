"""What a provider's failures do to a stored run, and what the run keeps of each request."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from evaluation.agents.connecting import freeze
from evaluation.models import Agent, Exchange, Run
from evaluation.results.exports import as_jsonl
from evaluation.results.summary import summary_of
from evaluation.runs.lifecycle import stop_run
from evaluation.worker.executor import MAX_OUTAGES_IN_A_ROW
from tests.evaluation.support import (
    FINISH_GROOMING,
    RANKED_GROOMING,
    current_leaderboard,
    database,
    played,
    resumed,
)
from tests.mock_model import HANG, KEY, completed, failed
from tests.perfect_model import PerfectModel
from tests.support import eventually

pytestmark = database

FIRST_TASK = {"tasks": ["unestimated_stories"]}
MODERATED = failed(403, "Flagged", metadata={"flagged_input": "..."})


def exported(run, *, scores_only=False):
    return json.loads(next(as_jsonl(run, scores_only=scores_only)))


def test_a_failure_inside_a_200_is_no_score_and_resume_earns_the_true_one(model, monkeypatch):
    monkeypatch.setenv("SPRINTBOARD_RETRY_SECONDS", "0")
    Agent.objects.create(name="caller", model="mock", tools=True)
    perfect = PerfectModel("sprint")
    model.otherwise = lambda request: completed("", "error") if len(model.requests) == 3 else perfect(request)
    run = played("caller", **FIRST_TASK)
    assert (summary_of(run).mean, summary_of(run).errors) == (None, 1)
    assert resumed(run).mean == 1
    # The tool calls before the failure come back from the database as they were.
    assert model.requests[3] == model.requests[2]
    assert [exchange["request"] for exchange in exported(run)["exchanges"]] == model.requests


def test_moderation_costs_one_episode_but_no_credit_stops_the_run(model):
    model.queue = [MODERATED, "FINALIZE_SPRINT", failed(402, "Add credits")]
    run = played(seeds=10)
    assert (summary_of(run).scored, summary_of(run).errors, len(model.requests)) == (1, 2, 3)
    assert run.stopped == "The account has no credit. Add credits"


def test_a_run_stops_when_every_episode_is_refused(model):
    model.otherwise = lambda request: failed(403, "Not from this network")
    run = played(seeds=20)
    assert (len(model.requests), "Not from this network" in run.stopped) == (MAX_OUTAGES_IN_A_ROW, True)


def test_every_request_and_response_is_kept_word_for_word_but_for_the_key(model, client):
    Agent.objects.create(name="house", model="mock", reasoning_effort="low", request_fields={"top_p": 0.9})
    model.queue = [
        "HELP",
        failed(503, f"Busy, {KEY} <b>\x00", {"Retry-After": "0"}),
        "VIEW_TEAM",
        "VIEW_SPRINT",
        failed(413),
    ]
    run = played("house")
    exchanges = exported(run)["exchanges"]
    assert [exchange["request"] for exchange in exchanges] == model.requests
    assert [(exchange["status"], exchange["response"]) for exchange in exchanges] == [
        (response.status, response.text.replace(KEY, "[key]")) for response in model.responses
    ]
    assert [exchange["turn"] for exchange in exchanges] == [1, 2, 2, 3, 4, 4]
    assert (model.requests[0]["reasoning_effort"], model.requests[0]["top_p"]) == ("low", 0.9)
    assert sum("Scrum Master" in row.request for row in Exchange.objects.all()) == 1
    assert exported(run, scores_only=True)["exchanges"] == []
    assert "Busy, [key] &lt;b&gt;" in client.get(f"/runs/{run.pk}/{run.jobs.get().pk}/?step=2").text
    assert "left out to fit the context" in client.get(run.get_absolute_url()).text


def test_thinking_and_replies_that_were_never_played_are_billed(model):
    Agent.objects.create(name="house", model="mock", input_price=2, output_price=10)
    usage = {"prompt_tokens": 200, "completion_tokens": 20, "total_tokens": 4200}
    broken = completed("FINAL", "error", usage, choice={"error": {"code": 502}})
    broken.headers["Retry-After"] = "0"
    model.queue = [broken, completed("FINALIZE_SPRINT", usage=usage)]
    assert summary_of(played("house")).cost == pytest.approx(2 * 0.0404)


def test_a_run_whose_prompts_were_truncated_says_so_and_is_not_ranked(model, client):
    usage = {"prompt_tokens": 4096, "completion_tokens": 5}
    model.queue = [completed("KEEP 1", usage=usage), completed(FINISH_GROOMING, usage=usage)]
    model.otherwise = lambda request: FINISH_GROOMING
    run = played(**RANKED_GROOMING)
    summary = summary_of(run)
    assert (summary.truncated, summary.scored, current_leaderboard()) == (1, summary.episodes, [])
    assert "silently truncated the prompt" in client.get(run.get_absolute_url()).text


def test_a_run_counts_the_replies_that_were_cut_off_or_held_no_answer(model):
    Agent.objects.create(name="house", model="mock", max_tokens=5)
    model.queue = [completed(None, "length"), *[completed(None, reasoning_content="HELP")] * 2]
    cut_off, empty = summary_of(played("house")).warnings
    assert "cut off at a token limit, each a bad move: 1." in cut_off
    assert "no answer, each a bad move: 2." in empty


def test_cancelling_a_run_ends_its_hung_request(model):
    model.queue = ["HELP", HANG]
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(played)
        eventually(lambda: len(model.requests) == 2)
        stop_run(Run.objects.get())
        assert model.client_hung_up.wait(30)
    run = playing.result()
    assert (bool(run.finished), summary_of(run).errors, resumed(run).scored) == (True, 0, 1)


def test_tools_and_request_fields_make_another_player():
    agent = Agent(name="house", model="mock", reasoning_effort="low")
    configs = [freeze(agent), freeze(agent, tools=True), freeze(agent, request_fields={"top_p": 0.5})]
    assert len({config.identity() for config in configs}) == 3
    assert configs[2].describe() == "mock, reasoning_effort low, top_p 0.5"
