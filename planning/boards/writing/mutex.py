"""One holder at a time for each board, across threads and processes, without SQLite's write lock."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO
from uuid import UUID

from django.db import connection, transaction

from sprintboard.web.errors import Busy

WAIT_SECONDS = 20
POLL_SECONDS = 0.01

_held: ContextVar[frozenset[UUID]] = ContextVar("held_boards", default=frozenset())


class BoardBusy(Busy):
    def __init__(self) -> None:
        super().__init__("This board is being updated. Try again in a moment.")


@contextmanager
def hold(board_id: UUID, wait: float = WAIT_SECONDS) -> Iterator[None]:
    """May be nested. On PostgreSQL it is only a transaction, in which the caller locks the board's row."""
    if connection.vendor != "sqlite":
        with transaction.atomic():
            yield
    elif is_mine(board_id):
        yield
    else:
        # Inside a transaction, the holder would be waiting for the write lock that this caller has.
        with _file_lock(_path(board_id), 0 if connection.in_atomic_block else wait):
            token = _held.set(_held.get() | {board_id})
            try:
                yield
            finally:
                _held.reset(token)


def is_mine(board_id: UUID) -> bool:
    return board_id in _held.get()


def is_free(board_id: UUID) -> bool:
    try:
        with hold(board_id, wait=0):
            return True
    except BoardBusy:
        return False


def _path(board_id: UUID) -> Path:
    """Beside the database, as that is what the processes are known to share."""
    return Path(f"{connection.settings_dict['NAME']}-{board_id.hex}.lock")


@contextmanager
def _file_lock(path: Path, wait: float) -> Iterator[None]:
    """The system frees it when its process dies, so it needs no lease."""
    deadline = time.monotonic() + wait
    while True:
        with path.open("a") as file:
            if _try_lock(file):
                try:
                    yield
                finally:
                    path.unlink(missing_ok=True)
                return
        if time.monotonic() >= deadline:
            raise BoardBusy
        time.sleep(POLL_SECONDS)


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    # The last holder may have removed this file since it was opened.
    return os.fstat(file.fileno()).st_nlink > 0
