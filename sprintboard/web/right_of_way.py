"""Lets players' steps write before a worker's threads do, on SQLite.

SQLite keeps no line of writers. Each sleeps and tries again, so one step among 64 threads seldom wins.
A step therefore holds a shared file lock while it writes, and a worker looks at that lock before each try.
"""

import fcntl
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import random
from typing import IO, Any

from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

# Steps that never pause must not stop the grading.
MAX_GIVING_WAY_SECONDS = 0.02
MAX_PAUSE_SECONDS = 0.05
_WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")

_is_worker = False


def _lock_file() -> IO[bytes]:
    return Path(f"{connection.settings_dict['NAME']}.steps").open("ab", buffering=0)


@contextmanager
def right_of_way() -> Iterator[None]:
    if _is_worker or connection.vendor != "sqlite":
        yield
        return
    with _lock_file() as file:
        with suppress(BlockingIOError):  # A worker is looking at this instant, and will go first.
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        yield


def give_way_from_now_on() -> None:
    """For a worker's process. It applies to the connections that are opened after this."""
    global _is_worker
    _is_worker = True
    connection_created.connect(give_way)


def give_way(connection: BaseDatabaseWrapper, **details: object) -> None:
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA busy_timeout = 0")
        if _try_in_turn not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, _try_in_turn)


def _try_in_turn(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    """Takes the place of SQLite's own waiting. A statement that finds the database busy has done nothing."""
    deadline = time.monotonic() + connection.settings_dict["OPTIONS"]["timeout"]
    sqlite: Any = connection
    has_lock = sqlite.connection.in_transaction and sqlite.transaction_mode == "IMMEDIATE"
    pause = 0.001
    while True:
        if sql.startswith(_WRITES) and not has_lock:
            _await_steps()
        try:
            return execute(sql, *arguments)
        except OperationalError as error:
            is_busy = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
            if not is_busy or time.monotonic() > deadline:
                raise
        pause = min(2 * pause, MAX_PAUSE_SECONDS)
        time.sleep(pause * random())


def _await_steps() -> None:
    deadline = time.monotonic() + MAX_GIVING_WAY_SECONDS
    with _lock_file() as file:
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            time.sleep(0.002)
