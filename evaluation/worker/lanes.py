"""Shares one worker among the runs that want it."""

import threading
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from evaluation.models import Run
from evaluation.runs.line import Entry, in_turn
from evaluation.worker.executor import RunExecutor

RUNS_PER_OWNER = 2
# A run that has been played for this long gives way to one that waits.
TURN_SECONDS = 30.0


@dataclass(frozen=True, slots=True)
class _Turn:
    entry: Entry
    executor: RunExecutor
    began: float


class Lane:
    """Room for a number of runs at once, of which no owner gets more than `RUNS_PER_OWNER`."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._lock = threading.Lock()
        self._turns: dict[UUID, _Turn] = {}
        self._owner_last_played: dict[int | None, float] = {}
        self._run_last_played: dict[UUID, float] = {}

    def play(self, run: Run, entry: Entry) -> None:
        """Plays the run until it ends or gives way. Does nothing if there is no room for it."""
        executor = RunExecutor(run)
        with self._lock:
            if run.pk in self._turns or not self._has_room(entry, self._in_play()):
                return
            self._turns[run.pk] = _Turn(entry, executor, time.monotonic())
        try:
            executor.work()
        finally:
            with self._lock:
                del self._turns[run.pk]
                self._owner_last_played[entry.owner_id] = self._run_last_played[run.pk] = time.monotonic()

    def schedule(self, entries: list[Entry]) -> list[Entry]:
        """Gives the runs to start now. For each that finds no room, one whose turn is over is paused."""
        with self._lock:
            in_play, to_start = self._in_play(), list[Entry]()
            longest_first = list(self._turns.values())
            for entry in in_turn(self._waiting(entries), in_play):
                if self._has_room(entry, in_play + to_start):
                    to_start.append(entry)
                elif not entry.playing:
                    _make_room(entry, longest_first, in_play + to_start)
        return to_start

    def _in_play(self) -> list[Entry]:
        return [turn.entry for turn in self._turns.values()]

    def _has_room(self, entry: Entry, in_play: list[Entry]) -> bool:
        return len(in_play) < self.size and not _has_full_share(entry, in_play)

    def _waiting(self, entries: list[Entry]) -> list[Entry]:
        """Whoever has gone longest without a turn comes first, and last a run that another worker plays."""
        self._run_last_played = {
            entry.run_id: self._run_last_played.get(entry.run_id, 0) for entry in entries
        }
        return sorted(
            (entry for entry in entries if entry.has_work and entry.run_id not in self._turns),
            key=lambda entry: (
                entry.playing > 0,
                self._owner_last_played.get(entry.owner_id, 0),
                self._run_last_played[entry.run_id],
            ),
        )


def _has_full_share(entry: Entry, in_play: Iterable[Entry]) -> bool:
    return sum(other.owner_id == entry.owner_id for other in in_play) >= RUNS_PER_OWNER


def _make_room(entry: Entry, turns: list[_Turn], in_play: list[Entry]) -> None:
    """The turn that is asked to end is taken out of `turns`, so that it makes room for one run only."""
    only_own = _has_full_share(entry, in_play)
    over = [
        turn
        for turn in turns
        if time.monotonic() - turn.began >= TURN_SECONDS
        and (not only_own or turn.entry.owner_id == entry.owner_id)
    ]
    if over:
        held = Counter(turn.entry.owner_id for turn in turns)
        ending = max(over, key=lambda turn: (turn.executor.is_pausing, held[turn.entry.owner_id]))
        ending.executor.pause()
        turns.remove(ending)
