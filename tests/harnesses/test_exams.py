"""What the harnesses share. These need no harness."""

import asyncio
import threading
import tomllib
from itertools import islice

import pytest

import sprintboard
from sprintboard.agents.completion import Completion, ModelUnavailable
from sprintboard.games.core.registry import BUILT_IN_GAMES
from sprintboard.harnesses.exams import Attempt, Exam, list_exams
from tests.games.grooming.inbox.trackers import made_up_pack
from tests.harnesses.support import CONTEXT, first_tasks, record
from tests.support import ROOT, in_a_loop


def test_with_no_seeds_each_curated_scenario_is_played_once(game):
    exams = list(list_exams(game.name, None, None, "test", {}))
    assert [(exam.task_id, exam.seed) for exam in exams] == [(task.id, None) for task in game.tasks]


def test_tasks_take_turns_and_a_long_list_costs_nothing():
    exams = islice(list_exams("campaign", "quarter,release", 10**12, "train", {}), 3)
    assert [exam.name for exam in exams] == ["quarter-train-0", "release-train-0", "quarter-train-1"]


def test_an_exam_survives_json_and_starts_with_its_options():
    [exam] = list_exams("sprint", ["task_2"], 1, "validation", {"size": "large"})
    env = Exam.model_validate_json(exam.model_dump_json()).start()
    assert env.mode == "exam"
    assert (
        env.scenario
        == sprintboard.make("sprint", "task_2", seed=0, split="validation", size="large").scenario
    )


@pytest.mark.parametrize(
    ("wrong", "says"),
    [
        ({"task_id": "task_99"}, "Unknown task"),
        ({"task_id": 3}, "Unknown task"),
        ({"seeds": 0}, "how many"),
        ({"seeds": [1, 2]}, "how many"),
        ({"split": "dev"}, "Unknown split"),
        ({"options": {"colour": "red"}}, "Unknown option"),
    ],
)
def test_a_wrong_setting_is_refused_before_anything_is_played(wrong, says):
    settings = {"task_id": None, "seeds": 1, "split": "test", "options": {}} | wrong
    with pytest.raises(sprintboard.InvalidInput, match=says):
        list_exams("sprint", **settings)


def test_a_pack_implies_the_inbox_and_seed_0_and_goes_with_no_other_task(tmp_path):
    (pack := tmp_path / "shop.pack").write_bytes(made_up_pack().content)
    options = {"pack": str(pack)}
    [exam] = list_exams("grooming", None, None, "test", options)
    assert exam.name == "inbox-test-0"
    assert exam.start().scenario == sprintboard.make("grooming", split="test", **options).scenario
    assert [exam.task_id for exam in list_exams("grooming", None, 2, "test", options)] == ["inbox"] * 2
    with pytest.raises(sprintboard.InvalidInput, match="only with the task inbox"):
        list_exams("grooming", first_tasks("grooming", 1), 1, "test", options)


def test_an_exam_of_other_rules_is_not_played():
    exam = next(list_exams("sprint", None, 1, "test", {}))
    with pytest.raises(sprintboard.InvalidInput, match="another version"):
        exam.model_copy(update={"rules_version": exam.rules_version - 1}).start()


def test_a_models_failure_reaches_the_harness():
    def model(messages):
        raise ModelUnavailable("Down.")

    with pytest.raises(ModelUnavailable):
        in_a_loop(Attempt(next(list_exams("sprint", None, 1, "test", {})), model).play())


def test_more_episodes_wait_on_a_model_at_once_than_a_thread_pool_holds():
    exam, everyone = next(list_exams("sprint", None, 1, "test", {})), threading.Barrier(48, timeout=60)

    def model(messages):
        everyone.wait()
        return Completion("FINALIZE_SPRINT")

    async def play():
        attempts = [Attempt(exam, model) for _ in range(everyone.parties)]
        await asyncio.gather(*(attempt.play() for attempt in attempts))
        return [(await attempt.result())["finished"] for attempt in attempts]

    assert in_a_loop(play()) == [True] * everyone.parties


def test_the_wheel_has_a_verifiers_module_for_each_game():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert {f"sprintboard_{game}.py" for game in BUILT_IN_GAMES} <= set(wheel["force-include"].values())


@pytest.mark.slow
def test_the_campaign_that_the_harnesses_must_match_is_a_long_one():
    campaign = record("campaign", first_tasks("campaign", 2)[1])
    assert len(campaign.turns) > 2 * CONTEXT
    assert any(turn.dropped for turn in campaign.turns)
    assert any(result.observation.starts_afresh for result in campaign.transcript.results)
