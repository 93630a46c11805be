"""A board's plan as a CSV for its tracker."""

from collections.abc import Iterator

from planning.boards.models import Board, Item
from planning.boards.people import People
from planning.boards.storing import as_tracked
from sprintboard.backlogs.exporting import Planned, export_lines
from sprintboard.backlogs.meanings import Urgency


def plan_lines(board: Board) -> Iterator[str]:
    """The sprint's stories, and any other that the plan changes."""
    people = People(board)
    items = board.stories.select_related("holder").defer("description")
    rows = [row for item in items.iterator() if (row := _row(board, item, people))]
    return export_lines(board.tracker, board.columns, rows)


def _row(board: Board, item: Item, people: People) -> Planned | None:
    tracked = as_tracked(item, board.sprint, people)
    changed = {name for name, value in tracked.items() if getattr(item, name) != value}
    if not (changed or item.in_sprint):
        return None
    assignees: str | None = "; ".join(people.member(name).account for name in item.assignees)
    if item.in_sprint and item.holder_id != (people.member(item.assignees[0]).pk if item.assignees else None):
        assignees = item.holder.account if item.holder else None
    elsewhere = None if "in_sprint" in changed else item.sprints[-1] if item.sprints else ""
    return Planned(
        key=item.key,
        type=item.type,
        title=item.title,
        assignees=assignees,
        points="" if item.estimate is None else item.estimate,
        priority=Urgency(item.urgency) if "urgency" in changed else item.priority,
        sprints=board.sprint if item.in_sprint else elsewhere,
    )
