"""Lays out line charts of a figure by step. Coordinates are percentages, so a chart fits any width."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor, log10
from statistics import fmean
from typing import NamedTuple

Points = Sequence[tuple[float, float]]

MOST_POINTS = 400
# A longer line has no marks, and is drawn faintly under its moving average.
MOST_MARKED_POINTS = 30
SMOOTHING_SHARE = 0.1
SMALLEST_ON_LOG_SCALE = 1e-6


class Tick(NamedTuple):
    at: str
    label: str


class Line(NamedTuple):
    name: str
    points: str
    unsmoothed: str
    """Empty unless `points` is a moving average."""
    marks: list[tuple[str, str, str]]
    """For a short line, each point's place and what it says."""
    first: str
    last: str


class Chart(NamedTuple):
    lines: list[Line]
    levels: list[Tick]
    steps: list[Tick]

    @property
    def is_smoothed(self) -> bool:
        return any(line.unsmoothed for line in self.lines)


class _Axis(NamedTuple):
    position: Callable[[float], float]
    """From 0 at its low end to 1 at its high end."""
    ticks: list[float]


def step_chart(series: Mapping[str, Points], *, label: str = "{:.3g}", log: bool = False) -> Chart | None:
    """None if no series has a point. A linear scale reaches at least from 0 to 1."""
    series = {name: points for name, points in series.items() if points}
    if not series:
        return None
    steps, values = zip(*(point for points in series.values() for point in points), strict=True)
    across, up = _step_axis(max(steps)), _log_axis(values) if log else _linear_axis(values)

    def x(step: float) -> str:
        return f"{100 * across.position(step):.2f}"

    def y(value: float) -> str:
        return f"{100 * (1 - up.position(value)):.2f}"

    def drawn(points: Points) -> str:
        return " ".join(f"{x(step)},{y(value)}" for step, value in _thinned(points))

    lines = []
    for name, points in series.items():
        is_smoothed = len(points) > MOST_MARKED_POINTS
        shown = _moving_average(points) if is_smoothed else points
        marked = () if is_smoothed else points
        lines.append(
            Line(
                name,
                points=drawn(shown),
                unsmoothed=drawn(points) if is_smoothed else "",
                marks=[(x(step), y(value), f"Step {step}: {label.format(value)}") for step, value in marked],
                first=label.format(shown[0][1]),
                last=label.format(shown[-1][1]),
            )
        )
    return Chart(
        lines,
        levels=[Tick(y(tick), label.format(tick)) for tick in up.ticks],
        steps=[Tick(x(tick), f"{tick:,.0f}") for tick in across.ticks],
    )


def _step_axis(last: float) -> _Axis:
    last = max(last, 1)
    power = 10 ** floor(log10(max(last / 6, 1)))
    gap = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= last / 6)
    return _Axis(lambda step: step / last, list(range(0, int(last) + 1, gap)))


def _linear_axis(values: Sequence[float]) -> _Axis:
    low, high = min(0, *values), max(1, *values)
    return _Axis(lambda value: (value - low) / (high - low), [0, 0.25, 0.5, 0.75, 1])


def _log_axis(values: Sequence[float]) -> _Axis:
    """A loss that was rounded to 0 is drawn on the lowest level."""
    positive = [max(value, SMALLEST_ON_LOG_SCALE) for value in values if value > 0] or [1]
    low = floor(log10(min(positive)))
    high = max(ceil(log10(max(positive))), low + 1)
    return _Axis(
        lambda value: (log10(max(value, 10.0**low)) - low) / (high - low),
        [10.0**power for power in range(low, high + 1, ceil((high - low) / 6))],
    )


def _moving_average(points: Points) -> Points:
    points = _thinned(points)
    reach = ceil(len(points) * SMOOTHING_SHARE / 2)
    return [
        (step, fmean(value for _, value in points[max(0, index - reach) : index + reach + 1]))
        for index, (step, _) in enumerate(points)
    ]


def _thinned(points: Points) -> Points:
    """Averages neighbours, so that a long run's page stays small."""
    size = ceil(len(points) / MOST_POINTS)
    chunks = (points[start : start + size] for start in range(0, len(points), size))
    return [(fmean(step for step, _ in chunk), fmean(value for _, value in chunk)) for chunk in chunks]
