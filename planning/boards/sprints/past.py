"""The sprints that an import shows to be over. An export gives only their names, so the rest is inferred."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from planning.boards.delivered import delivered
from planning.boards.models import MAX_SPRINT_NAME, Board, Sprint
from planning.boards.writing.pieces import delete_rows, upsert_rows
from sprintboard.domain.pace import WORKING_DAYS_IN_WEEK

MAX_PAST_SPRINTS = 500


class _Finished(NamedTuple):
    points: float
    when: datetime | None


def store_past_sprints(board: Board) -> None:
    """Brings the imported sprints into line with the items. Those that were run here stay as they are."""
    own = board.sprints.filter(from_import=False).values_list("name", "name_in_tracker")
    skipped = {board.sprint, board.sprint_renamed_from, *(name for names in own for name in names)}
    past = _past_sprints(board, skipped)
    delete_rows(board.sprints.filter(from_import=True).exclude(name__in=past))
    upsert_rows(
        [Sprint(board=board, name=name, state="closed", from_import=True, **past[name]) for name in past],
        ["starts_on", "ends_on", "finished_points", "finished_stories", "carried_points"],
        unique=["board", "name"],
    )


def _past_sprints(board: Board, skipped: Collection[str]) -> dict[str, dict[str, Any]]:
    """By name, oldest first: the fields of each sprint that has no more stories left in it than finished."""
    in_any_sprint = board.items.filter(is_subtask=False).exclude(kind="epic").exclude(sprints=[])
    finished: defaultdict[str, list[_Finished]] = defaultdict(list)
    finished_elsewhere = delivered(in_any_sprint.filter(finished_in=None, in_sprint=False))
    for names, estimate, when in finished_elsewhere.values_list("sprints", "estimate", "finished"):
        finished[names[-1]].append(_Finished(_points(board, estimate), when))

    stories_left: Counter[str] = Counter()
    carried: defaultdict[str, float] = defaultdict(float)
    for names, estimate, is_open in in_any_sprint.order_by().values_list("sprints", "estimate", "is_open"):
        stories_left[names[-1]] += is_open
        for name in names if is_open else names[:-1]:
            carried[name] += _points(board, estimate)

    past: dict[str, dict[str, Any]] = {}
    for name, stories in finished.items():
        if name not in skipped and len(name) <= MAX_SPRINT_NAME and stories_left[name] <= len(stories):
            starts_on, ends_on = _span([story.when for story in stories if story.when], board.sprint_days)
            past[name] = {
                "starts_on": starts_on,
                "ends_on": ends_on,
                "finished_points": sum(story.points for story in stories),
                "finished_stories": len(stories),
                "carried_points": carried[name],
            }
    in_order = sorted(past, key=lambda name: past[name]["ends_on"] or date.min)
    return {name: past[name] for name in in_order[-MAX_PAST_SPRINTS:]}


def _points(board: Board, estimate: float | None) -> float:
    return (board.assumed_points if estimate is None else estimate) or 0


def _span(times: list[datetime], sprint_days: int) -> tuple[date | None, date | None]:
    """The first and last of these days. One story that was closed months late says nothing of its sprint."""
    if not times:
        return None, None
    middle = sorted(times)[len(times) // 2]
    length = timedelta(weeks=sprint_days / WORKING_DAYS_IN_WEEK)
    near = [time for time in times if abs(time - middle) <= length]
    return timezone.localdate(min(near)), timezone.localdate(max(near))
