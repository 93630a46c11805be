"""Finds a board's sprints, and the work in the present one."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet, Sum

from planning.boards.batching import in_batches
from planning.boards.delivered import delivered
from planning.boards.models import MAX_SPRINT_NAME, Board, Item, Sprint
from planning.boards.planning.board_slice import BoardSlice
from planning.boards.selectors import with_description_preview
from sprintboard.errors import InvalidInput, shorten
from sprintboard.web.errors import NotFound


class Tally(NamedTuple):
    """The present sprint's work. A subtask is counted in its parent."""

    finished_stories: int
    finished_points: float
    open_points: float

    @property
    def total_points(self) -> float:
        return self.finished_points + self.open_points


def current_sprint(board: Board) -> Sprint:
    """The sprint on the Kanban. Its row is made when the board first names it."""
    sprint, _ = board.sprints.get_or_create(name=board.sprint[:MAX_SPRINT_NAME])
    return sprint


def later_sprints(board: Board) -> QuerySet[Sprint]:
    """Those that are planned after the present one, soonest first."""
    planned = board.sprints.filter(state=Sprint.State.PLANNED).exclude(name=board.sprint[:MAX_SPRINT_NAME])
    return planned.order_by(F("starts_on").asc(nulls_last=True), "pk")


def closed_sprints(board: Board) -> QuerySet[Sprint]:
    """Oldest first. An import may give no dates, and such sprints come before the rest."""
    return board.sprints.filter(state=Sprint.State.CLOSED).order_by(F("ends_on").asc(nulls_first=True), "pk")


def names_closed_here(board: Board) -> set[str]:
    """Each such sprint's name, and the tracker's name for it."""
    closed = board.sprints.filter(state=Sprint.State.CLOSED, from_import=False)
    return {name for names in closed.values_list("name", "name_in_tracker") for name in names}


def find_sprint(board: Board, sprint_id: int) -> Sprint:
    sprint = board.sprints.filter(pk=sprint_id).first()
    if sprint is None:
        raise NotFound("There is no such sprint.")
    return sprint


def require_free_name(sprint: Sprint, name: str) -> None:
    if sprint.board.sprints.filter(Q(name=name) | Q(name_in_tracker=name)).exclude(pk=sprint.pk).exists():
        raise InvalidInput(f"This board already has a sprint called '{shorten(name)}'.", field="name")


def sprint_work(board: Board) -> QuerySet[Item]:
    """The present sprint's stories and subtasks, finished or not."""
    return board.items.filter(in_sprint=True).exclude(kind="epic")


def finished_in(sprint: Sprint) -> list[Item]:
    """The stories that a closed sprint delivered, as they are now."""
    items = delivered(sprint.board.items.all()).select_related("backlog_owner").defer("description")
    if not sprint.from_import:
        return list(items.filter(finished_in=sprint))
    last_sprints = items.filter(finished_in=None, in_sprint=False).values_list("pk", "sprints")
    ids = [item_id for item_id, names in last_sprints if names[-1:] == [sprint.name]]
    return [item for batch in in_batches(ids) for item in items.filter(pk__in=batch)]


def finished_points(board: Board) -> list[float]:
    """The points of each story that the present sprint has delivered."""
    stories = list(delivered(sprint_work(board)).only("key", "estimate", "board"))
    subtasks = sprint_work(board).filter(is_subtask=True).exclude(estimate=None)
    points_below = dict(subtasks.order_by().values_list("parent").annotate(Sum("estimate")))
    # As on the Kanban, a story with no estimate is as large as its subtasks.
    return [
        points_below.get(story.key, board.assumed_points or 0) if story.estimate is None else story.estimate
        for story in stories
    ]


def tally(board: Board) -> Tally:
    finished = finished_points(board)
    unfinished = BoardSlice(board, with_description_preview(board.stories.filter(in_sprint=True)))
    return Tally(len(finished), sum(finished), float(unfinished.sprint.points(unfinished.plan)))
