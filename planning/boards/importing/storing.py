"""Stores an export as a board: a new one, or the workspace's board of that name."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from planning.boards import history
from planning.boards.importing.merge import Merge
from planning.boards.importing.reading import ReadOptions, remember
from planning.boards.importing.report import MergeChoices, MergeReport
from planning.boards.importing.sprints import guess_sprint
from planning.boards.models import Board
from planning.boards.planning.cycles import cycles_of
from planning.boards.removal import delete_items, delete_links
from planning.boards.sprints.past import store_past_sprints
from planning.boards.sprints.selectors import current_sprint
from planning.boards.team.guessing import guess_team
from planning.boards.team.statuses import refresh_finished_statuses
from sprintboard.accounts.models import Workspace
from sprintboard.backlogs.items import Backlog
from sprintboard.web.errors import Conflict

OUTDATED_PREVIEW = (
    "The board has changed since the preview, so nothing was imported. Check the preview again."
)


@dataclass(frozen=True, slots=True)
class ImportResult:
    board: Board
    report: MergeReport

    def counts(self) -> dict[str, int]:
        return {"added": self.report.added, "updated": self.report.updated, "absent": self.report.absent}


@transaction.atomic
def store_backlog(
    workspace: Workspace,
    name: str,
    backlog: Backlog,
    options: ReadOptions | None = None,
    choices: MergeChoices | None = None,
    *,
    expected_revision: int | None = None,
    author: User | None = None,
) -> ImportResult:
    """An import into a board that exists is one change to undo. `options` are remembered for the next."""
    choices = choices or MergeChoices()
    board, is_new = get_or_create_board(workspace, name, backlog)
    board.actor = author
    with history.record(board) as change:
        if expected_revision not in (None, board.revision):
            raise Conflict(OUTDATED_PREVIEW)
        watch_import(change, is_new=is_new)
        merge = Merge(board, backlog, choices)
        save_merge(merge, backlog, choices)
        board.offered_sprint = merge.report.offered_sprint
        if options is not None:
            remember(board, backlog, options)
        change.summary = _summarise(merge.report, choices)
    return ImportResult(board, merge.report)


def get_or_create_board(workspace: Workspace, name: str, backlog: Backlog) -> tuple[Board, bool]:
    defaults = {
        "tracker": backlog.format,
        "container": backlog.container,
        "sprint": guess_sprint(backlog) or "Next sprint",
        "imported": timezone.now(),
        "mapping": {},
    }
    return Board.objects.get_or_create(workspace=workspace, name=name, defaults=defaults)


def watch_import(change: history.Recorder, *, is_new: bool) -> None:
    """The import that makes a board loses nothing, and undoing it would leave an empty board."""
    change.is_undoable = not is_new
    if not is_new:
        change.watch_everything()


def save_merge(merge: Merge, backlog: Backlog, choices: MergeChoices) -> None:
    """Writes the items and links, and brings the board's own fields into line with them."""
    board = merge.board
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
