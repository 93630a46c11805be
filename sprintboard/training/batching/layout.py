"""Lays sequences out as one row of tokens, with no token for a prefix that is cached or already in the row.

Each computed token leaves its key and value in a *slot*. A sequence is then a list of slots, and sequences
with a common prefix begin with the same ones.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

# A run is cut into blocks of this many tokens, since each block skips the keys that come after it.
BLOCK_TOKENS = 192
# Runs shorter than this share a block if they have most of their keys in common, as a group's replies do.
LONG_RUN = 48
MOST = 0.7


class Placed(NamedTuple):
    tokens: Integers
    slots: Integers


class Run(NamedTuple):
    """The end of a sequence, from `start` on, which no other sequence computes."""

    placed: Placed
    start: int

    @property
    def length(self) -> int:
        return len(self.placed.tokens) - self.start


class Block(NamedTuple):
    """Consecutive tokens of the row, which attend in one call."""

    slots: Integers | slice
    """Where their keys are."""
    visible: NDArray[np.bool_]
    """For each token, which of those keys it may see."""


@dataclass(frozen=True, slots=True)
class Layout:
    sequences: list[Placed]
    runs: list[Run]
    """The row is these, end to end."""

    @property
    def tokens(self) -> Integers:
        return np.concatenate([run.placed.tokens[run.start :] for run in self.runs])

    @property
    def positions(self) -> Integers:
        return np.concatenate([np.arange(run.start, run.start + run.length) for run in self.runs])

    @property
    def slots(self) -> Integers:
        return np.concatenate([run.placed.slots[run.start :] for run in self.runs])

    @property
    def slot_count(self) -> int:
        return 1 + max(int(sequence.slots.max()) for sequence in self.sequences)

    def rows(self, wanted_from: Sequence[int]) -> list[Integers]:
        """Where in the row each sequence's tokens are, from its position in `wanted_from` on."""
        row_of_slot = np.full(self.slot_count, -1)
        slots = self.slots
        row_of_slot[slots] = np.arange(len(slots))
        pairs = zip(self.sequences, wanted_from, strict=True)
        return [row_of_slot[sequence.slots[first:]] for sequence, first in pairs]

    def blocks(self) -> Iterator[Block]:
        for runs in _in_blocks(self.runs):
            if runs[0].length >= LONG_RUN:
                yield from _blocks_of_long_run(runs[0])
                continue
            slot_count = self.slot_count
            visible = np.concatenate([_visible(run, slot_count) for run in runs])
            slots = np.flatnonzero(visible.any(axis=0))
            # Masking a few keys costs less than copying out all the others.
            is_dense = len(slots) >= MOST * slot_count
            yield Block(slice(slot_count), visible) if is_dense else Block(slots, visible[:, slots])


def lay_out(
    sequences: Sequence[Sequence[int]], wanted_from: Sequence[int], cached: Sequence[Placed]
) -> Layout:
    """The tokens from `wanted_from` on are always in the row, since a cached token has no logits.

    Slots of `cached` that none of `sequences` begins with are used again.
    """
    arrays = [np.array(sequence, dtype=np.int64) for sequence in sequences]
    reused = [
        _longest_prefix(tokens[:first], cached) for tokens, first in zip(arrays, wanted_from, strict=True)
    ]
    taken = np.concatenate(reused)
    is_free = np.ones(int(taken.max(initial=0)) + 1 + sum(map(len, arrays)), dtype=bool)
    is_free[taken] = False
    free = np.flatnonzero(is_free)

    placed: list[Placed] = []
    runs: list[Run] = []
    for tokens, from_cache in zip(arrays, reused, strict=True):
        # A sequence that took more from the cache may lack logits that this one wants.
        peers = (other for other, its in zip(placed, reused, strict=False) if len(its) == len(from_cache))
        shared = max(from_cache, _longest_prefix(tokens, peers), key=len)
        own, free = np.split(free, [len(tokens) - len(shared)])
        placed.append(Placed(tokens, np.concatenate([shared, own])))
        if len(own):
            runs.append(Run(placed[-1], len(shared)))
    return Layout(placed, runs)


def common_length(first: Integers, second: Integers) -> int:
    length = min(len(first), len(second))
    differences = np.flatnonzero(first[:length] != second[:length])
    return int(differences[0]) if len(differences) else length


def _longest_prefix(tokens: Integers, others: Iterable[Placed]) -> Integers:
    """The slots of the longest start of `tokens` that one of `others` has."""
    prefixes = (other.slots[: common_length(tokens, other.tokens)] for other in others)
    return max(prefixes, key=len, default=tokens[:0])


def _in_blocks(runs: Sequence[Run]) -> list[list[Run]]:
    blocks = [[runs[0]]]
    for previous, run in pairwise(runs):
        shared = common_length(previous.placed.slots, run.placed.slots)
        if max(previous.length, run.length) < LONG_RUN and shared >= MOST * len(run.placed.slots):
            blocks[-1].append(run)
        else:
            blocks.append([run])
    return blocks


def _blocks_of_long_run(run: Run) -> Iterator[Block]:
    for start in range(run.start, len(run.placed.slots), BLOCK_TOKENS):
        slots = run.placed.slots[: start + BLOCK_TOKENS]
        yield Block(slots, _causal(start, len(slots)))


def _visible(run: Run, slot_count: int) -> NDArray[np.bool_]:
    visible = np.zeros((run.length, slot_count), dtype=bool)
    visible[:, run.placed.slots] = _causal(run.start, len(run.placed.slots))
    return visible


def _causal(start: int, end: int) -> NDArray[np.bool_]:
    return np.tri(end - start, end, k=start, dtype=bool)
