"""Renames the sprint that a board plans, or moves the board on to another."""

from django.utils import timezone

from planning.boards import history
from planning.boards.importing.tracker_plan import tracker_plan
from planning.boards.models import Board, Sprint
from planning.boards.owners import PLACE_FIELDS, join_sprint, leave_sprint
from planning.boards.recording import Recorder
from planning.boards.sprints.past import store_past_sprints
from planning.boards.sprints.results import record_results
from planning.boards.sprints.selectors import current_sprint, names_closed_here, require_free_name
from planning.boards.team.members import MemberDirectory
from planning.boards.writing.pieces import save_rows
from sprintboard.errors import InvalidInput, shorten


def tracker_sprints(board: Board) -> set[str]:
    """Every sprint that the tracker has an item in."""
    lists = board.items.order_by().values_list("sprints", flat=True).distinct()
    return {name for names in lists for name in names}


def is_another_sprint(board: Board, name: str) -> bool:
    return name not in board.sprint_names and name in tracker_sprints(board)


def rename_sprint(change: Recorder, name: str) -> None:
    """The plan stays, and so does the name by which imports and exports know the sprint."""
    board = change.board
    change.watch(board.sprints.all())
    sprint = current_sprint(board)
    require_free_name(sprint, name)
    sprint.name = name
    sprint.save()
    in_tracker = board.sprint_in_tracker
    is_still_needed = in_tracker != name and in_tracker in tracker_sprints(board)
    board.sprint_renamed_from = in_tracker if is_still_needed else ""
    board.sprint = name


def move_to_sprint(
    board: Board, name: str, *, keep_plan: bool = True, expected_revision: int | None = None
) -> str:
    """Plans another of the tracker's sprints, as one change to undo. The board's own declines an offer."""
    with history.record(board, expected_revision=expected_revision) as change:
        if name in board.sprint_names:
            board.offered_sprint = ""
            change.summary = f"The board stays on {board.sprint}."
        elif name in tracker_sprints(board):
            switch_sprint(change, name, keep_plan=keep_plan)
            change.summary = f"The board has moved on to {name}."
        else:
            raise InvalidInput(f"The tracker has no sprint '{shorten(name)}'.", field="sprint")
    return change.summary


def switch_sprint(change: Recorder, name: str, *, keep_plan: bool) -> None:
    """Starts from the tracker's stories in that sprint, with its assignees.

    With `keep_plan`, the unfinished stories that the team brought in or gave to someone come along.
    A sprint that was started here is closed.
    """
    board = change.board
    if name in names_closed_here(board):
        raise InvalidInput(f"{shorten(name)} has been closed here.", field="sprint")
    change.watch(board.sprints.all())
    left = current_sprint(board)
    if left.state == Sprint.State.ACTIVE:
        record_results(change, left, timezone.localdate())
    elif not (left.goal or left.starts_on or left.ends_on):
        left.delete()
    members = MemberDirectory(board)
    moved = []
    movable = board.items.exclude(is_open=False, finished_in__isnull=False).select_related("holder")
    for item in movable.defer("title", "description"):
        placement = (item.in_sprint, item.holder_id)
        if keep_plan and item.in_sprint and item.is_open:
            imported = tracker_plan(item, board.sprint_names, members)
            if placement != (imported["in_sprint"], imported["holder_id"]):
                continue
        wanted = tracker_plan(item, {name}, members)
        if placement != (wanted["in_sprint"], wanted["holder_id"]):
            if wanted["in_sprint"]:
                join_sprint(item, wanted["holder_id"])
            else:
                leave_sprint(item, item.holder)
            moved.append(item)
    change.watch_items(moved, *PLACE_FIELDS)
    save_rows(moved, PLACE_FIELDS)
    board.sprint, board.sprint_renamed_from, board.offered_sprint = name, "", ""
    board.sprints.filter(name=name, from_import=True).delete()
    current_sprint(board)
    store_past_sprints(board)
