"""Failures of the services, and the one table that says how each looks over HTTP."""

from typing import NamedTuple

from django.db import InterfaceError, OperationalError

from sprintboard.errors import EpisodeOver, InvalidInput, SprintBoardError
from sprintboard.offloading import ReaderLost
from sprintboard.parsing import TooLarge
from sprintboard.web.storage import is_storage_full, ran_out_of_room

SIGN_IN_MESSAGE = "Sign in, or send an API token."
STORAGE_FULL_MESSAGE = "The server's storage is full, so this was not saved. Tell whoever runs the server."


class NotFound(SprintBoardError):
    """It does not exist, or it is someone else's. The caller is not told which."""


class SignInNeeded(SprintBoardError):
    """A guest, or a bad token, where a user is needed."""


class Forbidden(SprintBoardError):
    """This user may not do that."""


class Conflict(SprintBoardError):
    """The request rests on a state that has since changed."""


class Busy(SprintBoardError):
    """It is in the middle of a change. Unlike after a `Conflict`, no page may go on to show it."""


class RateLimited(SprintBoardError):
    """Too many requests for now."""


class Unavailable(SprintBoardError):
    """Another server, which the request needs, has failed."""


class Failure(NamedTuple):
    """An error as a client sees it."""

    status: int
    code: str
    message: str
    field: str | None = None

    def body(self) -> dict[str, dict[str, str | None]]:
        return {"error": {"code": self.code, "message": self.message, "field": self.field}}

    def headers(self) -> dict[str, str]:
        return _HEADERS_BY_STATUS.get(self.status, {})


_HEADERS_BY_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "60"},
    503: {"Retry-After": "1"},
}
_KINDS: tuple[tuple[type[SprintBoardError], int, str], ...] = (
    (TooLarge, 413, "too_large"),
    (InvalidInput, 400, "invalid"),
    (SignInNeeded, 401, "unauthenticated"),
    (Forbidden, 403, "forbidden"),
    (NotFound, 404, "not_found"),
    (EpisodeOver, 409, "episode_over"),
    (Conflict, 409, "conflict"),
    (Busy, 409, "conflict"),
    (RateLimited, 429, "rate_limited"),
    (Unavailable, 503, "unavailable"),
    (ReaderLost, 503, "unavailable"),
)


def failure_of(error: BaseException) -> Failure | None:
    """How to report an expected error. None for any other, which is a bug and gets a 500."""
    if is_storage_full(error):
        ran_out_of_room.set()
        return Failure(503, "storage_full", STORAGE_FULL_MESSAGE)
    if isinstance(error, OperationalError | InterfaceError):
        return Failure(503, "unavailable", "The database cannot be reached. Try again in a moment.")
    for kind, status, code in _KINDS:
        if isinstance(error, kind):
            return Failure(status, code, str(error), getattr(error, "field", None))
    return None
