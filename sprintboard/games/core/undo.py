"""Undo, by replaying the moves that stand, so that no game needs inverse moves."""

import pickle
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

from sprintboard.frozen import Frozen
from sprintboard.games.core.match import BadMove, Match, Outcome
from sprintboard.games.core.types import Action

AnyMatch = Match[Any, Any]

CHECKPOINT_MOVES = 8


class _Pickler(pickle.Pickler):
    """Leaves out what never changes, and lists it in `shared`."""

    def __init__(self, file: BytesIO, fixed_parts: Sequence[object]) -> None:
        super().__init__(file)
        self._fixed = {id(part) for part in fixed_parts}
        self.shared: list[object] = []

    def persistent_id(self, value: object) -> int | None:
        # `isinstance` is slow for pydantic models, and this is asked of every value.
        if id(value) not in self._fixed and Frozen not in type(value).__mro__:
            return None
        self.shared.append(value)
        return len(self.shared) - 1


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: BytesIO, shared: Sequence[object]) -> None:
        super().__init__(file)
        self._shared = shared

    def persistent_load(self, position: int) -> object:
        return self._shared[position]


class _Checkpoint:
    """A match as it stood. It is pickled, since unpickling is much faster than `deepcopy`."""

    def __init__(self, match: AnyMatch, fixed_parts: Sequence[object]) -> None:
        file = BytesIO()
        pickler = _Pickler(file, fixed_parts)
        pickler.dump(match)
        self._pickled, self._shared = file.getvalue(), pickler.shared

    def restore(self) -> AnyMatch:
        match: AnyMatch = _Unpickler(BytesIO(self._pickled), self._shared).load()
        return match


class UndoHistory:
    """The moves that stand in a practice episode.

    Checkpoints spare a replay from the first move. They are taken from replays and never from the match
    in play, which also remembers refusals, so they make no difference to the result.
    """

    def __init__(self, start: Callable[[], AnyMatch]) -> None:
        self._start = start
        self._moves: list[tuple[Action, Outcome]] = []
        self._undoable: list[int] = []
        self._checkpoints: dict[int, _Checkpoint] = {}
        """By the number of moves that were made, in rising order."""

    def record(self, action: Action, outcome: Outcome) -> None:
        if outcome.undoable:
            self._undoable.append(len(self._moves))
        self._moves.append((action, outcome))

    def undo(self) -> tuple[AnyMatch, Action, Outcome]:
        """The match as it was before the last move that changed it, and that move."""
        if not self._undoable:
            raise BadMove("There is nothing to undo.")
        position = self._undoable.pop()
        action, outcome = self._moves[position]
        del self._moves[position:]
        return self._replay(), action, outcome

    def _replay(self) -> AnyMatch:
        self._checkpoints = {made: kept for made, kept in self._checkpoints.items() if self._keeps(made)}
        start = max(self._checkpoints, default=0)
        match = self._checkpoints[start].restore() if start else self._start()
        for made, (action, _) in enumerate(self._moves[start:], start + 1):
            match.step_number += 1
            match.apply(action)
            if self._keeps(made) and (fixed_parts := match.fixed_parts()) is not None:
                self._checkpoints[made] = _Checkpoint(match, fixed_parts)
        return match

    def _keeps(self, made: int) -> bool:
        """Whether to have a checkpoint after this many moves. They thin out with age."""
        power_of_two = made & -made
        return made % CHECKPOINT_MOVES == 0 and 0 <= len(self._moves) - made < 4 * power_of_two
