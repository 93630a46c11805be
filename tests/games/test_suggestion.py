from random import Random

import pytest

from sprintboard.games.sprint import suggestion
from sprintboard.games.sprint.board import Board, Plan
from sprintboard.games.sprint.checks import inspect
from sprintboard.games.sprint.greedy import greedy_plan
from sprintboard.games.sprint.scenario import SprintScenario


def backlog(seed):
    rng = Random(seed)
    stories = [
        {
            "key": f"S{n}",
            "title": "Work",
            "estimate": rng.choice([None, 0.5, 2, 3, 5, 13]),
            "value": rng.randint(1, 20),
            "skills": rng.sample("abc", rng.randint(0, 1)),
            "depends_on": [f"S{(n + rng.randint(1, 29)) % 30}"] * (rng.random() < 0.4),
        }
        for n in range(30)
    ]
    team = [{"name": name, "capacity": rng.randint(4, 12), "skills": [rng.choice("ab")]} for name in "XYZ"]
    return SprintScenario(
        id="b", title="B", alert="", maximise_value=True, velocity=[20], developers=team, stories=stories
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_plan_from_a_shortlist_is_sound_and_within_its_gap(seed, monkeypatch):
    board = Board(backlog(seed))
    best = suggestion.suggest(board.scenario, {})
    monkeypatch.setattr(suggestion, "MAX_PAIRINGS", 9)
    quick = suggestion.suggest(board.scenario, {})
    assert best.gap == 0
    assert board.value(quick.holders) >= (1 - quick.gap) * board.value(best.holders) - 1e-3
    for plan in (best, quick):
        assert inspect(board, Plan(dict(plan.holders))) == {}
        assert sorted([*plan.holders, *plan.reasons]) == sorted(board.stories)
    greedy = greedy_plan(board, board.first_plan(), dict.fromkeys(board.stuck, False))
    assert inspect(board, Plan(dict(greedy))) == {}


def test_with_no_time_there_is_still_a_plan():
    assert suggestion.suggest(backlog(1), {}, seconds=0).holders
