"""A board's dependency cycles. Finding them means reading every link, so the answer is kept."""

import json
from collections import defaultdict

from planning.boards.models import Board, CycleCache
from sprintboard.domain.dependencies import find_cycles


def cycles_of(board: Board) -> list[tuple[str, ...]]:
    """The groups of unfinished stories that wait for each other, by their handles."""
    # Only an import or a removal changes links. Finishing or reopening a story calls `forget_cycles`.
    stamp = json.dumps([board.imported.timestamp(), board.finished_statuses, board.status_corrections])
    cached = CycleCache.objects.filter(board=board, stamp=stamp).first()
    if cached is not None:
        return [tuple(cycle) for cycle in cached.cycles]
    cycles = _find_cycles(board)
    CycleCache.objects.update_or_create(board=board, defaults={"stamp": stamp, "cycles": cycles})
    return cycles


def forget_cycles(board: Board) -> None:
    CycleCache.objects.filter(board=board).delete()


def _find_cycles(board: Board) -> list[tuple[str, ...]]:
    handles = dict(board.stories.order_by().values_list("key", "handle"))
    needs = defaultdict(list)
    for blocked, blocker in board.links.values_list("blocked", "blocker"):
        if blocked in handles and blocker in handles:
            needs[handles[blocked]].append(handles[blocker])
    return find_cycles(needs)
