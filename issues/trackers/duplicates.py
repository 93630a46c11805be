"""Finds each open item's likely duplicates in a background job, and reads them back."""

import logging
from copy import copy
from itertools import chain, islice
from typing import Literal, NamedTuple

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import F, Q, QuerySet

from issues.trackers.models import DismissedPair, DuplicateSearch, Lookalikes, SuggestedPair
from planning.boards.models import Board, Item
from planning.boards.writing.changing import lock_board
from planning.boards.writing.mutex import BoardBusy
from planning.boards.writing.pieces import in_pieces, insert_rows, upsert_rows
from sprintboard.backlogs.likeness import CUT_OFF, rank_originals
from sprintboard.backlogs.similarity import Report
from sprintboard.web.errors import NotFound
from sprintboard.web.jobs import Lease, not_leased

logger = logging.getLogger(__name__)

ITEMS_PER_WRITE = 500
ITEMS_PER_TRANSACTION = 15
# The queue's cut-off can be lowered this far.
LOWEST_CUT_OFF = 0.2
# Reading a large tracker's words is one long step, during which the lease cannot be renewed.
LEASE_PERIODS = 6

SearchStatus = Literal["waiting", "searching", "done", "failed"]


class SimilarItem(NamedTuple):
    item: Item
    likeness: float
    is_dismissed: bool

    @property
    def is_likely(self) -> bool:
        return self.likeness >= CUT_OFF and not self.is_dismissed


def request_search(board: Board) -> SearchStatus:
    """Has the board searched, unless it already is, and says how far that has got.

    Only boards that someone grooms are searched, so the first request is what starts it.
    """
    search, _ = DuplicateSearch.objects.get_or_create(board=board)
    if search.covers == board.imported:
        if search.error:
            return "failed"
        if not board.items.filter(is_open=True, lookalikes=None).exists():
            return "done"
        # An item that is removed and brought back by an undo has lost its suggestions.
        DuplicateSearch.objects.filter(board=board).update(covers=None)
    return "searching" if search.is_leased else "waiting"


def similar_items(item: Item) -> list[SimilarItem]:
    """The earlier items that the last search found, best first."""
    found = Lookalikes.objects.filter(item=item).values_list("found", flat=True).first() or []
    items_by_id = Item.objects.in_bulk([item_id for item_id, _ in found])
    dismissals = DismissedPair.objects.filter(Q(item=item) | Q(original=item))
    dismissed_ids = set(chain.from_iterable(dismissals.values_list("item", "original")))
    # An item may have been removed since the search.
    return [
        SimilarItem(items_by_id[item_id], likeness, item_id in dismissed_ids)
        for item_id, likeness in found
        if item_id in items_by_id
    ]


def due_searches() -> QuerySet[DuplicateSearch]:
    # Undoing an import puts the board's time back.
    is_out_of_date = Q(covers=None) | ~Q(covers=F("board__imported"))
    return DuplicateSearch.objects.filter(
        not_leased(), is_out_of_date, board__is_hidden=False
    ).select_related("board")


def run_search(search: DuplicateSearch) -> None:
    lease = Lease.claim(search, periods=LEASE_PERIODS)
    if lease is None:
        return
    failure = ""
    try:
        _store_similar_items(search.board, lease)
    except (BoardBusy, NotFound):
        # The board is in the middle of a long change, or is gone. If it is still due, it is searched again.
        lease.release()
        return
    except DatabaseError:
        # The database may come back. The lease then lapses, and the search is claimed again.
        raise
    except Exception as error:
        # Stored, so that the page says that the search failed, and not that nothing is alike.
        logger.exception("The search for duplicates in board %s failed.", search.pk)
        failure = f"{type(error).__name__}: {error}"
    lease.release(covers=search.board.imported, error=failure)


def _store_similar_items(board: Board, lease: Lease) -> None:
    """Stops early if the lease is lost, since another worker is then doing the same."""
    # A later import may have brought in older items.
    oldest_first = board.items.order_by(F("created").asc(nulls_last=True), "position")
    with lock_board(board):
        items = list(oldest_first.values("id", "is_open", "title", "description", "created", "finished"))
    reports = [
        Report(
            item["title"], item["description"], item["created"], None if item["is_open"] else item["finished"]
        )
        for item in items
    ]
    open_positions = [position for position, item in enumerate(items) if item["is_open"]]
    results = zip(open_positions, rank_originals(reports, open_positions), strict=True)
    while batch := list(islice(results, ITEMS_PER_WRITE)):
        found_by_item = {
            items[position]["id"]: [(items[earlier]["id"], likeness) for earlier, likeness in matches]
            for position, matches in batch
        }
        # The lock keeps these rows from hanging on the items of an import that is then taken back.
        with lock_board(copy(board)):
            if not lease.renew(periods=LEASE_PERIODS):
                return
            _replace_suggestions(found_by_item)


def _replace_suggestions(found_by_item: dict[int, list[tuple[int, float]]]) -> None:
    """Each item's suggestions are replaced in one transaction."""
    still_there = Item.objects.filter(pk__in=list(found_by_item)).order_by().values_list("pk", flat=True)
    for item_ids in in_pieces(list(still_there), ITEMS_PER_TRANSACTION):
        lookalikes = [Lookalikes(item_id=item_id, found=found_by_item[item_id]) for item_id in item_ids]
        pairs = [
            SuggestedPair(item_id=item_id, original_id=original_id, likeness=likeness, rank=rank)
            for item_id in item_ids
            for rank, (original_id, likeness) in enumerate(found_by_item[item_id])
            if likeness >= LOWEST_CUT_OFF
        ]
        earlier_pairs = SuggestedPair.objects.filter(item__in=item_ids)
        with transaction.atomic():
            upsert_rows(lookalikes, ["found"], unique=["item"])
            earlier_pairs.delete()
            insert_rows(pairs)
