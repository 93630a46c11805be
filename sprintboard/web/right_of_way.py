"""Lets requests write before a worker's threads do, on SQLite.

SQLite keeps no line of writers. Each sleeps and tries again, so one step among 64 threads seldom wins.
A request that finds the database busy therefore holds a shared file lock until it gets in, and a worker
looks at that lock before each try.
"""

import fcntl
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import random
from typing import IO, Any

from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

# Steps that never pause must not stop the grading.
MAX_GIVING_WAY_SECONDS = 0.02
MIN_PAUSE_SECONDS = 0.0003
MAX_PAUSE_SECONDS = 0.05
_WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")

_is_worker = False


def go_first_from_now_on() -> None:
    """For a web process. It applies to the connections that are opened after this."""
    connection_created.connect(go_first)


def give_way_from_now_on() -> None:
    """The same, for a worker's process."""
    global _is_worker
    _is_worker = True
    connection_created.connect(give_way)


def gives_way() -> bool:
    return _is_worker


def go_first(connection: BaseDatabaseWrapper, **details: object) -> None:
    _wait_with(_try_first, connection)


def give_way(connection: BaseDatabaseWrapper, **details: object) -> None:
    _wait_with(_try_in_turn, connection)


def _wait_with(wrapper: Callable[..., Any], database: BaseDatabaseWrapper) -> None:
    """Takes the place of SQLite's own waiting. A statement that finds the database busy has done nothing."""
    if database.vendor == "sqlite":
        database.connection.execute("PRAGMA busy_timeout = 0")
        if wrapper not in database.execute_wrappers:
            database.execute_wrappers.insert(0, wrapper)


def _try_first(execute: Callable[..., Any], *arguments: Any) -> Any:
    statement = partial(execute, *arguments)
    with _UnlessBusy():
        return statement()
    with _lock_file() as file:
        for waited in _tries():
            with suppress(BlockingIOError):  # A worker is looking at this instant.
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            # SQLite's own pauses double, so it can sleep as long again after the lock is free.
            time.sleep(min(MIN_PAUSE_SECONDS + waited / 10, MAX_PAUSE_SECONDS))
            with _UnlessBusy():
                return statement()
    return statement()


def _try_in_turn(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    sqlite: Any = connection
    has_lock = sqlite.connection.in_transaction and sqlite.transaction_mode == "IMMEDIATE"
    for waited in _tries():
        if sql.startswith(_WRITES) and not has_lock:
            _await_requests()
        with _UnlessBusy():
            return execute(sql, *arguments)
        time.sleep(min(0.002 + 2 * waited, MAX_PAUSE_SECONDS) * random())
    return execute(sql, *arguments)


def _tries() -> Iterator[float]:
    """Yields the seconds waited so far, until the database's timeout."""
    began, timeout = time.monotonic(), connection.settings_dict["OPTIONS"]["timeout"]
    while (waited := time.monotonic() - began) < timeout:
        yield waited


class _UnlessBusy:
    """Suppresses the error that says another connection has the lock."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        code = getattr(error.__cause__, "sqlite_errorcode", 0) if isinstance(error, OperationalError) else 0
        # No wait helps a transaction that has read what is now out of date.
        return code & 0xFF == sqlite3.SQLITE_BUSY and code != sqlite3.SQLITE_BUSY_SNAPSHOT


def _lock_file() -> IO[bytes]:
    return Path(f"{connection.settings_dict['NAME']}.steps").open("ab", buffering=0)


def _await_requests() -> None:
    deadline = time.monotonic() + MAX_GIVING_WAY_SECONDS
    with _lock_file() as file:
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            time.sleep(0.002)
