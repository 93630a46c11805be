"""Finds each open item's likely duplicates in a background job, and reads them back."""

import logging
from itertools import chain, islice
from typing import Literal, NamedTuple

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import F, Q, QuerySet

from issues.trackers.models import DismissedPair, DuplicateSearch, Lookalikes, SuggestedPair
from planning.boards.models import Board, Item
from sprintboard.backlogs.likeness import CUT_OFF, rank_originals
from sprintboard.backlogs.similarity import Report
from sprintboard.web.jobs import Lease, not_leased

logger = logging.getLogger(__name__)

ITEMS_PER_WRITE = 500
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
    return DuplicateSearch.objects.filter(not_leased(), is_out_of_date).select_related("board")


def run_search(search: DuplicateSearch) -> None:
    lease = Lease.claim(search, periods=LEASE_PERIODS)
    if lease is None:
        return
    failure = ""
    try:
        _store_similar_items(search.board, lease)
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
        with transaction.atomic():
            if not lease.renew(periods=LEASE_PERIODS):
                return
            _replace_suggestions(found_by_item)


def _replace_suggestions(found_by_item: dict[int, list[tuple[int, float]]]) -> None:
    Lookalikes.objects.bulk_create(
        [Lookalikes(item_id=item_id, found=found) for item_id, found in found_by_item.items()],
        update_conflicts=True,
        update_fields=["found"],
        unique_fields=["item"],
    )
    SuggestedPair.objects.filter(item__in=list(found_by_item)).delete()
    SuggestedPair.objects.bulk_create(
        SuggestedPair(item_id=item_id, original_id=original_id, likeness=likeness, rank=rank)
        for item_id, found in found_by_item.items()
        for rank, (original_id, likeness) in enumerate(found)
        if likeness >= LOWEST_CUT_OFF
    )
