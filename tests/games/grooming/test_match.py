import pytest

import sprintboard
from sprintboard.games.grooming.actions import action
from sprintboard.games.grooming.replies import from_text


def easy(*lines, mode="train"):
    """In the curated easy backlog, 1 is for the next release, 3 needs information and 7 duplicates 1."""
    env = sprintboard.make("grooming", "easy", mode=mode)
    env.reset()
    return env, [env.step(from_text(line)) for line in lines]


@pytest.mark.parametrize(
    ("lines", "reward"),
    [
        (["KEEP 1"], 0.10),
        (["DUPLICATE 7 1"], 0.12),
        (["KEEP 1", "PRIORITY 1 next_release"], 0.08),
        (["KEEP 1", "PRIORITY 1 backlog"], 0.02),
        (["KEEP 1", "PRIORITY 1 wont_fix"], -0.04),
        (["CLOSE 1"], -0.15),
        (["CLOSE 3"], -0.15),
        (["DUPLICATE 2 1"], -0.08),
        (["DUPLICATE 7 2"], -0.05),
        (["CLOSE 4", "PRIORITY 4 backlog"], -0.05),
        (["NEED_INFO #1"], -0.03),
        (["KEEP 99"], -0.02),
        (["KEEP 1", "KEEP 1 again", "KEEP 1 and again"], -0.10),
        (["CLOSE 1", "KEEP 1"], 0),
        (["DUPLICATE 7", "DUPLICATE 7 1"], 0.02),
    ],
)
def test_the_reward_table(lines, reward):
    assert easy(*lines)[1][-1].reward == pytest.approx(reward)


def test_the_reward_is_in_the_message_and_never_in_the_text():
    [result] = easy("KEEP 1")[1]
    assert result.message == "Triaged #1 as 'keep'. Score: +0.10"
    assert "0.10" not in result.observation.text
    assert easy("KEEP 1", mode="exam")[1][0].message == "Triaged #1 as 'keep'."


def test_train_grades_the_first_decision_and_an_exam_the_last():
    marks = [
        easy("CLOSE 1", "KEEP 1", mode=mode)[0].grade().details["accuracy"]["triage"]
        for mode in ("train", "exam")
    ]
    assert marks == [0, 0.1]


@pytest.mark.parametrize(
    ("bad", "says"),
    [
        (action("triage_item", item_id=99, decision="keep"), "no item #99"),
        (action("triage_item", item_id=True, decision="keep"), "item_id"),
        (action("triage_item", item_id=1, decision="maybe"), "need-info"),
        (action("mark_duplicate", item_id=2, duplicate_of=2), "lower-numbered"),
        (action("mark_duplicate", item_id=2, duplicate_of=7), "lower-numbered"),
        (action("set_priority", item_id=1, priority="backlog"), "'keep' first"),
        ({"action_type": "triage_item", "payload": [1]}, "payload"),
    ],
)
def test_bad_input_is_counted_and_changes_nothing(bad, says):
    env, _ = easy()
    before, after = env.last.observation, env.step(bad).observation
    assert says in after.error
    assert (after.issues, after.step_number) == (before.issues, 1)


def test_any_member_of_a_chain_is_a_right_target():
    env = sprintboard.make("grooming", "hard")
    for target in (1, 11, 31):
        env.reset()
        assert env.step(action("mark_duplicate", item_id=54, duplicate_of=target)).reward == 0.12


def test_deferring_a_security_report_denies_success():
    env = sprintboard.make("grooming", "hard", mode="exam")
    actions = sprintboard.play(env, "oracle").actions
    env.reset()
    for one in [*actions[:-1], action("set_priority", item_id=6, priority="backlog")]:
        env.step(one)
    assert env.grade().score > 0.7
    assert not env.grade().success
    assert "by the rule 'Security'" in env.grade().checks[-1].message


@pytest.mark.parametrize("agent", ["noop", "random", "reference", "oracle"])
def test_a_parts_check_passes_only_if_the_part_lost_nothing(agent):
    grade = sprintboard.play(sprintboard.make("grooming", "medium", mode="exam"), agent).grade
    passed = {check.name: check.passed for check in grade.checks if check.name != "security"}
    assert passed == {part: share == 1 for part, share in grade.details["accuracy"].items()}


def test_after_the_last_decision_the_player_is_told_to_send_done():
    *_, before, last, _ = sprintboard.play(sprintboard.make("grooming", "easy"), "oracle").results
    assert "DONE" not in before.observation.text
    assert "DONE ends the episode" in last.observation.text
