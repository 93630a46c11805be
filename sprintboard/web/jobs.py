"""Background jobs: tasks that find their work by polling a table, and the lease that shares it out.

Rows hold the work. A Celery message only tells a worker to look, so losing one loses nothing.
"""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import Any, Generic, Protocol, Self, TypeVar
from weakref import WeakSet

from celery import shared_task
from django.conf import settings
from django.db import DatabaseError, connection, models, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from sprintboard.web.turns import Turns, owners_in_line, place_in_line

RowT = TypeVar("RowT", bound=models.Model)

# Workers queue unfinished work again and again, so an old message has no use.
MESSAGE_SECONDS = 30
OWNERS_AT_ONCE = 2

# Set when this process has been told to stop. From then on it claims nothing.
shutting_down = threading.Event()
# Set when its grace is over. Work that can be interrupted then is.
out_of_time = threading.Event()

_leases: WeakSet["Lease"] = WeakSet()


class LeasedModel(models.Model):
    """A row that one worker at a time works on, under a `Lease`."""

    lease_ends = models.DateTimeField(null=True, blank=True)
    claims = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def is_leased(self) -> bool:
        return self.lease_ends is not None and self.lease_ends > timezone.now()


def leased() -> Q:
    """Filters for rows that a worker holds now."""
    return Q(lease_ends__gt=timezone.now())


def not_leased() -> Q:
    """Filters for rows that were never claimed, were released, or whose worker stopped renewing."""
    return Q(lease_ends=None) | Q(lease_ends__lte=timezone.now())


def lease_end(periods: int = 1) -> datetime:
    return timezone.now() + timedelta(seconds=periods * settings.LEASE_SECONDS)


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Lease:
    """One worker's claim on one row. It lapses unless renewed, so a dead worker's row is claimed again.

    Each claim raises the row's `claims`, and every write checks that number. A worker that has lost its
    claim therefore changes nothing: its writes return False.
    """

    held: QuerySet[Any]
    """The row while this claim stands, and nothing afterwards."""
    claims: int
    """How many times the row has been claimed, this time included."""

    def __post_init__(self) -> None:
        _leases.add(self)

    @classmethod
    def claim(cls, row: LeasedModel, still: Q | None = None, periods: int = 1, **changes: Any) -> Self | None:
        """Claims the row and writes `changes` to it, or gives None if another worker got there first.

        `still` says that the row still needs the work. It must hold for the claim and for every later write.
        """
        this_row = type(row)._default_manager.filter(still or Q(), pk=row.pk)
        claims = row.claims + 1
        unclaimed = this_row.filter(not_leased(), claims=row.claims)
        if shutting_down.is_set() or not unclaimed.update(
            claims=claims, lease_ends=lease_end(periods), **changes
        ):
            return None
        return cls(this_row.filter(claims=claims, lease_ends__isnull=False), claims)

    @classmethod
    def claim_batch(cls, waiting: QuerySet[Any], size: int) -> Self | None:
        """Claims the first of the `waiting` rows, passing over those that another worker is claiming.

        The rows need only a `lease_ends`. That value tells the claim from any other, so it cannot be renewed.
        """
        if shutting_down.is_set():
            return None
        rows, ends = waiting.model._default_manager, lease_end()
        with transaction.atomic():
            ids = list(waiting.select_for_update(skip_locked=True).values_list("pk", flat=True)[:size])
            rows.filter(pk__in=ids).update(lease_ends=ends)
        return cls(rows.filter(pk__in=ids, lease_ends=ends), claims=1) if ids else None

    def update(self, **changes: Any) -> bool:
        return self.held.update(**changes) > 0

    def renew(self, periods: int = 1, **changes: Any) -> bool:
        """Ask for several `periods` before a long step during which the lease cannot be renewed."""
        return self.update(lease_ends=lease_end(periods), **changes)

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """Renews the lease from another thread, for as long as the block runs."""
        ended = threading.Event()

        def renew_often() -> None:
            while not ended.wait(settings.LEASE_SECONDS / 4):
                # If the database is away, the next try may still be in time.
                with suppress(DatabaseError), closing(connection):
                    self.renew()

        threading.Thread(target=renew_often, name="lease", daemon=True).start()
        try:
            yield
        finally:
            ended.set()

    def release(self, **changes: Any) -> bool:
        """Writes the outcome and ends the claim."""
        return self.update(lease_ends=None, **changes)

    def lock(self) -> bool:
        """Inside a transaction: whether the claim stands. If so, nobody can take it before the commit."""
        return self.held.select_for_update().exists()


def renew_together(leases: Sequence[Lease]) -> None:
    """In one write. They are on rows of one model."""
    if leases:
        reduce(or_, (lease.held for lease in leases)).update(lease_ends=lease_end())


def release_all() -> None:
    """Gives back whatever this process still holds, so that no other worker waits for a lease to lapse."""
    for lease in list(_leases):
        lease.release()


class Queue(Protocol):
    """What the sweeper, the worker's pool and the metrics need of each kind of background work."""

    name: str
    threads: int
    """The most of Celery's threads that it holds in one worker."""

    def queue(self) -> int: ...

    def depth(self) -> int: ...


_queues: dict[str, Queue] = {}


def register(queue: Queue) -> None:
    _queues[queue.name] = queue


def all_queues() -> list[Queue]:
    """Those that the installed apps define in their `tasks` modules."""
    autodiscover_modules("tasks")
    return list(_queues.values())


class PollingTask(Generic[RowT]):
    """A Celery task that does `work` on batches of the `waiting` rows. Define it in an app's `tasks.py`.

    `owner` and `since` are lookups from a row: whose it is, and the time at which it began to wait. Owners
    take turns, a batch each. A worker serves two owners at once, so `work` may run on two threads.
    `work` must claim its rows, so that they are no longer `waiting`.
    """

    def __init__(
        self,
        name: str,
        waiting: Callable[[], QuerySet[RowT]],
        work: Callable[[list[RowT]], object],
        *,
        batch: int = 1,
        owner: str | None = None,
        since: str = "created",
    ) -> None:
        self.name = name
        self.threads = OWNERS_AT_ONCE if owner else 1
        self._waiting, self._work, self._batch = waiting, work, batch
        self._owner, self._since = owner, since
        self._turns = Turns(self.threads)

        def work_through() -> None:
            while self.take_turn():
                pass

        self._task = shared_task(name=name)(work_through)
        register(self)

    def take_turn(self) -> bool:
        """Works on one batch of the owner whose turn it is. False if there was nobody to serve."""
        if shutting_down.is_set():
            return False
        with self._turns.take(self._owners()) as owners:
            for owner in owners:
                theirs = self._waiting().filter(**{self._owner: owner} if self._owner else {})
                if rows := list(theirs[: self._batch]):
                    self._work(rows)
        return bool(owners)

    def queue(self) -> int:
        """Queues the task if this worker could serve someone who waits. Gives the number queued."""
        if self._turns.is_full or not self._turns.could_serve(self._owners()):
            return 0
        self._task.apply_async(expires=MESSAGE_SECONDS, retry=False)
        return 1

    def place_in_line(self, row: RowT) -> int | None:
        """1 if the row is next, and None if it does not wait."""
        return place_in_line(row, self._waiting(), owner=self._owner or "pk", since=self._since)

    def depth(self) -> int:
        return self._waiting().count()

    def _owners(self) -> list[Hashable]:
        if self._owner:
            return owners_in_line(self._waiting(), self._owner, self._since)
        return [None] if self._waiting().exists() else []
