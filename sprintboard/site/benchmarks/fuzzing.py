"""Searches for the text that costs a reader the most, for its size.

A costly text is nearly always a short one with a few parts repeated, so the search evolves such patterns.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from statistics import median
from typing import Any, NamedTuple

_MARKS = (*"\n\n\r\t  |-*_`~>#[](){}<:;,.=&\\/\"'01aé", "\n\n", "\n- ", "\n> ", "```", "<think>", "</think>")
_KEPT = 6
_ROUNDS = 5
_MOST_RUNS = 3


class Run(NamedTuple):
    """`repeated`, many times over, and then `then`. Runs of one `weight` repeat equally often."""

    repeated: str
    then: str = ""
    weight: int = 1


class Pattern(NamedTuple):
    start: str
    runs: tuple[Run, ...]

    def text(self, size: int) -> str:
        room = size - len(self.start) - sum(len(run.then) for run in self.runs)
        times = room / sum(len(run.repeated) * run.weight for run in self.runs)
        return self.start + "".join(run.repeated * int(times * run.weight) + run.then for run in self.runs)


@dataclass(frozen=True, slots=True)
class Reader:
    name: str
    size: int
    ordinary: Callable[[int], str]
    """An ordinary text of about this many characters."""
    prepare: Callable[[], Callable[[Any], object]]
    """Gives a function that reads or refuses one text. Only that function is timed."""
    suspects: Sequence[Pattern] = ()
    opening: str = ""
    """What a text must begin with to reach this reader and not another."""
    padding: str = " "
    """Added to a text so that no cache knows it. The reader must not strip it first."""
    as_input: Callable[[str], str | bytes] = str
    """What the reader is given for a text, and whose size counts."""

    def cost(self, text: str) -> float:
        """CPU-seconds for each character or byte."""
        read, given = self.prepare(), self.as_input(text)
        start = time.thread_time()  # Under a cap on CPU time, the process's clock moves only in ticks.
        read(given)
        return (time.thread_time() - start) / len(given)

    def steady_ratio(self, pattern: Pattern, serial: Iterator[int]) -> float:
        """Its cost over an ordinary text's. The two take turns, since a machine's speed drifts."""
        texts = pattern.text(self.size - _ROUNDS * _KEPT), self.ordinary(self.size - _ROUNDS * _KEPT)
        ratios = []
        for number in islice(serial, _ROUNDS):
            own, ordinary = (self.cost(text + self.padding * number) for text in texts)
            ratios.append(own / ordinary)
        return median(ratios)


def costliest(reader: Reader, tries: int, rng: Random) -> tuple[Pattern, float]:
    """The worst pattern found, and its cost as a multiple of an ordinary text's."""
    sample = reader.ordinary(600)
    costs = {pattern: reader.cost(pattern.text(reader.size)) for pattern in reader.suspects}
    for number in range(tries):
        if number < tries // 3 or rng.random() < 0.2:
            cut = max(len(reader.opening), rng.choice((0, rng.randrange(len(sample)))))
            pattern = Pattern(sample[:cut], (Run(_piece(sample, rng), rng.choice(("x", sample[cut:]))),))
        else:
            pattern = _changed(rng.choice(_worst(costs)), sample, rng)
        text = pattern.text(reader.size)
        # In a text that is much too short, a reader's fixed cost would pass for a cost per character.
        if pattern not in costs and len(text) > 0.8 * reader.size:
            costs[pattern] = reader.cost(text)
    serial = count(1)
    ratios = {pattern: reader.steady_ratio(pattern, serial) for pattern in _worst(costs)}
    worst = _worst(ratios)[0]
    return worst, ratios[worst]


def _worst(costs: dict[Pattern, float]) -> list[Pattern]:
    return sorted(costs, key=costs.__getitem__, reverse=True)[:_KEPT]


def _piece(sample: str, rng: Random) -> str:
    def fragment() -> str:
        start = rng.randrange(len(sample))
        return rng.choice(
            (rng.choice(_MARKS), rng.choice(_MARKS), sample[start : start + rng.randint(1, 12)])
        )

    return "".join(fragment() for _ in range(rng.randint(1, 3)))


def _changed(pattern: Pattern, sample: str, rng: Random) -> Pattern:
    runs = list(pattern.runs)
    index, piece = rng.randrange(len(runs)), _piece(sample, rng)
    run = runs[index]
    cut = rng.randrange(len(run.repeated))
    choices = [
        [run._replace(repeated=run.repeated[:cut] + piece + run.repeated[cut:][:40])],
        [run._replace(repeated=run.repeated[:cut] + run.repeated[cut + 1 :] or piece)],
        [run._replace(then=piece)],
        [run._replace(weight=rng.choice((1, 4, 100)))],
    ]
    if len(runs) > 1:
        choices.append([])
    if len(runs) < _MOST_RUNS:
        choices += [[Run(piece), run], [run, Run(piece)]]
    runs[index : index + 1] = rng.choice(choices)
    return pattern._replace(runs=tuple(runs))
