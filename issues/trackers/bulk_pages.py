"""The pages on which many things are decided at once: the queue of pairs, and the list of items."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, get_args
from urllib.parse import parse_qsl, urlencode
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from issues.lanes import LANE_TITLES, PostedDecision
from issues.trackers import duplicates
from issues.trackers.board import CHOICES
from issues.trackers.decisions import decide_many
from issues.trackers.filters import Filters, ItemFilters, PairFilters, matching_item_ids
from issues.trackers.pairs import PairKeys, Verdict, judge_pairs, queued_pairs
from planning.boards import history
from planning.boards.access import board_for
from planning.boards.models import Board, Item
from planning.boards.selectors import with_description_preview
from sprintboard.backlogs.likeness import CUT_OFF
from sprintboard.episodes.pages.forms import expected_step
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Conflict

FiltersT = TypeVar("FiltersT", bound=Filters)

PAIRS_PER_PAGE = 25
ITEMS_PER_PAGE = 100
OFFERED_CUT_OFFS = (0.9, 0.8, CUT_OFF, 0.6, 0.5, 0.4, 0.3, duplicates.LOWEST_CUT_OFF)
_ASSETS = {"script": "sprintboard/tracker.js", "stylesheet": "sprintboard/tracker.css"}


@never_cache
def pairs_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    if request.method == "POST" and _try_change(request, board, _judge_ticked_pairs):
        return redirect(request.get_full_path())
    filters = _read_filters(request, PairFilters)
    page = Paginator(queued_pairs(board, filters), PAIRS_PER_PAGE).get_page(request.GET.get("page"))
    items = _load_items([item_id for pair in page for item_id in (pair.item_id, pair.original_id)])
    rows = [
        {
            "item": items[pair.item_id],
            "original": items[pair.original_id],
            "likeness": pair.likeness,
            "original_is_a_duplicate": _was_closed_as_duplicate(items[pair.original_id]),
            "value": urlencode({"key": items[pair.item_id].key, "original": items[pair.original_id].key}),
        }
        for pair in page
    ]
    context = {
        "rows": rows,
        "page": page,
        "filters": filters,
        "cut_offs": sorted({*OFFERED_CUT_OFFS, filters.cut_off}, reverse=True),
        "lower_cut_off": _lower_cut_off(board, filters, queue_is_empty=not rows),
        "search_status": duplicates.request_search(board),
    }
    return render(request, "tracker/pairs.html", _shared_context(request, board) | context)


@never_cache
def items_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    if request.method == "POST" and _try_change(request, board, _decide_ticked_items):
        return redirect(request.get_full_path())
    filters = _read_filters(request, ItemFilters)
    page = Paginator(matching_item_ids(board, filters), ITEMS_PER_PAGE).get_page(request.GET.get("page"))
    items = Item.objects.select_related("triage__original").defer(
        "description", "triage__original__description"
    )
    items_by_id = items.in_bulk(list(page))
    context = {
        "items": [items_by_id[item_id] for item_id in page if item_id in items_by_id],
        "page": page,
        "filters": filters,
        "lane_titles": LANE_TITLES,
        "choices": [choice for choice in CHOICES if choice.outcome != filters.outcome],
    }
    return render(request, "tracker/list.html", _shared_context(request, board) | context)


def _lower_cut_off(board: Board, filters: PairFilters, *, queue_is_empty: bool) -> float | None:
    """The next step down. From an empty queue, the first step that has a pair."""
    steps = [cut_off for cut_off in OFFERED_CUT_OFFS if cut_off < filters.cut_off]
    if queue_is_empty and steps:
        likeliest = queued_pairs(board, filters.model_copy(update={"cut_off": steps[-1]})).first()
        steps = [cut_off for cut_off in steps if likeliest and cut_off <= likeliest.likeness]
    return steps[0] if steps else None


def _shared_context(request: HttpRequest, board: Board) -> dict[str, Any]:
    # After a refusal, what was ticked stays ticked.
    ticked = request.POST.getlist("ticked")
    return _ASSETS | {"board": board, "ticked": ticked, "last_change": history.next_to_undo(board)}


def _load_items(ids: Sequence[int]) -> dict[int, Item]:
    return {item.pk: item for item in with_description_preview(Item.objects.filter(pk__in=ids))}


def _was_closed_as_duplicate(item: Item) -> bool:
    return not item.is_open and "duplicate" in item.resolution.lower()


def _read_filters(request: HttpRequest, filters_type: type[FiltersT]) -> FiltersT:
    try:
        return filters_type.from_query(request.GET)
    except InvalidInput as error:
        messages.error(request, f"The filters were not applied. {error}")
        return filters_type()


def _try_change(request: HttpRequest, board: Board, change: Callable[[HttpRequest, Board], str]) -> bool:
    """Makes the change, or the undo, that the form asks for. Shows what it did, or why it was refused."""
    try:
        if "undo" in request.POST:
            summary = history.undo(board, expected_revision=expected_step(request.POST))
        else:
            summary = change(request, board)
    except (InvalidInput, Conflict) as error:
        messages.error(request, str(error))
        return False
    messages.success(request, summary)
    return True


def _judge_ticked_pairs(request: HttpRequest, board: Board) -> str:
    """A button's value is a verdict. One that belongs to a single pair adds a space and the pair."""
    word, _, own_pair = request.POST.get("verdict", "").partition(" ")
    verdicts: dict[str, Verdict] = {verdict: verdict for verdict in get_args(Verdict)}
    if word not in verdicts:
        raise InvalidInput("The form did not say what to do with the pairs.")
    values = [own_pair] if own_pair else request.POST.getlist("ticked")
    fields = [dict(parse_qsl(value)) for value in values]
    pairs = [PairKeys(pair.get("key", ""), pair.get("original", "")) for pair in fields]
    return judge_pairs(board, verdicts[word], pairs)


def _decide_ticked_items(request: HttpRequest, board: Board) -> str:
    outcome = request.POST.get("outcome", "")
    original_key = request.POST.get("duplicate_of") if outcome == "duplicate" else None
    posted = [PostedDecision(key, outcome, original_key) for key in request.POST.getlist("ticked")]
    return decide_many(board, posted).summary
