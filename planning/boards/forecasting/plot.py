"""Lays out a chart for `boards/forecast/chart.html`.

Places are in percent of the plotting area, from its top left, so a chart fits any width and its text keeps
its size.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import count
from math import ceil
from typing import NamedTuple

MAX_STEPS_UP = 5
DATES_LABELLED = 4

Point = tuple[float, float]


class Scale(NamedTuple):
    low: float
    high: float

    def place(self, value: float) -> float:
        return round(100 * (value - self.low) / ((self.high - self.low) or 1), 2)


class Tick(NamedTuple):
    place: float
    label: str


class Shape(NamedTuple):
    style: str
    points: str
    is_filled: bool
    title: str = ""


class Dot(NamedTuple):
    x: float
    y: float
    title: str


class Plot:
    """The vertical axis runs from 0 to a round number. A `style` is a class in forecast.css."""

    def __init__(self, description: str, across: Scale, highest: float) -> None:
        self.description = description
        step = _round_step(highest)
        values = [step * number for number in range(1 + max(1, ceil(highest / step)))]
        self._across, self._up = across, Scale(0, values[-1])
        self.y_ticks = [Tick(self._down_to(value), f"{value:,}") for value in values]
        self.x_ticks: list[Tick] = []
        self.shapes: list[Shape] = []
        self.dots: list[Dot] = []
        self.legend: dict[str, str] = {}

    def line(self, style: str, label: str, points: Iterable[Point]) -> None:
        self.legend[style] = label
        self.shapes.append(Shape(style, self._path(points), is_filled=False))

    def level(self, style: str, label: str, height: float) -> None:
        self.line(style, label, [(x, height) for x in self._across])

    def band(self, label: str, xs: Sequence[float], lows: Sequence[float], highs: Sequence[float]) -> None:
        self.legend["band"] = label
        outline = [*zip(xs, lows, strict=True), *reversed(list(zip(xs, highs, strict=True)))]
        self.shapes.append(Shape("band", self._path(outline), is_filled=True))

    def bar(self, style: str, label: str, x: float, bottom: float, top: float, title: str) -> None:
        self.legend[style] = label
        corners = [(x - 0.35, bottom), (x - 0.35, top), (x + 0.35, top), (x + 0.35, bottom)]
        self.shapes.append(Shape(style, self._path(corners), is_filled=True, title=title))

    def dot(self, x: float, y: float, title: str) -> None:
        self.dots.append(Dot(self._across.place(x), self._down_to(y), title))

    def label(self, x: float, text: str) -> None:
        self.x_ticks.append(Tick(self._across.place(x), text))

    def label_dates(self) -> None:
        """For a chart that has the ordinals of days across."""
        self.x_ticks = date_ticks(self._across)

    def _down_to(self, value: float) -> float:
        return round(100 - self._up.place(value), 2)

    def _path(self, points: Iterable[Point]) -> str:
        return " ".join(f"{self._across.place(x)},{self._down_to(y)}" for x, y in points)


def date_ticks(days: Scale) -> list[Tick]:
    """Evenly spaced, on a scale of days' ordinals. Over more than most of a year, they name months."""
    span = days.high - days.low
    ordinals = {round(days.low + span * number / (DATES_LABELLED - 1)) for number in range(DATES_LABELLED)}
    return [
        Tick(days.place(day.toordinal()), f"{day:%b %Y}" if span > 300 else short_day(day))
        for day in map(date.fromordinal, sorted(ordinals))
    ]


def short_day(day: date) -> str:
    return f"{day.day} {day:%b}"


def _round_step(highest: float) -> int:
    steps: Iterable[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * MAX_STEPS_UP >= highest)
