"""A board's dependency cycles. Finding them means reading every link, so the answer is kept."""

import json
from collections import defaultdict
from collections.abc import Sequence

from planning.boards.models import Board, CycleCache, Item
from planning.boards.writing.pieces import upsert_rows
from sprintboard.domain.dependencies import find_cycles


def cycles_of(board: Board) -> list[tuple[str, ...]]:
    """The groups of unfinished stories that wait for each other, by their handles."""
    # Only an import or a removal changes links. Finishing or reopening a story calls `forget_cycles`.
    stamp = json.dumps([board.imported.timestamp(), board.finished_statuses, board.status_corrections])
    cached = CycleCache.objects.filter(board=board, stamp=stamp).first()
    if cached is not None:
        return [tuple(cycle) for cycle in cached.cycles]
    cycles = _find_cycles(board)
    # If the board has changed meanwhile, these may be out of date, or from half of the change.
    if Board.with_hidden.filter(
        pk=board.pk, revision=board.revision, large_writes=board.large_writes
    ).exists():
        upsert_rows(
            [CycleCache(board=board, stamp=stamp, cycles=cycles)], ["stamp", "cycles"], unique=["board"]
        )
    return cycles


def forget_cycles(board: Board) -> None:
    CycleCache.objects.filter(board=board).delete()


def forget_cycles_through(board: Board, finished: Sequence[Item]) -> None:
    """Finishing stories can only break the cycles that they are in."""
    handles = {item.handle for item in finished}
    stored = CycleCache.objects.filter(board=board).values_list("cycles", flat=True).first() or []
    if not all(map(handles.isdisjoint, stored)):
        forget_cycles(board)


def _find_cycles(board: Board) -> list[tuple[str, ...]]:
    handles = dict(board.stories.order_by().values_list("key", "handle"))
    needs = defaultdict(list)
    for blocked, blocker in board.links.values_list("blocked", "blocker"):
        if blocked in handles and blocker in handles:
            needs[handles[blocked]].append(handles[blocker])
    return find_cycles(needs)
