"""SQLite limits the number of values in one query, so long lists are sent in batches."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

ValueT = TypeVar("ValueT")

BATCH_SIZE = 500


def in_batches(values: Sequence[ValueT], size: int = BATCH_SIZE) -> Iterator[Sequence[ValueT]]:
    for start in range(0, len(values), size):
        yield values[start : start + size]
