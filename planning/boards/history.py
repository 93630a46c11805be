"""A board's history, in which every change can be undone and redone.

A change stores the rows that it altered, as they were. Undo swaps those with the rows as they are, so the
change then holds what redo needs. That is exact only while nothing later has altered the same rows, so a
change is undone out of turn only if it and all that came after it altered different items, and nothing else.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q, QuerySet
from django.utils import timezone

from planning.boards.batching import in_batches
from planning.boards.models import Board, Change, ChangePart, Item
from planning.boards.recording import Recorder, Rows, swap_rows
from planning.boards.writing.changing import LastWrites, change_board, lock_board, require_revision
from planning.boards.writing.pieces import delete_keys, delete_rows, insert_rows, update_rows
from sprintboard.errors import shorten
from sprintboard.web.errors import Conflict

UNDO_DEPTH = 1_000
# A change to more items than this counts as one to the whole board.
MAX_ITEM_IDS = 200
MAX_SUMMARY_QUOTED = 200
ROWS_PER_PART = 100


@contextmanager
def record(
    board: Board,
    summary: str = "",
    expected_revision: int | None = None,
    *,
    rows: int | None = None,
    last_writes: LastWrites = lambda: None,
) -> Iterator[Recorder]:
    """Runs the block under `change_board`, as one change to undo. The board's own fields are watched."""
    with lock_board(board):
        with change_board(board, expected_revision, rows=rows, last_writes=last_writes):
            recorder = Recorder(board, summary)
            yield recorder
            if altered := recorder.altered_rows():
                update_rows(board.changes.filter(can_redo=True), can_redo=False, rows={})
                change = Change(
                    board=board,
                    summary=recorder.summary,
                    item_ids=_only_items(altered),
                    revision=board.revision + 1,
                    made=timezone.now(),
                    author=board.actor,
                    author_name=_actors_name(board),
                )
                _save_with_rows(change, altered)
        _trim(board)


def latest_change(board: Board) -> Change | None:
    """The one that was last made, undone or redone."""
    return board.changes.defer("rows").order_by("-revision", "-id").first()


def next_to_undo(board: Board) -> Change | None:
    """The actor's latest change. One that names no author is anyone's."""
    own = Q(author=board.actor) | Q(author_name="") if board.actor else Q()
    return board.changes.filter(own, undone=False).defer("rows").first()


def next_to_redo(board: Board) -> Change | None:
    own = Q(undone_by=board.actor) | Q(undone_by_name="") if board.actor else Q()
    return board.changes.filter(own, can_redo=True).defer("rows").order_by("-revision", "id").first()


def undo(board: Board, *, change_id: int | None = None, expected_revision: int | None = None) -> str:
    """Takes back the actor's latest change. A teammate's must be named, by `change_id`."""
    with lock_board(board):
        require_revision(board, expected_revision)
        standing = board.changes.filter(undone=False)
        change = next_to_undo(board) if change_id is None else standing.filter(pk=change_id).first()
        if change is None:
            if change_id is not None:
                raise Conflict("That change is already undone, or is no longer in the history.")
            raise Conflict(f"There is nothing{' of yours' if standing.exists() else ''} to undo.")
        if later := _first_overlap(standing.filter(pk__gt=change.pk), change.item_ids):
            raise Conflict(f"That cannot be undone while this later change stands. {describe(later)}")
        change.undone_by, change.undone_by_name = board.actor, _actors_name(board)
        _swap(board, change)
    return f"Undid: {change.summary}"


def redo(board: Board, *, expected_revision: int | None = None) -> str:
    """Makes again the change that the actor last undid."""
    with lock_board(board):
        require_revision(board, expected_revision)
        change = next_to_redo(board)
        if change is None:
            raise Conflict("There is nothing to redo.")
        undone_since = board.changes.filter(can_redo=True, revision__gt=change.revision)
        if other := _first_overlap(undone_since, change.item_ids):
            raise Conflict(f"That cannot be redone until this is. {describe(other)}")
        change.undone_by, change.undone_by_name = None, ""
        _swap(board, change)
    return f"Redid: {change.summary}"


def require_unchanged(board: Board, items: Sequence[Item], seen_revision: int) -> None:
    """Refuses a move from a page that is out of date about these items. Other items may have changed."""
    # A change that can no longer be redone has lost its rows.
    to_items = Q(rows__has_key=Item._meta.label_lower) | Q(undone=True)
    since = board.changes.filter(to_items, revision__gt=seen_revision)
    if items and (change := _first_overlap(since, [item.pk for item in items])):
        raise Conflict(f"The board had changed, so that move was not made. {describe(change)}")


def changes_to(item: Item) -> list[Change]:
    """Newest first. Changes to the whole board, such as imports, are left out."""
    changes = item.board.changes.filter(item_ids__isnull=False).defer("rows")
    return [change for change in changes if item.pk in (change.item_ids or ())]


def describe(change: Change) -> str:
    summary = shorten(change.summary, MAX_SUMMARY_QUOTED)
    if change.undone:
        return f"{change.undone_by_name or 'Someone'} undid: {summary}"
    return f"{change.author_name}: {summary}" if change.author_name else summary


def _first_overlap(changes: QuerySet[Change], item_ids: Sequence[int] | None) -> Change | None:
    """The newest of these that may bear on the items. None for `item_ids` means the whole board."""
    for change in changes.defer("rows"):
        if item_ids is None or change.item_ids is None or set(item_ids).intersection(change.item_ids):
            return change
    return None


def _only_items(rows: dict[str, Rows]) -> list[int] | None:
    items = rows.get(Item._meta.label_lower, {})
    return [int(key) for key in items] if len(rows) == 1 and 0 < len(items) <= MAX_ITEM_IDS else None


def _actors_name(board: Board) -> str:
    return board.actor.get_username() if board.actor else ""


def _swap(board: Board, change: Change) -> None:
    stored = _rows_of(change)
    with change_board(board, rows=_count(stored)):
        replaced = swap_rows(board, stored)
        change.undone = change.can_redo = not change.undone
        change.revision = board.revision + 1
        delete_rows(change.parts.all(), size=1)
        _save_with_rows(change, replaced)


def _count(rows: dict[str, Rows]) -> int:
    return sum(map(len, rows.values()))


def _rows_of(change: Change) -> dict[str, Rows]:
    rows: dict[str, Rows] = change.rows
    for label, some_rows in change.parts.values_list("label", "rows"):
        rows[label] |= some_rows
    return rows


def _save_with_rows(change: Change, rows: dict[str, Rows]) -> None:
    is_large = _count(rows) > ROWS_PER_PART
    change.rows = {label: {} for label in rows} if is_large else rows
    change.save()
    if is_large:
        parts = (
            ChangePart(board_id=change.board_id, change=change, label=label, rows=dict(batch))
            for label in rows
            for batch in in_batches(list(rows[label].items()), ROWS_PER_PART)
        )
        insert_rows(parts, size=1)


def _trim(board: Board) -> None:
    """Drops the oldest changes, and the parts that no change needs."""
    delete_keys(Change, list(board.changes.values_list("pk", flat=True)[UNDO_DEPTH:]))
    in_use = board.changes.filter(Q(undone=False) | Q(can_redo=True))
    delete_rows(board.change_parts.exclude(change__in=in_use), size=1)
