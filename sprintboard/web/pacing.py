"""Has a caller rest after costly work, for as long as others are being served.

A process's threads share one interpreter, so a thread that computes makes every step beside it three times
as slow. Threads have no priorities there. What can be chosen is how much of the time such a thread runs.
"""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sprintboard.web.lanes import Lane

# Work that takes less CPU time than this is not charged, however much of it there is.
COSTLY_SECONDS = 0.02
# A body this long is charged anyway, since no other thread can run while it is being decoded.
COSTLY_BYTES = 64 * 1024
REST_PER_CPU_SECOND = 12
# One request is charged no more than this, and a caller may owe this much without resting. So only costly
# work that is repeated brings a rest.
LONGEST_REST_SECONDS = 2.0
# Others count as being served for this long after their last request.
COMPANY_SECONDS = 0.25


class Pacer:
    def __init__(self) -> None:
        self._rested_at: dict[tuple[str, Lane], float] = {}
        """When each caller who owes rest in a lane will owe none."""
        self._charging = threading.Lock()
        self._last_caller, self._company_until = "", 0.0
        self._earlier_company_until = 0.0
        """That of the caller before the last, since nobody rests for their own requests in another lane."""

    def note_request(self, caller: str, lane: Lane = Lane.WRITING) -> None:
        """Only callers who owe little are rested for, so that costly ones never idle for each other."""
        now = time.monotonic()
        if self._rested_at.get((caller, lane), now) - now < LONGEST_REST_SECONDS / 2:
            if caller != self._last_caller:
                self._earlier_company_until = self._company_until
            self._last_caller, self._company_until = caller, now + COMPANY_SECONDS

    def seconds_to_rest(self, caller: str, lane: Lane = Lane.WRITING) -> float:
        """As things stand. Another's next request may prolong it."""
        company_until = self._earlier_company_until if caller == self._last_caller else self._company_until
        until = min(self._rested_at.get((caller, lane), 0.0) - LONGEST_REST_SECONDS, company_until)
        return max(0.0, until - time.monotonic())

    async def rest(self, caller: str, lane: Lane = Lane.WRITING) -> None:
        """Call it before the caller's work goes to a thread."""
        self.note_request(caller, lane)
        latest = time.monotonic() + LONGEST_REST_SECONDS
        while (seconds := min(self.seconds_to_rest(caller, lane), latest - time.monotonic())) > 0:
            await asyncio.sleep(seconds)

    @contextmanager
    def charging(self, caller: str, body_bytes: int, lane: Lane = Lane.WRITING) -> Iterator[None]:
        """Charges the CPU time that this thread spends in the block, if the work was costly."""
        began = time.thread_time()
        try:
            yield
        finally:
            cpu_seconds = time.thread_time() - began
            if cpu_seconds >= COSTLY_SECONDS or body_bytes >= COSTLY_BYTES:
                self.charge(caller, cpu_seconds, lane)

    def charge(self, caller: str, cpu_seconds: float, lane: Lane = Lane.WRITING) -> None:
        rest = min(REST_PER_CPU_SECOND * cpu_seconds, LONGEST_REST_SECONDS)
        with self._charging:
            now = time.monotonic()
            owing = {name: moment for name, moment in self._rested_at.items() if moment > now}
            owing[caller, lane] = min(owing.get((caller, lane), now) + rest, now + 2 * LONGEST_REST_SECONDS)
            self._rested_at = owing


pacer = Pacer()
