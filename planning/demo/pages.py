"""Opens the demo from the home page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from planning.boards.access import find_board
from planning.boards.models import Board
from planning.demo.workspace import adopt_demo, make_demo
from sprintboard.accounts.callers import Caller, caller_of
from sprintboard.accounts.models import Role
from sprintboard.web.errors import NotFound, SignInNeeded

WELCOME = (
    "This team and its half year of work are invented, and this copy is yours to change. "
    "Ask for a plan that is 85% likely, review the proposal that is waiting, "
    "or open a story on the Sprint tab to see the finished ones like it."
)


@require_POST
def open_demo(request: HttpRequest) -> HttpResponse:
    """Within a day, a second click leads back to the same demo, even if its guest has since signed in."""
    caller, today = caller_of(request), str(timezone.localdate())
    board_id, made_on = request.session.get("demo", (None, None))
    board = _earlier_demo(caller, board_id) if made_on == today else None
    if board is None:
        board = make_demo(caller)
        request.session["demo"] = (str(board.pk), today)
    elif caller.user:
        adopt_demo(board.workspace, caller.user)
    messages.info(request, WELCOME)
    return redirect("board-forecast", board.pk)


def _earlier_demo(caller: Caller, board_id: str) -> Board | None:
    try:
        return find_board(caller, UUID(board_id), Role.VIEWER)
    except (NotFound, SignInNeeded):
        return None
