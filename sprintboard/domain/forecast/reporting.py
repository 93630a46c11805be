"""Makes a team's report from its dated stories."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from sprintboard.domain.forecast.amounts import TooLittleHistory
from sprintboard.domain.forecast.cycle_time import cycle_time
from sprintboard.domain.forecast.outlook import MAX_WEEKS, Outlook
from sprintboard.domain.forecast.report import BacklogForecast, EpicForecast, Report, SprintForecast
from sprintboard.domain.forecast.work import RECENT_WEEKS, STALE_AFTER, Work
from sprintboard.errors import InvalidInput

DEFAULT_WEEKS = 8
MAX_EPICS = 50
# A new epic's share is taken from the weeks since it began, but from no fewer than these.
MIN_SHARE_WEEKS = 4


class Forecaster:
    """`outlook` is None if the team has too little history."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self._history = work.weekly_stories()
        self._open_by_epic = Counter(story.epic for story in work.open if story.epic)
        self._lately_by_epic = Counter(story.epic for story in work.finished_within(RECENT_WEEKS))
        self._weeks_under_way = work.weeks_under_way()
        self.outlook: Outlook | None = None
        self._no_forecast: str | None = None
        try:
            work.require_history()
        except TooLittleHistory as error:
            self._no_forecast = str(error)
        else:
            self.outlook = Outlook(self._history, work.as_of)

    def report(
        self,
        *,
        weeks: int = DEFAULT_WEEKS,
        by: date | None = None,
        sprint: SprintForecast | None = None,
        warnings: Sequence[str] = (),
    ) -> Report:
        """The amount is for the date `by`, or else for so many weeks."""
        by = self._checked_date(weeks, by)
        outlook = self.outlook
        return Report(
            as_of=self.work.as_of,
            history=tuple(map(int, self._history)),
            no_forecast=self._no_forecast,
            warnings=(*warnings, *self._warnings()),
            sprint=sprint,
            amount=outlook.amount_by(by) if outlook else None,
            backlog=self._backlog(outlook) if outlook and self.work.open else None,
            epics=self._epics(outlook) if outlook else (),
            cycle_time=cycle_time(self.work),
        )

    def _checked_date(self, weeks: int, by: date | None) -> date:
        if not 1 <= weeks <= MAX_WEEKS:
            raise InvalidInput(f"weeks is a whole number from 1 to {MAX_WEEKS}.", field="weeks")
        first, last = self.work.as_of + timedelta(days=1), self.work.as_of + timedelta(weeks=MAX_WEEKS)
        if by and not first <= by <= last:
            raise InvalidInput(f"Choose a date from {first} to {last}.", field="by")
        return by or self.work.as_of + timedelta(weeks=weeks)

    def _backlog(self, outlook: Outlook) -> BacklogForecast:
        return BacklogForecast(
            remaining=len(self.work.open),
            dates=outlook.finish_dates(len(self.work.open)),
            added_lately=self.work.added_within(RECENT_WEEKS),
            finished_lately=self._lately_by_epic.total(),
        )

    def _epics(self, outlook: Outlook) -> tuple[EpicForecast, ...]:
        keys = sorted(self._open_by_epic, key=lambda key: (-self._lately_by_epic[key], key))
        return tuple(self._epic(outlook, key) for key in keys[:MAX_EPICS])

    def _epic(self, outlook: Outlook, key: str) -> EpicForecast:
        remaining, own = self._open_by_epic[key], self._lately_by_epic[key]
        weeks = max(MIN_SHARE_WEEKS, self._weeks_under_way.get(key, 0))
        other = max(0, int(sum(self._history[-weeks:])) - own)
        return EpicForecast(
            key=key,
            title=self.work.epic_titles.get(key, key),
            remaining=remaining,
            finished_lately=own,
            dates=outlook.finish_dates_at_share(remaining, own=own, other=other) if own else None,
            dates_if_first=outlook.finish_dates(remaining),
        )

    def _warnings(self) -> tuple[str, ...]:
        work, warnings = self.work, []
        if work.undated:
            warnings.append(
                f"Finished stories are left out if they have no date, or a future one: {work.undated:,}."
            )
        if self.outlook and work.today - work.as_of > STALE_AFTER:
            warnings.append(
                f"The latest date in this work is {work.as_of}, so the forecast runs from then, not today."
            )
        if self.outlook and len(self._open_by_epic) > MAX_EPICS:
            warnings.append(
                f"Of {len(self._open_by_epic):,} epics, the {MAX_EPICS} most active are forecast."
            )
        return tuple(warnings)
