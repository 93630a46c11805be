import os
import sys
import threading
import warnings
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning

from evaluation.tasks import RUNS_AT_ONCE
from sprintboard.site.celery import app
from sprintboard.site.management import base
from sprintboard.site.startup import prepare_database
from sprintboard.web.jobs import all_queues


class Command(base.Command):
    help = "Runs a Celery worker, which records official grades and plays runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--embedded", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["embedded"]:
            os.nice(15)
            threading.Thread(target=_exit_with_parent, daemon=True).start()
        else:
            prepare_database()
            self.stdout.write("The worker is running.")
            self.stdout.flush()
        # Celery warns about root because of pickle, and these tasks accept only JSON.
        warnings.simplefilter("ignore", SecurityWarning)
        worker: Any = app.Worker(
            pool="threads",
            # The spare threads keep grading and imports going beside long runs.
            concurrency=RUNS_AT_ONCE + sum(queue.threads for queue in all_queues()) + 1,
            quiet=True,
            redirect_stdouts=False,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        worker.start()


def _exit_with_parent() -> None:
    sys.stdin.buffer.read()
    os._exit(0)
