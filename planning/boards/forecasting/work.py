"""A board's items, as the dated stories from which forecasts are made."""

from collections import defaultdict
from datetime import date
from functools import cache

from django.db.models import Case, QuerySet, TextField, Value, When
from django.db.models.functions import Cast
from django.utils import timezone

from planning.boards.batching import in_batches
from planning.boards.forecasting.local_days import day_reader
from planning.boards.models import Board, Item, Sprint
from sprintboard.backlogs.meanings import is_dropped
from sprintboard.domain.forecast.sprints import SprintDates
from sprintboard.domain.forecast.work import STALE_AFTER, DatedStory, Work


def board_work(board: Board) -> Work:
    today, stories = timezone.localdate(), dated_stories(board)
    titles: dict[str, str] = {}
    for keys in in_batches(list({story.epic for story in stories if story.is_open})):
        titles.update(board.items.filter(key__in=keys).order_by().values_list("key", "title"))
    return Work(stories, today=today, is_live=_is_run_here(board, today), epic_titles=titles)


def dated_stories(board: Board, *, only_in_sprint: bool = False) -> list[DatedStory]:
    """Open or delivered. As on the Kanban, a story with no estimate is as large as its subtasks."""
    items = (board.items.filter(in_sprint=True) if only_in_sprint else board.items).order_by()
    # Read only if some story has no estimate, since it takes another pass over the board.
    points_below = cache(lambda: _points_of_subtasks(items))
    # Django takes longer to make a large board's times into objects than the whole forecast takes.
    times = [Cast(name, TextField()) for name in ("created", "started", "finished")]
    stories = items.filter(is_subtask=False).exclude(kind="epic")
    # As text too, or Django would pass every row through its converters for the sake of one boolean.
    openness = Case(When(is_open=True, then=Value("open")), default=Value(""))
    rows = stories.values_list("key", openness, "status", "resolution", "epic", "estimate", *times).iterator()
    day_of, was_dropped = day_reader(timezone.get_current_timezone()), cache(is_dropped)
    return [
        DatedStory(
            bool(is_open),
            epic,
            points_below().get(key, board.assumed_points) if estimate is None else estimate,
            day_of(created),
            day_of(started),
            day_of(finished),
        )
        for key, is_open, status, resolution, epic, estimate, created, started, finished in rows
        if is_open or not (was_dropped(status) or was_dropped(resolution))
    ]


def sprint_dates(board: Board) -> SprintDates:
    """Of the sprint on the Kanban."""
    dates = board.sprints.filter(name=board.sprint).values_list("starts_on", "ends_on").first()
    return SprintDates(board.sprint_days, *dates) if dates and all(dates) else SprintDates(board.sprint_days)


def _points_of_subtasks(items: QuerySet[Item]) -> dict[str, float]:
    """By parent. Added up here, because SQLite would group by walking an index, which is far slower."""
    points: defaultdict[str, float] = defaultdict(float)
    subtasks = items.filter(is_subtask=True).exclude(estimate=None)
    for parent, estimate in subtasks.values_list("parent", "estimate"):
        points[parent] += estimate or 0
    return points


def _is_run_here(board: Board, today: date) -> bool:
    """Such a board knows of work as it finishes. Any other knows only what its last import said."""
    started_here = board.sprints.filter(from_import=False).exclude(state=Sprint.State.PLANNED)
    return started_here.filter(ends_on__gte=today - STALE_AFTER).exists()
