"""How long a team's latest stories took."""

from datetime import date
from math import ceil
from typing import Literal, NamedTuple

from sprintboard.domain.forecast.report import CycleTime
from sprintboard.domain.forecast.work import RECENT_WEEKS, Work

MIN_STORIES = 5


class Duration(NamedTuple):
    finished: date
    days: int


def days_taken(began: date | None, finished: date | None) -> int | None:
    """The first and the last day both count."""
    return (finished - began).days + 1 if began and finished and began <= finished else None


def durations(work: Work) -> tuple[Literal["started", "created"], list[Duration]]:
    """From when each story was started, or, if most do not say, from when each was created."""
    stories = work.finished_within(RECENT_WEEKS)
    from_start = 2 * sum(story.started is not None for story in stories) >= len(stories)
    found = []
    for story in stories:
        days = days_taken(story.started if from_start else story.created, story.finished)
        if days and story.finished:
            found.append(Duration(story.finished, days))
    return "started" if from_start else "created", found


def cycle_time(work: Work) -> CycleTime | None:
    since, found = durations(work)
    if len(found) < MIN_STORIES:
        return None
    days = sorted(duration.days for duration in found)
    median, most = (days[ceil(share * len(days)) - 1] for share in (0.5, 0.85))
    return CycleTime(since=since, stories=len(days), median=median, most=most)
