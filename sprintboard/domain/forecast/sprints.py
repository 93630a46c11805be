"""The chance that a team gets through as much as its sprint has left, in the days that are left."""

from collections.abc import Iterable
from datetime import date
from math import ceil
from typing import NamedTuple

from sprintboard.domain.forecast.days import working_days
from sprintboard.domain.forecast.outlook import MAX_WEEKS, Outlook
from sprintboard.domain.forecast.report import LIKELY, SprintForecast, Unit
from sprintboard.domain.forecast.work import Work
from sprintboard.domain.pace import WORKING_DAYS_IN_WEEK


class SprintDates(NamedTuple):
    length: int
    """In working days."""
    starts_on: date | None = None
    ends_on: date | None = None

    def days_left(self, today: date) -> int:
        """Today counts as left."""
        if self.starts_on is None or self.ends_on is None:
            return self.length
        days = working_days(max(self.starts_on, today), self.ends_on)
        return min(days, MAX_WEEKS * WORKING_DAYS_IN_WEEK)


class SprintOutlook:
    """In points if the team estimates its work, and otherwise in stories. Raises `TooLittleHistory`."""

    def __init__(self, work: Work, dates: SprintDates) -> None:
        work.require_history()
        self.work, self.dates = work, dates
        self.unit: Unit = "stories" if work.usual_points is None else "points"
        self.days = dates.days_left(work.today)
        weeks = max(1, ceil(self.days / WORKING_DAYS_IN_WEEK))
        self.outlook = Outlook(work.weekly_points(), work.as_of, weeks)
        [self.likely_amount] = self.outlook.quantiles(self.days, [1 - LIKELY])

    def forecast(self, points: Iterable[float | None]) -> SprintForecast:
        """`points` has those of each unfinished story. A started one counts in full."""
        remaining = round(sum(map(self.work.size, points)), 1)
        return SprintForecast(
            chance=self.outlook.chance_of(remaining, self.days),
            remaining=remaining,
            unit=self.unit,
            working_days=self.days,
            ends_on=self.dates.ends_on,
            likely_amount=self.likely_amount,
            record=self.outlook.record(self.days),
        )
