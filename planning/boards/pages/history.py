"""A board's history, and the pages on which items are removed and the sprint is changed."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from planning.boards import history, removal
from planning.boards.access import board_for
from planning.boards.models import Board
from planning.boards.selectors import search_items
from planning.boards.team.sprint import move_to_sprint
from sprintboard.accounts.models import Role
from sprintboard.episodes.pages.forms import expected_step
from sprintboard.errors import InvalidInput
from sprintboard.parsing import storable
from sprintboard.web.errors import Conflict

CHANGES_PER_PAGE = 50
MAX_REMOVABLE_SHOWN = 200
MAX_ID_DIGITS = 18


@never_cache
def history_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    if request.method == "POST":
        _report(request, lambda: undo_or_redo(board, request.POST))
        return redirect("board-history", board.pk)
    context = {
        "board": board,
        "page": Paginator(board.changes.defer("rows"), CHANGES_PER_PAGE).get_page(request.GET.get("page")),
        "last_change": history.next_to_undo(board),
        "undone_change": history.next_to_redo(board),
    }
    return render(request, "boards/history.html", context)


@never_cache
def removal_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    """Offers what the last import lacked, or else the items that match a search."""
    board = board_for(request, board_id, Role.MEMBER)
    if request.method == "POST":
        _report(request, lambda: _remove_ticked(board, request.POST))
        return redirect("board" if "from_story" in request.POST else "board-remove", board.pk)
    query = storable(request.GET.get("q", "")).strip()
    items = search_items(board.items.all(), query) if query else board.items.filter(absent=True)
    links = board.links.none() if query else board.links.filter(absent=True).order_by("pk")
    context = {
        "board": board,
        "query": query,
        "items": items.defer("description")[:MAX_REMOVABLE_SHOWN],
        "links": links[:MAX_REMOVABLE_SHOWN],
        "not_shown": sum(max(0, rows.count() - MAX_REMOVABLE_SHOWN) for rows in (items, links)),
    }
    return render(request, "boards/remove.html", context)


@require_POST
def change_sprint(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    form = request.POST
    _report(request, lambda: move_to_sprint(board, form.get("sprint", ""), keep_plan="keep_plan" in form))
    return redirect(board)


def undo_or_redo(board: Board, form: QueryDict) -> str:
    """A button that names its change is safe to press on a page that is out of date."""
    if "undo_change" in form:
        change_id = form.get("undo_change", "")
        if not (change_id.isdecimal() and len(change_id) <= MAX_ID_DIGITS):
            raise InvalidInput("The form did not say which change to undo.", field="undo_change")
        return history.undo(board, change_id=int(change_id))
    step = history.redo if "redo" in form else history.undo
    return step(board, expected_revision=expected_step(form))


def _remove_ticked(board: Board, form: QueryDict) -> str:
    ticked_links = set(form.getlist("link"))
    absent_links = board.links.filter(absent=True)
    links = [(link.blocker, link.blocked) for link in absent_links if str(link.pk) in ticked_links]
    keys = [storable(key) for key in form.getlist("key")]
    summary = removal.remove(board, keys, links, seen_revision=expected_step(form))
    return f"{summary} Undo is on the Changes tab."


def _report(request: HttpRequest, action: Callable[[], str]) -> None:
    """Runs the action, and shows what it did or why it was refused."""
    try:
        messages.success(request, action())
    except (InvalidInput, Conflict) as error:
        messages.error(request, str(error))
