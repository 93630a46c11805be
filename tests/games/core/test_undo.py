from random import Random

import pytest

import sprintboard
from sprintboard.games.core import undo
from sprintboard.games.core.match import Match

TASKS = [
    ("sprint", "epic_decomposition"),
    ("sprint", "scope_creep"),
    ("grooming", "medium"),
    ("grooming", "inbox"),
    ("product", "easy_user_authentication"),
    ("campaign", "one_sprint"),
]


def wander(game, task_id, steps=120):
    """The results of good moves, random ones, refused ones and undos, in a seeded order."""
    env, rng = sprintboard.make(game, task_id, seed=2, mode="practice"), Random(1)
    moves = [move for agent in ("oracle", "random") for move in sprintboard.play(env, agent).actions[:-1]]
    env.reset()
    results, position = [], 0
    while len(results) < steps and not env.last.done:
        kind = rng.choices(("move", "undo", "refused"), (6, 3, 1))[0]
        action = {"move": moves[position % len(moves)], "undo": dict(env.game.undo_action), "refused": {}}
        position += {"move": 1, "undo": -1, "refused": 0}[kind] if position or kind == "move" else 0
        result = env.step(action[kind])
        results.append((result.observation.to_json(), result.reward, result.message))
    return results, env.grade(), env.debrief()


@pytest.mark.parametrize(("game", "task_id"), TASKS)
def test_checkpoints_change_no_result(game, task_id, monkeypatch):
    restored = []
    restore = undo._Checkpoint.restore
    monkeypatch.setattr(undo._Checkpoint, "restore", lambda self: restored.append(1) or restore(self))
    monkeypatch.setattr(undo, "CHECKPOINT_MOVES", 1)
    with_checkpoints = wander(game, task_id)
    assert restored
    monkeypatch.setattr(undo, "CHECKPOINT_MOVES", 10**9)
    assert with_checkpoints == wander(game, task_id)


def moves_applied(undos, pattern, monkeypatch):
    env = sprintboard.make("grooming", "easy", mode="practice")
    env.reset()
    match_type, applied = type(env.match), []
    apply = match_type.apply
    move = {"action_type": "triage_item", "payload": {"item_id": 1, "decision": "keep"}}
    with monkeypatch.context() as patch:
        patch.setattr(match_type, "apply", lambda self, action: applied.append(1) or apply(self, action))
        for letter in pattern(undos):
            assert env.step(move if letter == "m" else env.game.undo_action).observation.error is None
    return len(applied)


@pytest.mark.parametrize(
    "pattern", [lambda n: "mmu" * n, lambda n: "m" * n + "u" * n, lambda n: "m" * n + "uumm" * (n // 2)]
)
def test_ten_times_the_undos_apply_at_most_fifteen_times_the_moves(pattern, monkeypatch):
    assert moves_applied(640, pattern, monkeypatch) <= 15 * moves_applied(64, pattern, monkeypatch)


def test_a_match_that_names_no_fixed_parts_is_never_pickled(monkeypatch):
    env = sprintboard.make("sprint", mode="practice")
    env.reset()
    monkeypatch.setattr(type(env.match), "fixed_parts", Match.fixed_parts)
    monkeypatch.delattr(undo, "_Checkpoint")
    for _ in range(20):
        env.step({"command": "VIEW_TEAM"})
    key = next(story.key for story in env.scenario.stories if story.in_sprint)
    env.step({"command": f"REMOVE_FROM_SPRINT {key}"})
    assert env.step(env.game.undo_action).message == f"Undid: REMOVE_FROM_SPRINT {key}"
