"""Moves a board to another workspace."""

from django.db import transaction
from django.db.models import Q

from planning.boards import room
from planning.boards.models import Board, Upload
from planning.boards.writing.changing import lock_board
from sprintboard.accounts.models import Workspace
from sprintboard.accounts.workspaces import lock_workspace
from sprintboard.web.errors import Conflict, NotFound


def move_board(board: Board, destination: Workspace) -> None:
    """Its history and imports go with it. The plan is untouched, so its revision stays."""
    source = board.workspace
    if destination != source:
        with lock_board(board), transaction.atomic():
            _move(board, source, destination)


def _move(board: Board, source: Workspace, destination: Workspace) -> None:
    lock_workspace(destination)
    if destination.boards.filter(name=board.name).exists():
        raise Conflict(f"'{destination.name}' already has a board called '{board.name}'.")
    room.require_room_for_board(destination)
    room.require_room_for_items(destination, board.items.count())
    uploads = source.uploads.filter(Q(board=board) | Q(board=None, board_name=board.name))
    if uploads.filter(state=Upload.State.QUEUED).exists():
        raise Conflict("An import into this board is under way. Move the board when that has ended.")
    if not source.boards.filter(pk=board.pk).update(workspace=destination):
        raise NotFound("There is no such board.")
    uploads.update(workspace=destination)
    board.workspace, board.role = destination, destination.role
