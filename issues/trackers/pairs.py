"""The queue of a board's likeliest duplicate pairs, and what can be said of a pair."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from issues.lanes import PostedDecision
from issues.trackers.decisions import check_batch_size, decide_many, require_items
from issues.trackers.filters import PairFilters
from issues.trackers.models import DismissedPair, SuggestedPair, Triage
from planning.boards import history
from planning.boards.models import Board
from planning.boards.removal import name_some
from planning.boards.selectors import search_items
from planning.boards.writing.changing import lock_board
from planning.boards.writing.pieces import delete_keys, insert_rows
from sprintboard.errors import InvalidInput

Verdict = Literal["duplicate", "reversed", "dismiss", "restore"]
"""`reversed` makes the earlier item the duplicate. `restore` takes a dismissal back."""


class PairKeys(NamedTuple):
    key: str
    original_key: str


def queued_pairs(board: Board, filters: PairFilters) -> QuerySet[SuggestedPair]:
    """Likeliest first. An item in the inbox is queued once, with its best original that is not dismissed."""
    pairs = SuggestedPair.objects.filter(item__board=board, item__is_open=True, item__triage=None)
    # The join leaves out an original that has been removed since the search.
    pairs = pairs.filter(original__board=board)
    if filters.original:
        pairs = pairs.filter(original__is_open=filters.original == "open")
    if filters.q:
        matching = search_items(board.items.all(), filters.q).values("pk")
        pairs = pairs.filter(Q(item__in=matching) | Q(original__in=matching))
    pairs = pairs.order_by("-likeness", "item__position", "rank")

    as_suggested = Q(item=OuterRef("item"), original=OuterRef("original"))
    turned_round = Q(item=OuterRef("original"), original=OuterRef("item"))
    is_dismissed = Exists(DismissedPair.objects.filter(as_suggested | turned_round))
    if filters.dismissed:
        return pairs.filter(is_dismissed)
    is_reversed = Exists(Triage.objects.filter(turned_round))
    unanswered = pairs.filter(~is_dismissed, ~is_reversed, likeness__gte=filters.cut_off)
    return unanswered.alias(place=Window(RowNumber(), partition_by="item", order_by="rank")).filter(place=1)


def judge_pairs(board: Board, verdict: Verdict, pairs: Sequence[PairKeys]) -> str:
    """Gives all the pairs one verdict, as one change to undo. Says what was done."""
    check_batch_size(pairs, "pairs")
    if verdict in ("dismiss", "restore"):
        return _set_dismissed(board, pairs, dismissed=verdict == "dismiss")
    if verdict == "reversed":
        pairs = [PairKeys(original_key, key) for key, original_key in pairs]
    return decide_many(board, [PostedDecision(key, "duplicate", original) for key, original in pairs]).summary


def _set_dismissed(board: Board, pairs: Sequence[PairKeys], *, dismissed: bool) -> str:
    """Two items are the same pair whichever is named first."""
    with lock_board(board):
        items = require_items(board, [pair.key for pair in pairs])
        originals = require_items(board, [pair.original_key for pair in pairs], "duplicate_of")
        chosen = {
            frozenset((item.pk, original.pk)): DismissedPair(item=item, original=original)
            for item, original in zip(items, originals, strict=True)
        }
        if any(len(ids) == 1 for ids in chosen):
            raise InvalidInput("A pair is two different items.", field="duplicate_of")

        dismissals = DismissedPair.objects.filter(Q(item__in=items) | Q(original__in=items))
        stored = {frozenset((row.item_id, row.original_id)): row.pk for row in dismissals}
        names = name_some([f"{row.item.key} / {row.original.key}" for row in chosen.values()])
        summary = f"{'Not duplicates' if dismissed else 'Back in the queue'}: {names}."
        with history.record(board, summary, rows=len(chosen) + len(stored)) as change:
            change.watch(dismissals)
            if dismissed:
                insert_rows(row for ids, row in chosen.items() if ids not in stored)
            else:
                delete_keys(DismissedPair, [stored[ids] for ids in chosen if ids in stored])
    return summary
