from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprintboard.errors import ScenarioError
from sprintboard.games.sprint import suggestion
from sprintboard.games.sprint.board import Board, Plan
from sprintboard.games.sprint.checks import inspect
from sprintboard.games.sprint.greedy import best_first, greedy_plan
from sprintboard.games.sprint.links import find_cycles, reachable
from sprintboard.games.sprint.scenario import SprintScenario

KEYS = st.sampled_from("abcdefg")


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
    first = board.first_plan()
    obstacles = suggestion._obstacles(board, first, {})
    ranked = best_first((story for story in board.stories.values() if story.key not in obstacles), first, ())
    greedy = greedy_plan(board, first, ranked)
    assert greedy
    assert inspect(board, Plan(dict(greedy))) == {}
    hurried = suggestion.suggest(board.scenario, {}, seconds=0)
    assert hurried.holders
    assert inspect(board, Plan(dict(hurried.holders))) == {}


@given(st.dictionaries(KEYS, st.sets(KEYS, max_size=3)))
def test_cycles_are_the_groups_that_all_reach_each_other(needs):
    needs = {key: sorted(others - {key}) for key, others in needs.items()}
    reach = {key: set(reachable([key], lambda one: needs.get(one, ()))) for key in needs}
    groups = {frozenset(other for other in reach[key] if key in reach.get(other, ())) for key in needs}
    assert sorted(map(sorted, find_cycles(needs))) == sorted(sorted(one) for one in groups if len(one) > 1)


def linked(count, needs_of, **more):
    stories = [
        {"key": f"S{n}", "title": "Work", "estimate": 1, "depends_on": [f"S{m}" for m in needs_of(n)], **more}
        for n in range(count)
    ]
    team = [{"name": name, "capacity": 5} for name in "XY"]
    return SprintScenario(id="b", title="B", alert="", maximise_value=True, developers=team, stories=stories)


def test_of_a_long_chain_the_start_is_planned():
    plan = suggestion.suggest(linked(5_000, lambda n: [n - 1] if n else []), {})
    assert (plan.holders.keys(), plan.gap) == ({f"S{n}" for n in range(10)}, 0)
    assert plan.reasons["S10"] == "With all that it needs, it is more than the team's 10 points."
    assert plan.reasons["S4999"] == "It needs S4998, which is left out."


def test_a_tangle_of_cycles_is_one_short_finding_and_is_left_out():
    tangle = linked(5_000, lambda n: [(n + step) % 5_000 for step in (1, 7, -3)], in_sprint=True)
    board = Board(tangle)
    [finding] = inspect(board, board.first_plan())["cycles"]
    assert finding.message.endswith(
        "S1005 and 4,990 more wait for each other. Flag one, or take them all out."
    )
    plan = suggestion.suggest(tangle, {})
    assert (plan.holders, set(plan.reasons.values())) == ({}, {"It is in a dependency cycle."})


def test_a_shortlist_keeps_pins_and_says_when_they_cannot_hold(monkeypatch):
    monkeypatch.setattr(suggestion, "MAX_PAIRINGS", 4)
    scenario = linked(40, lambda n: [], in_sprint=True, assignee="Y")
    plan = suggestion.suggest(scenario, {"S39": True})
    assert (Counter(plan.holders.values()), "S39" in plan.holders, plan.gap) == ({"X": 5, "Y": 5}, True, 0)
    with pytest.raises(ScenarioError, match="No sound plan exists with these pins"):
        suggestion.suggest(scenario, {f"S{n}": True for n in range(11)})
