"""Shares a process's threads among callers, so that one of them cannot hold them all."""

import asyncio
from contextlib import suppress
from importlib import import_module
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error as DatabaseError
from django.db import connection

from sprintboard.accounts.tokens import token_from_header
from sprintboard.web.errors import SignInNeeded

REMEMBERED_CREDENTIALS = 10_000
_LONGEST_CREDENTIAL = 512

_user_ids: dict[tuple[str, str], str] = {}


class ThreadShares:
    """A caller holds at most `each` threads. Their other work waits on the event loop, at no cost."""

    def __init__(self, each: int) -> None:
        self._each = each
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, caller: str) -> asyncio.Semaphore:
        return self._shares.setdefault(caller, asyncio.Semaphore(self._each))


async def caller_key(*, authorization: str, session_key: str = "", address: str) -> str:
    """A user has one key for all their tokens and browsers. Guests have one for each address."""
    return await _user_id(authorization[:_LONGEST_CREDENTIAL], session_key[:_LONGEST_CREDENTIAL]) or address


async def _user_id(authorization: str, session_key: str) -> str:
    """Empty for a guest. It grants nothing, so it may be remembered after a token is revoked."""
    credentials = (authorization, session_key)
    if any(credentials) and credentials not in _user_ids:
        if len(_user_ids) >= REMEMBERED_CREDENTIALS:
            _user_ids.clear()
        # The request itself will meet the outage, and report it.
        with suppress(DatabaseError):
            _user_ids[credentials] = await asyncio.to_thread(_look_up, authorization, session_key)
    return _user_ids.get(credentials, "")


def _look_up(authorization: str, session_key: str) -> str:
    try:
        if token := token_from_header(authorization):
            return str(token.user_id)
        return str(import_module(settings.SESSION_ENGINE).SessionStore(session_key).get(SESSION_KEY, ""))
    except SignInNeeded:
        return ""
    finally:
        connection.close()
