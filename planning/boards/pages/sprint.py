"""A board's main page: its Kanban, and the moves made on it."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers

from planning.boards.access import board_for
from planning.boards.models import Board
from planning.boards.pages import kanban
from planning.boards.pages.history import undo_or_redo
from planning.boards.planning import moves
from planning.boards.stories.editing import StoryEdit, edit_story
from sprintboard.accounts.idempotency import took_effect
from sprintboard.episodes.pages.forms import expected_step
from sprintboard.episodes.pages.htmx import HtmxHttpRequest, as_move_answer
from sprintboard.errors import InvalidInput
from sprintboard.parsing import storable
from sprintboard.web.endpoints import read
from sprintboard.web.errors import Conflict, NotFound

PINS = {"in": True, "out": False}


@never_cache
@vary_on_headers("HX-Request")
def board_page(request: HtmxHttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    outcome: dict[str, Any] = {}
    if request.method == "POST":
        try:
            outcome = {"confirmation": _make_move(board, request.POST)}
        except (InvalidInput, Conflict, NotFound) as error:
            # What was typed comes back with the refusal, so that it can be corrected and sent again.
            outcome = {"refusal": str(error), "sent": request.POST}
    query = storable(request.GET.get("q", ""))
    context = kanban.board_context(board, query, request.GET.get("page"), by_state=_is_by_state(request))
    template = "boards/kanban.html" if request.htmx else "boards/board.html"
    page = as_move_answer(render(request, template, context | outcome), is_refused="refusal" in outcome)
    return took_effect(page) if "confirmation" in outcome else page


def _is_by_state(request: HtmxHttpRequest) -> bool:
    """The choice is remembered, so that every way back to the board leads to the same view."""
    chosen = request.GET.get("by")
    if chosen in ("owner", "state") and chosen != request.session.get("board_lanes"):
        request.session["board_lanes"] = chosen
    return request.session.get("board_lanes") == "state"


def _make_move(board: Board, form: QueryDict) -> str:
    """Returns a sentence that says what was done."""
    if "pin" in form:
        return submit_pin(board, form.get("pin", ""))
    if form.keys() & {"undo", "undo_change", "redo"}:
        return undo_or_redo(board, form)
    revision = expected_step(form)
    if "state" in form:
        state, _, key = form.get("state", "").partition(" ")
        fields = (
            {"state": "open", "in_sprint": False}
            if state == "backlog"
            else {"state": state, "in_sprint": True}
        )
        return edit_story(board, key, read(StoryEdit, fields), seen_revision=revision).summary
    # A flag's reason or a note is typed in a box of its own.
    command = f"{form.get('command', '')} {form.get('text', '')}".strip()
    [confirmation] = moves.make_moves(board, [command], seen_revision=revision)
    return confirmation


def submit_pin(board: Board, choice: str) -> str:
    """`choice` is a pin button's value: 'in', 'out' or 'free', then a story's key."""
    place, _, key = choice.partition(" ")
    return moves.set_pin(board, key, PINS.get(place))
