import re

import pytest

import sprintboard


@pytest.mark.parametrize("seed", [1, 2])
def test_a_hint_is_a_legal_move_whose_reason_names_all_the_work_in_it(seed):
    env = sprintboard.make("campaign", "one_sprint", seed=seed, mode="practice")
    board = env.reset().board
    keys = {work.key for work in (*board.features, *board.stories)}
    verbs = []
    while "ADVANCE" not in verbs:
        command, _, reason = env.hint().partition(". ")
        assert keys.intersection(command.split()) <= set(re.findall(r"\w+", reason))
        assert not env.step({"command": command}).observation.error
        verbs.append(command.split()[0])
        assert len(verbs) < 30
    assert {"RANK", "FORECAST"} <= set(verbs)
