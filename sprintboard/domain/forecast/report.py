"""What a team is told: on its board, over REST and at the command line."""

from datetime import date
from typing import Literal

from pydantic import Field

from sprintboard.domain.forecast.record import Record
from sprintboard.frozen import Frozen

LIKELY = 0.85

Unit = Literal["stories", "points"]


class Amount(Frozen):
    """How much is finished in the coming days."""

    by: date
    low: float = Field(description="The 5% quantile. The 90% band runs from here to `high`.")
    at_least: float = Field(description="What the team is 85% sure to reach.")
    median: float
    high: float
    record: Record | None = Field(description="Null if the history is too short to have tested a forecast.")


class FinishDates(Frozen):
    """When some work is done. A date that is more than two years away is null."""

    early: date | None = Field(description="The 5% quantile. The 90% band runs from here to `late`.")
    median: date | None
    likely: date | None = Field(description="It is 85% likely to be done by then.")
    late: date | None
    record: Record | None = Field(description="Of forecasts of the whole team's work, about as far ahead.")


class BacklogForecast(Frozen):
    remaining: int
    dates: FinishDates = Field(description="If nothing is added.")
    added_lately: int = Field(description="Stories created in the last 12 weeks.")
    finished_lately: int


class EpicForecast(Frozen):
    key: str
    title: str
    remaining: int
    finished_lately: int = Field(description="Its stories that were finished in the last 12 weeks.")
    dates: FinishDates | None = Field(description="At its recent share of the work. Null if it had none.")
    dates_if_first: FinishDates = Field(description="If the team did nothing else.")


class SprintForecast(Frozen):
    """The chance that the team finishes as much as a sprint, or a plan for it, has left."""

    chance: float
    remaining: float
    unit: Unit
    working_days: int = Field(description="How many are left.")
    ends_on: date | None = Field(
        description="Null if it has no dates. The whole sprint is then taken to be left."
    )
    likely_amount: float = Field(description="What the team is 85% sure to finish in those days.")
    record: Record | None

    @property
    def is_likely(self) -> bool:
        return self.chance >= LIKELY


class CycleTime(Frozen):
    """The calendar days that the stories of the last 12 weeks took, first and last day included."""

    since: Literal["started", "created"] = Field(description="'created' where few have a starting date.")
    stories: int
    median: int
    most: int = Field(description="85% took no longer.")


class Report(Frozen):
    as_of: date = Field(description="The last day of the history. Forecasts run from the day after.")
    history: tuple[int, ...] = Field(description="Stories finished in each week, oldest first.")
    no_forecast: str | None = Field(default=None, description="Why there is none, if there is none.")
    warnings: tuple[str, ...] = ()
    sprint: SprintForecast | None = None
    amount: Amount | None = Field(default=None, description="In stories.")
    backlog: BacklogForecast | None = Field(default=None, description="Null if nothing is open.")
    epics: tuple[EpicForecast, ...] = Field(default=(), description="The most active first.")
    cycle_time: CycleTime | None = None
