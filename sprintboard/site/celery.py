"""The Celery app.

Work is recorded in database rows, and a message only tells a worker to look at them. Each worker polls
for unfinished work and queues it, so no request waits for the broker and a lost message loses nothing.
"""

import logging
import os
import threading
from typing import Any

from celery import Celery
from celery.signals import worker_ready
from django.conf import settings
from django.db import close_old_connections
from kombu.transport import sqlalchemy as sql_transport

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sprintboard.site.settings")
logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5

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

    queues = all_queues()
    while not shutting_down.is_set():
        for queue in queues:
            try:
                if queue.queue() and not settings.REDIS_URL:
                    _prune_sqlite_broker()
            except Exception as error:  # The sweeper has to outlive an outage of the database or the broker.
                logger.warning("Could not look for work in %s: %s", queue.name, error)
                close_old_connections()
        shutting_down.wait(SWEEP_SECONDS)


def _prune_sqlite_broker() -> None:
    """kombu keeps the messages that were consumed."""
    pool: Any = app.pool
    with pool.acquire(block=True) as connection:
        channel = connection.default_channel
        channel.session.query(channel.message_cls).filter_by(visible=False).delete()
        channel.session.commit()
