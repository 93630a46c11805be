"""The pages on which a real tracker is groomed."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from issues.lanes import LANE_TITLES, read_posted_decision
from issues.trackers import decisions, duplicates
from issues.trackers.board import CHOICES, build_lanes, count_outcomes, first_in_inbox
from issues.trackers.next_release import send_to_backlog
from planning.boards.access import board_for
from planning.boards.models import Board, Item
from planning.boards.pages.cards import facts_of
from planning.boards.removal import name_some
from sprintboard.domain.triage import INBOX
from sprintboard.episodes.pages.htmx import HtmxHttpRequest
from sprintboard.errors import InvalidInput
from sprintboard.parsing import storable
from sprintboard.web.downloads import attachment, csv_download
from sprintboard.web.errors import Conflict


@never_cache
def tracker_page(request: HtmxHttpRequest, board_id: UUID) -> HttpResponse:
    """Shows the board. A POST first stores one decision, and then opens the next item in the inbox."""
    board = board_for(request, board_id)
    opened_key = request.GET.get("item")
    feedback: dict[str, Any] = {}
    if request.method == "POST":
        key, outcome, original_key = read_posted_decision(request.POST)
        try:
            item = decisions.decide(board, key, outcome, original_key)
        except InvalidInput as error:
            # The same item stays open, so that what is typed next is still about it.
            feedback = {"refusal": str(error), "typed_original": original_key}
            if board.items.filter(key=storable(key)).exists():
                opened_key = key
        else:
            feedback["decided"] = {
                "key": item.key,
                "lane": LANE_TITLES[outcome],
                "can_undo": outcome != INBOX,
            }
            opened_key = None
    context = _board_context(board, request.GET.get("q", ""), opened_key) | feedback
    return render(request, "tracker/board.html" if request.htmx else "tracker/page.html", context)


def _board_context(board: Board, query: str, opened_key: str | None) -> dict[str, Any]:
    key = opened_key or first_in_inbox(board, query)
    current = decisions.find_item(board, key) if key else None
    similar_items = duplicates.similar_items(current) if current else []
    counts = count_outcomes(board)
    other_boards = board.workspace.boards.exclude(pk=board.pk)
    return {
        "board": board,
        "stylesheet": "sprintboard/tracker.css",
        "query": query,
        "lanes": build_lanes(board, query, counts, current.key if current else None),
        "current": current,
        "facts": facts_of(current) if current else (),
        "choices": CHOICES,
        "search_status": duplicates.request_search(board),
        "likely_items": [similar for similar in similar_items if similar.is_likely],
        "unlikely_items": [similar for similar in similar_items if not similar.is_likely],
        "next_release_count": counts.get("next_release", 0),
        "has_sent": Item.objects.filter(board__workspace=board.workspace_id, sent_from=board.pk).exists(),
        "other_board_names": other_boards.values_list("name", flat=True),
    }


@never_cache
def downloads_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    context = {
        "board": board,
        "decision_count": decisions.decisions_of(board).count(),
        "may_be_from_github": decisions.may_be_from_github(board),
    }
    return render(request, "tracker/downloads.html", context)


def export_script(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    headers = attachment(f"{slugify(f'{board.name} decisions')}.sh")
    return HttpResponse(
        decisions.decisions_script(board), "text/x-shellscript; charset=utf-8", headers=headers
    )


def export_decisions(request: HttpRequest, board_id: UUID) -> StreamingHttpResponse:
    board = board_for(request, board_id)
    return csv_download(decisions.decisions_csv(board), f"{board.name} decisions")


@require_POST
def send_next_release(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    try:
        sent = send_to_backlog(board, request.POST.get("board", ""))
    except (InvalidInput, Conflict) as error:
        messages.error(request, str(error))
        return redirect("tracker", board.pk)
    messages.success(request, f"Items added to this backlog: {sent.added:,}.")
    if sent.removed:
        messages.success(request, f"No longer in the release, and removed: {name_some(sent.removed)}.")
    if sent.kept:
        messages.warning(
            request,
            f"No longer in the release, but changed on this board: {name_some(sent.kept)}. Remove them here.",
        )
        return redirect("board-remove", sent.board.pk)
    return redirect(sent.board)
