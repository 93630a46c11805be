"""How the cost of a practice episode grows with its undos."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from sprintboard import play
from sprintboard.errors import SprintBoardError
from sprintboard.games.core.environment import Environment, make

FEW, MANY = 300, 3_000
PATTERNS: dict[str, Callable[[int], str]] = {
    "two moves, then an undo": lambda undos: "mmu" * undos,
    "every move, then every undo": lambda undos: "m" * undos + "u" * undos,
}


def repeatable_moves(env: Environment) -> list[dict[str, Any]]:
    """Moves that a reset game accepts again and again, in turn, and that undo takes back."""
    observation: Any = env.reset()
    match env.game.name:
        case "sprint":
            key = observation.board.cards[0].key
            return [{"command": f"ESTIMATE {key} {points}"} for points in (3, 5)]
        case "campaign":
            return [{"command": f"RANK {feature.key}"} for feature in observation.board.features[:2]]
    return play(env, "oracle").actions[:1]


def _cpu_seconds(env: Environment, moves: list[dict[str, Any]], letters: str) -> float:
    env.reset()
    start = time.process_time()
    for number, letter in enumerate(letters):
        result = env.step(moves[number % len(moves)] if letter == "m" else env.game.undo_action)
        if result.observation.error:
            raise SprintBoardError(f"A move was refused: {result.observation.error}")
    return time.process_time() - start


def measure() -> Iterator[tuple[str, float]]:
    """The product game is left out, since its rules allow only a few dozen moves to stand."""
    for game, task_id in (("sprint", "scope_creep"), ("grooming", "hard"), ("campaign", "release")):
        env = make(game, task_id, mode="practice")
        moves = repeatable_moves(env)
        for name, pattern in PATTERNS.items():
            few, many = (_cpu_seconds(env, moves, pattern(undos)) for undos in (FEW, MANY))
            yield f"{game}, {name}: CPU-seconds for {MANY:,}", round(many, 2)
            yield f"{game}, {name}: that over the cost of {FEW:,}", round(many / few, 1)
