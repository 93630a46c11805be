"""Keeps readers from seeing a board between the transactions of a large change."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from planning.boards.models import Board
from planning.boards.writing.changing import lock_board
from planning.boards.writing.mutex import BoardBusy
from planning.boards.writing.pieces import writes_in_pieces
from sprintboard.web.error_responses import failure_response
from sprintboard.web.errors import failure_of

ResultT = TypeVar("ResultT")

# Most large changes are over in less. A reader is then not even told of them.
WAIT_SECONDS = 3
ATTEMPTS = 3

_large_writes_seen: ContextVar[dict[UUID, int] | None] = ContextVar("large_writes_seen", default=None)


def begin_reading(board: Board) -> None:
    """Waits a little for a half-written board, and reloads it. Raises `BoardBusy` if it is still so."""
    if board.is_half_written:
        with lock_board(board, WAIT_SECONDS):
            pass
    if (seen := _large_writes_seen.get()) is not None:
        seen.setdefault(board.pk, board.large_writes)


def read_whole(read: Callable[[], ResultT]) -> ResultT:
    """Calls `read` again if a large change began on a board after `read` called `begin_reading` for it."""
    if not writes_in_pieces():
        return read()
    for _ in range(ATTEMPTS):
        seen: dict[UUID, int] = {}
        token = _large_writes_seen.set(seen)
        try:
            result = read()
        finally:
            _large_writes_seen.reset(token)
        if not seen or seen == dict(Board.objects.filter(pk__in=seen).values_list("pk", "large_writes")):
            return result
    raise BoardBusy


class WholeBoardsMiddleware:
    """Answers each GET under `read_whole`."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "GET":
            return self.get_response(request)
        try:
            return read_whole(lambda: self.get_response(request))
        except BoardBusy as error:
            failure = failure_of(error)
            assert failure is not None, "It is an expected error."
            return failure_response(request, failure)
