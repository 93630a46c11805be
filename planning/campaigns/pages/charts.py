"""Line charts of a figure by day. Coordinates are percentages, so a chart fits any width."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from sprintboard.games.campaign.play.phrases import money

_DAY_STEPS = (2, 5, 10, 20, 50)
_MOST_DAY_LABELS = 8


class Tick(NamedTuple):
    at: str
    label: str


class Line(NamedTuple):
    name: str
    points: str
    area: str
    """The same points, closed along the zero line."""
    end: tuple[str, str]


class Chart(NamedTuple):
    lines: list[Line]
    levels: list[Tick]
    days: list[Tick]


def line_chart(
    series: Mapping[str, Sequence[float]],
    *,
    days: int,
    label: Callable[[float], str],
    levels: int,
    days_before: int = 0,
) -> Chart:
    """Each series has its starting value, then one for each day. `levels` is about how many grid lines."""
    values = [0.0, *(value for line in series.values() for value in line)]
    step = _round_step((max(values) - min(values)) / levels)
    lowest = min(values) / step
    highest = max(ceil(max(values) / step), 0 if lowest else 1)

    def x(day: int) -> str:
        return f"{100 * day / days:.2f}"

    def y(value: float) -> str:
        return f"{100 * (highest - value / step) / (highest - lowest):.2f}"

    lines = []
    for name, line in series.items():
        points = " ".join(f"{x(day)},{y(value)}" for day, value in enumerate(line))
        last = x(len(line) - 1)
        lines.append(Line(name, points, f"0,{y(0)} {points} {last},{y(0)}", (last, y(line[-1]))))
    day_step = next((each for each in _DAY_STEPS if days / each <= _MOST_DAY_LABELS), _DAY_STEPS[-1])
    return Chart(
        lines,
        [Tick(y(level * step), label(level * step)) for level in range(ceil(lowest), highest + 1)],
        [Tick(x(day), str(days_before + day)) for day in range(day_step, days + 1, day_step)],
    )


def short_money(amount: float) -> str:
    for size, suffix in ((1_000_000, "M"), (1_000, "k")):
        if abs(amount) >= size:
            return f"{'-' if amount < 0 else ''}${abs(amount) / size:g}{suffix}"
    return money(amount)


def _round_step(at_least: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** floor(log10(max(at_least, 1)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= at_least)
