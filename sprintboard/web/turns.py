"""Turn-taking: the people who have work waiting are served in turn, however much each of them has."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from operator import itemgetter
from typing import Any, TypeVar

from django.db.models import Min, Model, QuerySet

T = TypeVar("T")


def in_rounds(
    items: Iterable[T], owner_of: Callable[[T], Hashable], had: Counter[Any] | None = None
) -> list[T]:
    """Each owner's first item, then each owner's second, and so on. `had` counts turns already taken."""
    turns: Counter[Hashable] = Counter(had)

    def round_of(item: T) -> int:
        turns[owner_of(item)] += 1
        return turns[owner_of(item)]

    return sorted(items, key=round_of)


def owners_in_line(waiting: QuerySet[Any], owner: str, since: str) -> list[Hashable]:
    """The owners of the waiting rows, longest wait first. Rows that have no owner share the owner None."""
    by_owner = waiting.values(owner).annotate(first_waiting=Min(since)).order_by("first_waiting")
    return [row[owner] for row in by_owner]


def place_in_line(
    row: Model, waiting: QuerySet[Any], *, owner: str = "owner", since: str = "created"
) -> int | None:
    """1 if the row is next, and None if it is not among the `waiting`.

    Everyone's first row comes before anyone's second, so a newcomer can push a later row back.
    """
    oldest_first = waiting.order_by(since, "pk").values_list("pk", owner)
    line = [pk for pk, _ in in_rounds(oldest_first, itemgetter(1))]
    return line.index(row.pk) + 1 if row.pk in line else None


class Turns:
    """Shares one worker's threads among owners. Each gets one at most, so long work holds up nobody else."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._lock = threading.Lock()
        self._serving: set[Hashable] = set()
        self._last_turn: dict[Hashable, int] = {}
        self._clock = count(1)

    @property
    def is_full(self) -> bool:
        return len(self._serving) >= self._threads

    def could_serve(self, owners: Iterable[Hashable]) -> list[Hashable]:
        return [] if self.is_full else [owner for owner in owners if owner not in self._serving]

    @contextmanager
    def take(self, owners: list[Hashable]) -> Iterator[list[Hashable]]:
        """Gives a list of the one owner whose last turn is longest ago, or of none if none can be served."""
        with self._lock:
            self._last_turn = {owner: self._last_turn.get(owner, 0) for owner in owners}
            chosen = sorted(self.could_serve(owners), key=self._last_turn.__getitem__)[:1]
            self._serving.update(chosen)
        try:
            yield chosen
        finally:
            with self._lock:
                self._serving.difference_update(chosen)
                self._last_turn.update(dict.fromkeys(chosen, next(self._clock)))
