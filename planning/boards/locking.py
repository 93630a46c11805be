"""Makes changes to a board's items, team and settings happen one at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from planning.boards.models import Board
from sprintboard.web.errors import Conflict, NotFound


@contextmanager
def lock_board(board: Board) -> Iterator[None]:
    """Locks and reloads the board, and runs the block in a transaction."""
    with transaction.atomic():
        try:
            board.refresh_from_db(from_queryset=Board.objects.select_for_update())
        except Board.DoesNotExist:
            raise NotFound("There is no such board.") from None
        yield


@contextmanager
def change_board(board: Board, expected_revision: int | None = None) -> Iterator[None]:
    """Runs the block with the board locked, and saves it with a new revision."""
    with lock_board(board):
        if expected_revision is not None and expected_revision != board.revision:
            raise Conflict("The board had changed, so that move was not made. This is where it stands now.")
        yield
        board.revision += 1
        board.playable = None
        board.save()
