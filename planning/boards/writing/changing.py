"""Makes changes to a board happen one at a time, and whole or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from planning.boards.models import Board
from planning.boards.writing import journal, mutex
from planning.boards.writing.pieces import delete_rows, writes_in_pieces
from sprintboard.web.errors import Conflict, NotFound

# So many rows can be read and written in one short transaction.
FEW_ROWS = 30

LastWrites = Callable[[], object]
"""Writes that must be committed with a change, such as marking its import done. If it raises, neither is."""


def is_small(board: Board) -> bool:
    return not any(rows.order_by()[FEW_ROWS:].exists() for rows in (board.items, board.links, board.members))


@contextmanager
def lock_board(board: Board, wait: float = mutex.WAIT_SECONDS) -> Iterator[None]:
    """Reloads the board, and holds off other changes to it. The block may compute for as long as it needs.

    Do not count on a transaction, and do not call this inside one.
    """
    is_nested = mutex.is_mine(board.pk)
    with mutex.hold(board.pk, wait):
        try:
            board.refresh_from_db(from_queryset=Board.objects.select_for_update())
        except Board.DoesNotExist:
            raise NotFound("There is no such board.") from None
        if board.is_half_written and not is_nested:
            # Its writer would still hold the mutex, had it not been killed.
            journal.roll_back(board)
        yield


def require_revision(board: Board, expected_revision: int | None) -> None:
    if expected_revision is not None and expected_revision != board.revision:
        raise Conflict("The board had changed, so that move was not made. This is where it stands now.")


@contextmanager
def change_board(
    board: Board,
    expected_revision: int | None = None,
    *,
    rows: int | None = None,
    last_writes: LastWrites = lambda: None,
) -> Iterator[None]:
    """Runs the block with the board locked, and saves the board with a new revision.

    `rows` is about how many the block reads and writes. By default, that may be all of the board's.
    """

    def commit() -> None:
        board.revision += 1
        board.playable = None
        board.save()
        last_writes()

    with lock_board(board):
        require_revision(board, expected_revision)
        if not writes_in_pieces() or (is_small(board) if rows is None else rows <= FEW_ROWS):
            with transaction.atomic():
                yield
                commit()
            return
        try:
            with journal.journaled(board):
                yield
            with transaction.atomic():
                journal.complete(board)
                commit()
        except BaseException:
            journal.roll_back(board)
            raise
        journal.clear(board)


@contextmanager
def new_board(board: Board, last_writes: LastWrites = lambda: None) -> Iterator[None]:
    """Stores a board, hidden while the block fills it. Raises `IntegrityError` if its name is then taken."""
    with mutex.hold(board.pk):
        board.is_hidden = True
        board.save(force_insert=True)
        try:
            yield
            with transaction.atomic():
                board.is_hidden = False
                board.revision += 1
                board.save()
                last_writes()
        except BaseException:
            if connection.vendor == "sqlite":
                erase(board)
            raise


def erase(board: Board) -> None:
    """Deletes a hidden board's rows."""
    for rows in (board.items, board.links, board.members, board.changes, board.journal):
        delete_rows(rows.all())
    delete_rows(board.change_parts.all(), size=1)
    Board.with_hidden.filter(pk=board.pk).delete()
