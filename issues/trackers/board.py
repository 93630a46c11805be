"""A real tracker's lanes."""

from urllib.parse import urlencode

from django.db.models import Count
from django.urls import reverse

from issues.lanes import CLOSE, KEEP, LANE_TITLES, NEED_INFO, PRIORITY_CHOICES, Card, Lane
from issues.trackers.decisions import items_with_outcome
from issues.trackers.models import Triage
from planning.boards.models import Board
from planning.boards.selectors import search_items
from sprintboard.domain.triage import INBOX

CARDS_PER_LANE = 20
CHOICES = (*PRIORITY_CHOICES, KEEP, CLOSE, NEED_INFO)

_DROP_OUTCOMES = (INBOX, *(choice.outcome for choice in CHOICES))
# The duplicates' lane is the only one that refuses a drop.
_DROP_REFUSAL = "Open the card, and name its original."


def count_outcomes(board: Board) -> dict[str, int]:
    return dict(Triage.objects.filter(item__board=board).values_list("outcome").annotate(Count("pk")))


def first_in_inbox(board: Board, query: str) -> str | None:
    return search_items(items_with_outcome(board, INBOX), query).values_list("key", flat=True).first()


def build_lanes(board: Board, query: str, counts: dict[str, int], current_key: str | None) -> list[Lane]:
    """The first cards of each lane that match `query`. `counts` is from `count_outcomes`."""
    lanes = []
    for outcome in LANE_TITLES:
        items = search_items(items_with_outcome(board, outcome), query)
        # Counting items is slow on a large board, so the counts of decisions serve where they can.
        count = counts.get(outcome, 0)
        if outcome == INBOX or (query and count):
            count = items.count()
        rows = items.values_list("key", "title", "triage__original__key")[:CARDS_PER_LANE] if count else ()
        cards = [
            Card(
                key=key,
                label=key,
                title=title,
                original_label=original_key or "",
                is_current=key == current_key,
                url=item_url(key, query),
                drop_outcomes=[other for other in _DROP_OUTCOMES if other != outcome],
            )
            for key, title, original_key in rows
        ]
        list_url = reverse("tracker-list", args=[board.pk], query={"outcome": outcome, "q": query})
        lanes.append(Lane(outcome, cards, count, _DROP_REFUSAL, list_url))
    return lanes


def item_url(key: str, query: str) -> str:
    """Opens an item on the same page, and keeps the search."""
    return "?" + urlencode({"q": query, "item": key} if query else {"item": key})
