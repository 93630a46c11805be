"""Stores an export as a board: a new one, or the workspace's board of that name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.utils import timezone

from planning.boards import history, room
from planning.boards.importing.merge import Merge
from planning.boards.importing.reading import ReadOptions, remember
from planning.boards.importing.report import MergeChoices, MergeReport
from planning.boards.importing.sprints import guess_sprint
from planning.boards.models import Board
from planning.boards.planning.cycles import cycles_of
from planning.boards.recording import Recorder
from planning.boards.removal import delete_items, delete_links
from planning.boards.sprints.past import store_past_sprints
from planning.boards.sprints.selectors import current_sprint
from planning.boards.team.guessing import guess_team
from planning.boards.team.statuses import refresh_finished_statuses
from planning.boards.writing.changing import new_board
from sprintboard.accounts import quotas
from sprintboard.accounts.models import Workspace
from sprintboard.backlogs.items import Backlog
from sprintboard.web.errors import Conflict

ResultT = TypeVar("ResultT")

OUTDATED_PREVIEW = (
    "The board has changed since the preview, so nothing was imported. Check the preview again."
)


@dataclass(frozen=True, slots=True)
class ImportResult:
    board: Board
    report: MergeReport

    def counts(self) -> dict[str, int]:
        return {"added": self.report.added, "updated": self.report.updated, "absent": self.report.absent}


def store_backlog(
    workspace: Workspace,
    name: str,
    backlog: Backlog,
    options: ReadOptions | None = None,
    choices: MergeChoices | None = None,
    *,
    expected_revision: int | None = None,
    author: User | None = None,
    last_writes: Callable[[ImportResult], object] = lambda result: None,
) -> ImportResult:
    """An import into a board that exists is one change to undo. `options` are remembered for the next."""
    choices = choices or MergeChoices()

    def merge_into(board: Board, change: Recorder) -> ImportResult:
        if expected_revision not in (None, board.revision):
            raise Conflict(OUTDATED_PREVIEW)
        merge = Merge(board, backlog, choices)
        save_merge(merge, backlog, choices)
        board.offered_sprint = merge.report.offered_sprint
        if options is not None:
            remember(board, backlog, options)
        change.summary = _summarise(merge.report, choices)
        return ImportResult(board, merge.report)

    return import_into(workspace, name, backlog, merge_into, author=author, last_writes=last_writes)


def import_into(
    workspace: Workspace,
    name: str,
    backlog: Backlog,
    write: Callable[[Board, Recorder], ResultT],
    *,
    author: User | None,
    last_writes: Callable[[ResultT], object] = lambda result: None,
) -> ResultT:
    """Has `write` change the workspace's board of this name, or else fill a new one, and gives its result."""
    result: ResultT

    def finish() -> None:
        last_writes(result)

    named = workspace.boards.filter(name=name)
    if not named.exists():
        room.require_room_for_board(workspace)
        board = _board_for(workspace, name, backlog)
        board.actor = author
        try:
            # The import that makes a board is not recorded: undoing it would leave an empty board.
            with new_board(board, finish):
                result = write(board, Recorder(board, ""))
            return result
        except IntegrityError:
            # Another import may have made the board meanwhile. Then this one is merged into it.
            if not named.exists():
                raise
    board = named.get()
    board.actor = author
    rows = len(backlog.items) + len(backlog.links) + board.items.count() + board.links.count()
    with history.record(board, rows=rows, last_writes=finish) as change:
        change.watch_everything()
        result = write(board, change)
    return result


def _board_for(workspace: Workspace, name: str, backlog: Backlog) -> Board:
    return Board(
        workspace=workspace,
        name=name,
        tracker=backlog.format,
        container=backlog.container,
        sprint=guess_sprint(backlog) or "Next sprint",
        imported=timezone.now(),
        mapping={},
    )


def save_merge(merge: Merge, backlog: Backlog, choices: MergeChoices) -> None:
    """Writes the items and links, and brings the board's own fields into line with them."""
    board = merge.board
    room.require_room_for_items(
        board.workspace, len(merge.added) - (len(merge.absent) if choices.remove_absent_items else 0)
    )
    quotas.LINKS.require_room(board.links.count(), merge.links.growth(choices.remove_absent_links))
    merge.save()
    if merge.changes_items:
        board.imported = timezone.now()
    if choices.remove_absent_items:
        delete_items(board, merge.absent)
    if choices.remove_absent_links:
        delete_links(board, list(merge.links.absent))

    # A file that is only a spreadsheet of a few columns does not say which tracker the board is from.
    if backlog.format != "spreadsheet":
        board.tracker, board.container = backlog.format, backlog.container
    board.project = backlog.project or board.project
    board.columns |= backlog.columns
    board.priority_names |= {str(urgency.value): name for urgency, name in backlog.priority_names.items()}
    refresh_finished_statuses(board)
    if _tracker_has_new_sprint_name(merge):
        board.sprint_renamed_from = ""
    current_sprint(board)
    store_past_sprints(board)
    if not board.team_is_set:
        guess_team(board)
    # Found now, so that the first page need not wait for them.
    cycles_of(board)


def _tracker_has_new_sprint_name(merge: Merge) -> bool:
    names = {name for item in merge.items.values() if item.is_open for name in item.sprints}
    return merge.board.sprint in names and merge.board.sprint_renamed_from not in names


def _summarise(report: MergeReport, choices: MergeChoices) -> str:
    removed = report.absent if choices.remove_absent_items else 0
    return f"An import: {report.added:,} added, {report.updated:,} updated and {removed:,} removed."
