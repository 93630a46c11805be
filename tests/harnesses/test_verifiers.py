"""The real `vf-eval`, in a virtual environment of its own."""

import json
import re
from pathlib import Path

import pytest

from sprintboard.games.core.registry import BUILT_IN_GAMES
from tests.harnesses.support import (
    FAILURES,
    Replayer,
    assert_same_episode,
    first_tasks,
    in_full,
    record,
    run_in,
)
from tests.mock_model import HANG, completed

pytestmark = pytest.mark.slow


VF_EVAL = ("vf-eval", "sprintboard-sprint")


def in_one_process(*games):
    ids = ",".join(f"sprintboard-{game}" for game in games)
    return "python", Path(__file__).with_name("verifiers_runs.py"), ids


@pytest.fixture
def vf_eval(model, tmp_path):
    def run(command, *arguments):
        client = ("-m", "mock", "--client.base-url", model.url, "--client.api-key-var", "MOCK_API_KEY")
        seeds = ("--env.taskset.seeds", 1, "--env.taskset.split", "test")
        settings = ("--sampling.max-tokens", Replayer.MAX_TOKENS, "--no-push", *client, *seeds, *arguments)
        done = run_in(".venv-verifiers", tmp_path, *command, *settings, SPRINTBOARD_RETRY_SECONDS="0")
        assert done.returncode == 0, done.stdout + done.stderr
        files = tmp_path.glob("outputs/*/traces.jsonl")
        episodes = [json.loads(line) for file in files for line in file.read_text().splitlines()]
        return {episode["task"]["data"]["exam"]["task_id"]: episode for episode in episodes}, done.stdout

    return run


def test_every_game_has_our_players_prompts_moves_and_score(vf_eval, model):
    tasks = [(game, task) for game in BUILT_IN_GAMES for task in first_tasks(game, 2)]
    model.otherwise = Replayer(tasks)
    episodes, _ = vf_eval(in_one_process(*BUILT_IN_GAMES), "-n", 2)
    for game, task in tasks:
        [trace], ours = episodes[task]["traces"], record(game, task)
        assert episodes[task]["ok"], trace["errors"]
        assert_same_episode(trace["info"]["sprintboard"], game, task)
        assert trace["rewards"] == {"grade": {"score": ours.transcript.grade.score, "weight": 1}}
        # A trainer learns from these.
        assert trace["agent"]["trainable"]
        sampled = [node["message"]["content"] for node in trace["nodes"] if node.get("sampled")]
        assert sampled == [turn.completion.text for turn in ours.turns]


def test_a_failed_request_is_an_error_and_stays_out_of_the_means(vf_eval, model, tmp_path):
    sound, *failing = tasks = first_tasks("sprint", len(FAILURES) + 1)
    failures = dict(zip(failing, FAILURES.values(), strict=True))
    model.otherwise = Replayer([("sprint", task) for task in tasks], {t: f[0] for t, f in failures.items()})
    episodes, dashboard = vf_eval(in_one_process("sprint"), "--env.taskset.task-id", ",".join(tasks))
    for task, (_, says) in failures.items():
        [trace] = episodes[task]["traces"]
        assert not episodes[task]["ok"]
        assert says in trace["errors"][-1]["message"]
        assert not any(trace["rewards"].values())

    score, lost = record("sprint", sound).transcript.grade.score, len(failing) / len(tasks)
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert summary["avg_reward"] == summary["avg_metrics"]["grade"] == score > 0
    assert summary["avg_error"] == lost
    assert re.findall(r"reward (.+?) · err (\S+)", dashboard)[-1] == (f"{score:.2f}", f"{lost:.2f}")


def test_a_request_that_hangs_until_the_timeout_has_no_score(vf_eval, model):
    model.otherwise = lambda request: HANG
    episodes, dashboard = vf_eval(VF_EVAL, "-n", 1, "--env.agent.timeout.rollout", 1)
    [[trace]] = [episode["traces"] for episode in episodes.values()]
    assert "no score" in trace["errors"][-1]["message"]
    assert not any(trace["rewards"].values())
    assert "reward — · err 1.00" in dashboard


def test_a_system_prompt_comes_first_and_a_spent_budget_is_graded_as_it_stands(vf_eval, model, tmp_path):
    model.otherwise = lambda request: in_full(completed("VIEW_TEAM"))
    (tmp_path / "prompt.txt").write_text("Be brief.")
    limit, prompt = ("--env.agent.max-turns", 2), ("--env.taskset.system-prompt", "prompt.txt")
    [(task, episode)] = vf_eval(VF_EVAL, "-n", 1, *limit, *prompt)[0].items()
    [trace] = episode["traces"]
    result = trace["info"]["sprintboard"]
    assert (episode["ok"], result["finished"], len(result["actions"])) == (True, False, 2)
    assert trace["rewards"]["grade"]["score"] == result["score"]
    rules = record("sprint", task).transcript.first_observation.instructions
    assert [request["messages"][0]["content"] for request in model.requests] == [f"Be brief.\n\n{rules}"] * 2


def test_the_environment_server_gives_a_trainer_the_same_score_or_none(model, tmp_path):
    sound, failing = tasks = first_tasks("sprint", 2)
    model.otherwise = Replayer([("sprint", task) for task in tasks], {failing: FAILURES["filtered"][0]})
    script = Path(__file__).with_name("verifiers_served.py")
    done = run_in(".venv-verifiers", tmp_path, "python", script, model.url, Replayer.MAX_TOKENS)
    assert done.returncode == 0, done.stderr
    played, lost = map(json.loads, done.stdout.splitlines())
    assert_same_episode(played["traces"][0]["info"]["sprintboard"], "sprint", sound)
    assert played["traces"][0]["rewards"]["grade"]["score"] == record("sprint", sound).transcript.grade.score
    assert (played["ok"], lost["ok"], lost["traces"][0]["rewards"]) == (True, False, {})
