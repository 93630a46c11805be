"""The sockets' way to the database. Steps that arrive together are committed together."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import Error, connection

from sprintboard.episodes.errors import Conflict
from sprintboard.episodes.stepping import PlayedStep, commit_steps

T = TypeVar("T")

_helpers = ThreadPoolExecutor(2, thread_name_prefix="socket")
_committer = ThreadPoolExecutor(1, thread_name_prefix="commit")


def _reconnecting(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        # These threads serve no request, so nothing else would ever drop a dead connection.
        connection.close()
        raise


async def in_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_helpers, _reconnecting, work)


def _store(steps: list[PlayedStep]) -> list[Exception | None]:
    try:
        _reconnecting(lambda: commit_steps(steps))
    except Conflict as error:
        # One lost race must not fail the steps that shared its transaction.
        return [error] if len(steps) == 1 else [_store([step])[0] for step in steps]
    except Exception as error:  # Each waiting socket reports it.
        return [error] * len(steps)
    return [None] * len(steps)


class StepWriter:
    def __init__(self) -> None:
        self._waiting: list[tuple[PlayedStep, asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, step: PlayedStep) -> None:
        """Returns once the step is committed, and raises if it was not."""
        stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((step, stored))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        await stored

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            errors = await loop.run_in_executor(_committer, _store, [step for step, _ in batch])
            for (_, stored), error in zip(batch, errors, strict=True):
                if stored.cancelled():
                    continue
                if error:
                    stored.set_exception(error)
                else:
                    stored.set_result(None)
