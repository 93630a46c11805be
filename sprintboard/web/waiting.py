"""Bounds how many requests wait for a worker, so that waiting alone can never take every thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sprintboard.web.errors import Unavailable

MAX_WAITING_REQUESTS = 16

_places = threading.BoundedSemaphore(MAX_WAITING_REQUESTS)


@contextmanager
def waiting_for_a_worker() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise Unavailable("This is in the queue, but too many requests are waiting. Ask again in a moment.")
    try:
        yield
    finally:
        _places.release()
