"""Deletes boards, and clears up after processes that were killed while they wrote to one."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from planning.boards.models import Board, JournalEntry, Upload
from planning.boards.writing import journal, mutex
from planning.boards.writing.changing import erase, is_small, lock_board


def delete_board(board: Board) -> None:
    """It is gone at once, and its name is free. A worker removes a large one's rows."""
    with lock_board(board):
        with transaction.atomic():
            Board.objects.filter(pk=board.pk).update(is_hidden=True)
            Upload.objects.filter(board=board).delete()
        if is_small(board):
            erase(board)


def boards_to_tidy() -> QuerySet[Board]:
    """Those that are hidden, are half written or have a journal, and that nobody is working on."""
    has_journal = Exists(JournalEntry.objects.filter(board=OuterRef("pk")))
    boards = Board.with_hidden.alias(parity=F("large_writes") % 2).order_by()
    untidy = boards.filter(Q(is_hidden=True) | Q(parity=1) | has_journal).values_list("pk", flat=True)
    return Board.with_hidden.filter(pk__in=[board_id for board_id in untidy if mutex.is_free(board_id)])


def tidy(board: Board) -> None:
    with suppress(mutex.BoardBusy, Board.DoesNotExist), mutex.hold(board.pk, wait=0):
        if Board.with_hidden.select_for_update().filter(pk=board.pk, is_hidden=True).exists():
            erase(board)
        else:
            journal.roll_back(board)
            journal.clear(board)
