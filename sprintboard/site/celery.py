"""The Celery app.

Work is recorded in database rows, and a message only tells a worker to look at them. Each worker polls
for unfinished work and queues it, so no request waits for the broker and a lost message loses nothing.
"""

import logging
import os
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from celery import Celery
from celery.signals import worker_ready
from django.conf import settings
from django.db import Error, close_old_connections, connection
from kombu.transport import sqlalchemy as sql_transport

if TYPE_CHECKING:
    from sprintboard.web.jobs import Queue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sprintboard.site.settings")
logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
# While nothing is written, work appears only when a lease lapses.
IDLE_SWEEP_SECONDS = 3.0

# kombu rejects this as an option. Its default makes every task wait most of a second.
sql_transport.Transport.polling_interval = 0.1

app = Celery("sprintboard")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@worker_ready.connect
def start_sweeping(**kwargs: Any) -> None:
    threading.Thread(target=_sweep_until_shutdown, name="sweeper", daemon=True).start()


def _sweep_until_shutdown() -> None:
    from sprintboard.web.jobs import all_queues, shutting_down

    sweeper = Sweeper(all_queues())
    while not shutting_down.is_set():
        sweeper.sweep_if_needed()
        shutting_down.wait(SWEEP_SECONDS)


class Sweeper:
    """Has each queue look for work, unless the last look found none and nothing has been written since."""

    def __init__(self, queues: Sequence["Queue"]) -> None:
        self._queues = queues
        self._idle_at_version: object = None
        self._last_sweep = 0.0

    def sweep_if_needed(self) -> None:
        version = _database_version()
        is_recent = time.monotonic() - self._last_sweep < IDLE_SWEEP_SECONDS
        if version is not None and version == self._idle_at_version and is_recent:
            return
        self._last_sweep = time.monotonic()
        may_have_work = [_sweep(queue) for queue in self._queues]
        self._idle_at_version = None if any(may_have_work) else version


def _database_version() -> object:
    """It changes whenever another connection commits a write. None if the database is away."""
    query = "PRAGMA data_version" if connection.vendor == "sqlite" else "SELECT pg_current_snapshot()::text"
    try:
        with connection.cursor() as cursor:
            cursor.execute(query)
            return cursor.fetchone()
    except Error:
        return None  # The sweep then reports it.


def _sweep(queue: "Queue") -> bool:
    """False if it surely found no work."""
    try:
        queued = queue.queue()
        if queued and not settings.REDIS_URL:
            _prune_sqlite_broker()
    except Exception as error:  # The sweeper has to outlive an outage of the database or the broker.
        logger.warning("Could not look for work in %s: %s", queue.name, error)
        close_old_connections()
        return True
    return queued > 0


def _prune_sqlite_broker() -> None:
    """kombu keeps the messages that were consumed."""
    pool: Any = app.pool
    with pool.acquire(block=True) as broker:
        channel = broker.default_channel
        channel.session.query(channel.message_cls).filter_by(visible=False).delete()
        channel.session.commit()
