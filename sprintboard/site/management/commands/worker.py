import logging
import os
import signal
import sys
import threading
import time
import warnings
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import worker_shutting_down
from django.db import connection

from evaluation.budgets.ledger import own_holds
from sprintboard.site.celery import app
from sprintboard.site.management import base
from sprintboard.site.startup import prepare_database
from sprintboard.web.jobs import all_queues, out_of_time, release_all, shutting_down
from sprintboard.web.right_of_way import give_way_from_now_on

logger = logging.getLogger(__name__)

NICENESS = 10
SECONDS_TO_FINISH = 5.0
# A reply that is not heard out costs a budget all that was set aside for it. With the two below, this is
# less than the supervisor's `STOP_SECONDS`, and than `stop_grace_period` in compose.yaml.
SECONDS_FOR_REPLIES = 60.0
SECONDS_TO_INTERRUPT = 1.5
SECONDS_TO_RELEASE = 2.0
POLL_SECONDS = 0.1


class Command(base.Command):
    help = "Runs a Celery worker, which records official grades and plays runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--embedded", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["embedded"]:
            threading.Thread(target=_exit_with_parent, daemon=True).start()
        else:
            prepare_database()
            self.stdout.write("The worker is running.")
            self.stdout.flush()
        _yield_to_players()
        worker_shutting_down.connect(_begin_shutdown)
        # Celery warns about root because of pickle, and these tasks accept only JSON.
        warnings.simplefilter("ignore", SecurityWarning)
        worker: Any = app.Worker(
            pool="threads",
            # Every queue has threads of its own. The spare one turns away messages for a queue that is full.
            concurrency=sum(queue.threads for queue in all_queues()) + 1,
            quiet=True,
            redirect_stdouts=False,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        worker.start()
        # Its tasks have returned, but a cancelled run's reply may still be awaited, to learn its cost.
        while shutting_down.is_set() and own_holds.any():
            time.sleep(POLL_SECONDS)
        # On a busy machine, tearing down the interpreter would take seconds more.
        os._exit(0 if shutting_down.is_set() else 1)


def _yield_to_players() -> None:
    os.nice(NICENESS)
    give_way_from_now_on()
    # A thread that holds SQLite's write lock has to win the interpreter back after each statement. At the
    # default of 5 ms, every busy thread beside it would add that much to the time for which steps wait.
    sys.setswitchinterval(0.0001 if connection.vendor == "sqlite" else 0.001)


def _begin_shutdown(**kwargs: Any) -> None:
    """Celery exits as soon as its tasks have returned. This bounds how long they may take."""
    if not shutting_down.is_set():
        shutting_down.set()
        if own_holds.any():
            logger.warning("Waiting up to %g s for models' replies. Ctrl+C drops them.", SECONDS_FOR_REPLIES)
        threading.Thread(target=_exit_in_time, name="shutdown", daemon=True).start()
    signal.signal(signal.SIGINT, lambda *_: out_of_time.set())


def wait_out_the_grace() -> None:
    """Work gets `SECONDS_TO_FINISH` from the last reply that a budget pays for. Ctrl+C ends the wait."""
    began = last_awaited = time.monotonic()
    while not out_of_time.wait(POLL_SECONDS):
        now = time.monotonic()
        if own_holds.any():
            last_awaited = now
        if now >= min(last_awaited + SECONDS_TO_FINISH, began + SECONDS_FOR_REPLIES):
            out_of_time.set()


def _exit_in_time() -> None:
    wait_out_the_grace()
    time.sleep(SECONDS_TO_INTERRUPT)
    logger.warning("Some work did not end in time. It is left for the next worker.")
    # On a thread, since the database may be locked or out of reach. The leases then lapse by themselves.
    releasing = threading.Thread(target=release_all, daemon=True)
    releasing.start()
    releasing.join(SECONDS_TO_RELEASE)
    os._exit(0)


def _exit_with_parent() -> None:
    # Not through sys.stdin, whose lock would still be held when the interpreter shuts down.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
