"""An export's items, as the dated stories from which forecasts are made."""

from datetime import date, datetime, tzinfo

from sprintboard.backlogs.items import Backlog, TrackerItem
from sprintboard.backlogs.meanings import State, is_dropped, kind_of
from sprintboard.domain.forecast.work import DatedStory, Work


def work_in(backlog: Backlog, now: datetime) -> Work:
    """Days are those of `now`'s time zone."""
    stories = [_dated(item, now.tzinfo) for item in backlog.items if _is_story(item)]
    titles = {item.key: item.title for item in backlog.items}
    return Work(stories, today=now.date(), epic_titles=titles)


def day_of(moment: datetime | None, zone: tzinfo | None) -> date | None:
    return moment.astimezone(zone).date() if moment else None


def _is_story(item: TrackerItem) -> bool:
    was_dropped = item.state == State.FINISHED and (is_dropped(item.status) or is_dropped(item.resolution))
    return not (was_dropped or item.is_subtask or kind_of(item.type, item.labels) == "epic")


def _dated(item: TrackerItem, zone: tzinfo | None) -> DatedStory:
    created, started, finished = (day_of(time, zone) for time in (item.created, item.started, item.finished))
    return DatedStory(item.state != State.FINISHED, item.epic, item.points, created, started, finished)
