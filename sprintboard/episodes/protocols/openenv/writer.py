"""The sockets' way to the database. Writes that arrive together are committed together."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import Error, connection

from sprintboard.episodes.services.stepping import Write, commit
from sprintboard.web.errors import Conflict

T = TypeVar("T")

_query_threads = ThreadPoolExecutor(2, thread_name_prefix="socket")
# Slow work has threads of its own, so that it holds up no quick reset.
_slow_threads = ThreadPoolExecutor(6, thread_name_prefix="slow")
_commit_thread = ThreadPoolExecutor(1, thread_name_prefix="commit")


def _reconnecting(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        # These threads serve no request, so nothing else would ever drop a dead connection.
        connection.close()
        raise


async def in_thread(work: Callable[[], T], *, slow: bool = False) -> T:
    """Runs ORM code and long computations, neither of which may run on the event loop."""
    threads = _slow_threads if slow else _query_threads
    return await asyncio.get_running_loop().run_in_executor(threads, _reconnecting, work)


def _store(writes: list[Write]) -> list[Exception | None]:
    """Commits the writes, and gives the error, or None, of each."""
    try:
        _reconnecting(lambda: commit(writes))
    except Conflict as error:
        # One lost race must not fail the others that shared its transaction.
        return [error] if len(writes) == 1 else [_store([write])[0] for write in writes]
    except Exception as error:  # Each waiting socket reports it.
        return [error] * len(writes)
    return [None] * len(writes)


class GroupCommitter:
    """While one transaction is being committed, the writes that arrive gather for the next."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, write: Write) -> None:
        """Returns once it is committed, and raises if it was not."""
        stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, stored))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        await stored

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            errors = await loop.run_in_executor(_commit_thread, _store, [write for write, _ in batch])
            for (_, stored), error in zip(batch, errors, strict=True):
                if stored.cancelled():
                    continue
                if error:
                    stored.set_exception(error)
                else:
                    stored.set_result(None)
