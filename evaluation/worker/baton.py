"""Has one of a run's threads compute at a time, while the others wait for the model.

Python runs one anyway. But if 64 share it, each takes 64 times as long over a transaction, and on SQLite
every player waits for that.
"""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

_held: ContextVar["threading.Lock | None"] = ContextVar("baton", default=None)
_passed_on: ContextVar["threading.Lock | None"] = ContextVar("baton passed on", default=None)


@contextmanager
def holding(baton: "threading.Lock") -> Iterator[None]:
    with baton:
        token = _held.set(baton)
        try:
            yield
        finally:
            _held.reset(token)


@contextmanager
def passed_on() -> Iterator[None]:
    """For as long as this thread waits. It does nothing in a thread that holds no baton."""
    baton = _held.get()
    if baton:
        baton.release()
    token = _passed_on.set(baton)
    try:
        yield
    finally:
        _passed_on.reset(token)
        if baton:
            baton.acquire()


def taken_back() -> AbstractContextManager[object]:
    """For database work between two waits. It does nothing in a thread that has not passed a baton on."""
    return _passed_on.get() or nullcontext()
