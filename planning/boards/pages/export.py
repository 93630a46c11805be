"""The export of a board's plan: what its page shows, and the download."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, StreamingHttpResponse

from planning.boards.access import board_for
from planning.boards.models import Board
from planning.boards.planning.export import PlanExport, read_sprint_id
from sprintboard.backlogs.exporting.changes import field_changes

MAX_CHANGES_SHOWN = 200


def export_context(board: Board) -> dict[str, Any]:
    """The context of `boards/export.html`."""
    export = PlanExport(board)
    changes = field_changes(export.changes)
    return {
        "export": export,
        "changes": changes[:MAX_CHANGES_SHOWN],
        "more_changes": max(0, len(changes) - MAX_CHANGES_SHOWN),
    }


def download(request: HttpRequest, board_id: UUID) -> StreamingHttpResponse:
    board = board_for(request, board_id)
    return PlanExport(board, read_sprint_id(request.GET)).download()
