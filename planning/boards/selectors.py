"""Finds a board's items."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.db.models.functions import Left

from planning.boards.batching import in_batches
from planning.boards.models import DESCRIPTION_PREVIEW_LENGTH, Board, Item
from sprintboard.domain.work import fold_key

MAX_SEARCH_WORDS = 10


def search_items(items: QuerySet[Item], query: str) -> QuerySet[Item]:
    """The items for which every word of the query is in the title, or is the key."""
    for word in query.split()[:MAX_SEARCH_WORDS]:
        items = items.filter(Q(title__icontains=word) | Q(key__iexact=word.removeprefix("#")))
    return items


def with_description_preview(items: QuerySet[Item]) -> list[Item]:
    """Loads only as much of each description as `Item.description_preview` needs."""
    # One character more tells whether the description goes on.
    start = Left("description", DESCRIPTION_PREVIEW_LENGTH + 1)
    return list(items.defer("description").annotate(description_start=start))  # type: ignore[no-redef]


def find_items(board: Board, keys: Sequence[str]) -> list[Item]:
    """The items with these keys, as the tracker writes them. Unknown keys are skipped."""
    return _items_where_in(board, "key", keys)


def find_stories(board: Board, handles: Sequence[str]) -> list[Item]:
    """The stories with these handles, in any spelling that a command accepts. Unknown ones are skipped."""
    items = _items_where_in(board, "folded", [fold_key(handle) for handle in handles])
    # Filtered in Python, or SQLite would walk the index of open items rather than look each one up.
    return [item for item in items if item.is_story]


def _items_where_in(board: Board, field: str, values: Sequence[str]) -> list[Item]:
    found = []
    for batch in in_batches(values):
        found += with_description_preview(board.items.filter(**{f"{field}__in": batch}).order_by())
    return found
