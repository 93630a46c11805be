"""A team's dated stories, whether from a file or a board, and the weeks of history that they make."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from functools import cached_property
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from sprintboard.domain.forecast.amounts import PERIODS_REMEMBERED, TooLittleHistory
from sprintboard.domain.forecast.record import MIN_PERIODS
from sprintboard.words import counted

# An export of open work often holds a few stray finished stories, which say nothing of the team's pace.
MIN_FINISHED = 10
RECENT_WEEKS = 12
# Points measure the team's pace only if at least this share of its recent work had them.
MIN_ESTIMATED_SHARE = 0.8
# A longer silence more likely means that the record has stopped than that the team has.
STALE_AFTER = timedelta(weeks=2)


class DatedStory(NamedTuple):
    """Open or delivered. An epic, a subtask or dropped work is not one."""

    is_open: bool
    epic: str = ""
    points: float | None = None
    created: date | None = None
    started: date | None = None
    finished: date | None = None


class Work:
    def __init__(
        self,
        stories: Iterable[DatedStory],
        *,
        today: date,
        is_live: bool = False,
        epic_titles: Mapping[str, str] | None = None,
    ) -> None:
        """A live board's history runs to yesterday. An export says nothing of days after its last date."""
        self.stories = list(stories)
        self.today = today
        self.epic_titles = epic_titles or {}
        last_date = self._last_date()
        is_current = is_live and today - last_date <= STALE_AFTER
        self.as_of = today - timedelta(days=1) if is_current else last_date
        """The last day of the history."""
        self.open = [story for story in self.stories if story.is_open]
        delivered = [story for story in self.stories if not story.is_open]
        self.undated = sum(1 for story in delivered if not story.finished or story.finished > today)
        """How many finished stories have no date, or one in the future."""

        self._finished_on: defaultdict[date, list[DatedStory]] = defaultdict(list)
        for story in delivered:
            if story.finished and story.finished <= self.as_of:
                self._finished_on[story.finished].append(story)
        days = 1 + max(map(self._age, self._finished_on), default=-1)
        # The oldest week counts only if the history covers most of it.
        self.weeks = min(PERIODS_REMEMBERED, round(days / 7))

    def finished_within(self, weeks: int) -> list[DatedStory]:
        days = (day for day in self._finished_on if self._age(day) < 7 * weeks)
        return [story for day in days for story in self._finished_on[day]]

    def weeks_under_way(self) -> dict[str, int]:
        """For each epic, how many of the recent weeks have passed since it first had a story finished."""
        began = {
            story.epic: day
            for day in sorted(self._finished_on, reverse=True)
            for story in self._finished_on[day]
        }
        return {epic: min(RECENT_WEEKS, 1 + self._age(day) // 7) for epic, day in began.items()}

    def added_within(self, weeks: int) -> int:
        since = self.as_of - timedelta(weeks=weeks)
        return sum(1 for story in self.stories if story.created and since < story.created <= self.as_of)

    def require_history(self) -> None:
        finished = len(self.finished_within(self.weeks))
        if self.weeks < MIN_PERIODS or finished < MIN_FINISHED:
            raise TooLittleHistory(
                f"A forecast needs {MIN_FINISHED} dated, finished stories, over {MIN_PERIODS} weeks or more. "
                f"This has {finished:,}, over {counted(self.weeks, 'week')}."
            )

    def weekly_stories(self) -> list[float]:
        return self._weekly(len)

    def weekly_points(self) -> list[float]:
        return self._weekly(lambda stories: sum(map(self.size, map(attrgetter("points"), stories))))

    @cached_property
    def usual_points(self) -> float | None:
        """The mean of the latest finished stories. None if too few of them had points to go by."""
        latest = self.finished_within(RECENT_WEEKS) or self.finished_within(self.weeks)
        points = [story.points for story in latest if story.points is not None]
        return fmean(points) if any(points) and len(points) >= MIN_ESTIMATED_SHARE * len(latest) else None

    def size(self, points: float | None) -> float:
        """What a story adds to a sprint: its points, or 1 for a team that does not estimate."""
        if self.usual_points is None:
            return 1
        return self.usual_points if points is None else points

    def _weekly(self, amount_of: Callable[[list[DatedStory]], float]) -> list[float]:
        """Oldest first. The last week ends on `as_of`."""
        totals = [0.0] * self.weeks
        for day, stories in self._finished_on.items():
            if (weeks_ago := self._age(day) // 7) < self.weeks:
                totals[-1 - weeks_ago] += amount_of(stories)
        return totals

    def _age(self, day: date) -> int:
        return (self.as_of - day).days

    def _last_date(self) -> date:
        days = {day for story in self.stories for day in (story.created, story.started, story.finished)}
        return max((day for day in days if day and day <= self.today), default=self.today)
