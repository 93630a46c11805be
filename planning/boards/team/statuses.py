"""Which of a tracker's statuses mean finished. The file's evidence decides, unless the owner corrects it."""

from collections.abc import Iterable

from django.db.models import Q

from planning.boards.models import Board
from planning.boards.writing.pieces import update_rows
from sprintboard.backlogs.meanings import State


def refresh_finished_statuses(board: Board) -> None:
    """Lists the statuses whose items are all finished, and any that the owner has said is finished."""
    pairs = set(board.items.exclude(status="").order_by().values_list("status", "is_open").distinct())
    all_finished = {status for status, _ in pairs if (status, True) not in pairs}
    corrected = {status for status, is_finished in board.status_corrections.items() if is_finished}
    board.finished_statuses = sorted(all_finished | corrected)


def set_finished_statuses(board: Board, statuses: Iterable[str]) -> None:
    """Only a status that joins or leaves the list is a correction. Reversing one leaves it to the file."""
    wanted = list(statuses)
    for status in set(wanted).symmetric_difference(board.finished_statuses):
        is_finished = status in wanted
        items = board.items.filter(status=status)
        if status in board.status_corrections:
            del board.status_corrections[status]
            update_rows(items, is_open=~Q(state=State.FINISHED))
            is_finished_in_file = items.exists() and not items.filter(is_open=True).exists()
            if is_finished_in_file == is_finished:
                continue
        board.status_corrections[status] = is_finished
        update_rows(items, is_open=not is_finished)
    board.finished_statuses = wanted
