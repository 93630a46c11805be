"""The real `inspect eval`, in a virtual environment of its own."""

import json
from statistics import mean

import pytest

from sprintboard.games.core.registry import BUILT_IN_GAMES
from tests.harnesses.support import FAILURES, Replayer, assert_same_episode, first_tasks, record, run_in
from tests.mock_model import HANG, failed

pytestmark = pytest.mark.slow


@pytest.fixture
def inspect_eval(model, tmp_path):
    def run(*arguments):
        settings = ("--model", "openai-api/mock/model", "--model-base-url", model.url, "-T", "seeds=1")
        limits = ("--max-tokens", Replayer.MAX_TOKENS, "--max-retries", 0, "-M", "max_retries=0")
        output = ("--log-format", "json", "--log-dir", "logs", "--display", "plain")
        done = run_in(".venv-inspect", tmp_path, "inspect", "eval", *arguments, *settings, *limits, *output)
        logs = [json.loads(path.read_text()) for path in tmp_path.glob("logs/*.json")]
        assert logs, done.stdout + done.stderr
        return {log["eval"]["task"]: log for log in logs}

    return run


def samples_of(log):
    return {sample["metadata"]["exam"]["task_id"]: sample for sample in log["samples"]}


def mean_of(log):
    return log["results"]["scores"][0]["metrics"]["mean"]["value"]


def test_every_game_has_our_players_prompts_moves_and_score(inspect_eval, model):
    model.otherwise = Replayer((game, task) for game in BUILT_IN_GAMES for task in first_tasks(game, 2))
    logs = inspect_eval(*(f"sprintboard/{game}" for game in BUILT_IN_GAMES), "--limit", 2)
    for game in BUILT_IN_GAMES:
        log, tasks = logs[f"sprintboard/{game}"], first_tasks(game, 2)
        assert [sample.get("error") for sample in log["samples"]] == [None, None]
        assert log["status"] == "success"
        for task in tasks:
            assert_same_episode(samples_of(log)[task]["scores"]["grade"]["metadata"], game, task)
        assert mean_of(log) == pytest.approx(
            mean(record(game, task).transcript.grade.score for task in tasks)
        )


def test_a_failed_request_is_an_error_and_stays_out_of_the_mean(inspect_eval, model):
    sound, *failing = tasks = first_tasks("sprint", len(FAILURES) + 1)
    failures = dict(zip(failing, FAILURES.values(), strict=True))
    model.otherwise = Replayer([("sprint", task) for task in tasks], {t: f[0] for t, f in failures.items()})
    [log] = inspect_eval("sprintboard/sprint", "-T", f"task_id={','.join(tasks)}").values()
    for task, (_, says) in failures.items():
        sample = samples_of(log)[task]
        assert says in sample["error"]["message"] + sample["error"]["traceback"]
        assert not sample.get("scores")
    assert log["status"] == "error"
    assert mean_of(log) == record("sprint", sound).transcript.grade.score > 0


def test_a_request_that_hangs_until_the_time_limit_has_no_score(inspect_eval, model):
    model.otherwise = lambda request: HANG
    [log] = inspect_eval("sprintboard/sprint", "--limit", 1, "--time-limit", 2).values()
    assert "no score" in log["samples"][0]["error"]["message"]
    assert not (log.get("results") or {}).get("scores")


def test_a_spent_budget_is_graded_as_it_stands_but_an_error_is_not_even_on_request(inspect_eval, model):
    task, failing = first_tasks("sprint", 2)
    replayer, doomed = (
        Replayer([("sprint", task)]),
        record("sprint", failing).transcript.first_observation.text,
    )
    model.otherwise = lambda request: (
        failed(402, "Top up.") if request["messages"][-1]["content"].startswith(doomed) else replayer(request)
    )
    [log] = inspect_eval(
        "sprintboard/sprint", "--limit", 2, "--token-limit", 750, "--score-on-error"
    ).values()
    result = samples_of(log)[task]["scores"]["grade"]["metadata"]
    assert (result["finished"], result["actions"]) == (False, record("sprint", task).transcript.actions[:2])
    assert "Top up" in samples_of(log)[failing]["error"]["message"]
    assert (mean_of(log), log["results"]["scores"][0]["scored_samples"]) == (result["score"], 1)
