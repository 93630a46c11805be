import re

import pytest

import sprintboard
from tests.games.sprint.boards import TASKS


def practice(task_id, seed=None, commands=()):
    env = sprintboard.make("sprint", task_id, seed=seed, mode="practice")
    env.reset()
    for command in commands:
        assert not env.step({"command": command}).observation.error
    return env


def follow_hints(env):
    """Each hint's reason and command."""
    followed = []
    while not env.last.done:
        assert len(followed) < 25
        reason, _, command = env.hint().rpartition(" Try: ")
        followed.append((reason, command))
        assert not env.step({"command": command}).observation.error
    assert env.grade().success
    return followed


@pytest.mark.parametrize("task_id", TASKS)
def test_hints_solve_the_board_and_each_reason_names_what_its_command_changes(task_id):
    for seed in (None, 1, 2, 420372):
        for reason, command in follow_hints(practice(task_id, seed))[:-1]:
            assert command.split()[1] in re.findall(r"\w+", reason), f"Seed {seed}: {reason} {command}"


def test_a_move_that_only_makes_room_says_for_what():
    hints = {command: reason for reason, command in follow_hints(practice("sprint_rescue", 420372))}
    assert hints["ESTIMATE 655 5"] == "655 is in the sprint with no estimate."
    assert hints["REMOVE_FROM_SPRINT 669"] == (
        "Noah needs the room that 669 (8 points) takes, for 653, 661 and 665."
    )


def test_a_needless_flag_is_undone_before_any_repair():
    followed = follow_hints(practice("sprint_rescue", 420372, ["FLAG_RISK 669 a hunch"]))
    reason, command = followed[0]
    assert (command, reason.partition(".")[0]) == ("UNDO", "669 was flagged, but it carries no risk")
