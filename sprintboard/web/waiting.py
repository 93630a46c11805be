"""How a request waits for a worker. Only so many may, so that waiting alone can never take every thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from sprintboard.web.errors import Unavailable

MAX_WAITING_REQUESTS = 16
MAX_WAIT_SECONDS = 300
POLL_SECONDS = 0.1

_places = threading.BoundedSemaphore(MAX_WAITING_REQUESTS)


@contextmanager
def waiting_for_a_worker() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise Unavailable("This is in the queue, but too many requests are waiting. Ask again in a moment.")
    try:
        yield
    finally:
        _places.release()


@waiting_for_a_worker()
def wait_until(
    is_done: Callable[[], bool],
    *,
    too_long: str,
    has_a_worker: Callable[[], bool],
    no_worker_seconds: float,
    without_a_worker: Callable[[], None],
) -> None:
    """`too_long` is the error after `MAX_WAIT_SECONDS`. Giving up leaves the work in the queue.

    After `no_worker_seconds` with no sign of a worker, `without_a_worker` does the work or raises.
    """
    began = last_sign_of_workers = monotonic()
    while not is_done():
        now = monotonic()
        if now - began > MAX_WAIT_SECONDS:
            raise Unavailable(too_long)
        if has_a_worker():
            last_sign_of_workers = now
        elif now - last_sign_of_workers > no_worker_seconds:
            without_a_worker()
        sleep(POLL_SECONDS)
