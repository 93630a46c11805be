from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from sprintboard.site.management import base
from sprintboard.site.management.training_runs import store_and_report


class Command(base.Command):
    help = "Puts a finished training folder on the Runs page. Every episode is replayed to check its score."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="the --output folder of `sprintboard train`")
        parser.add_argument("--name", default="", help="default: the folder's")
        parser.add_argument("--user", default="", help="make it this user's; default: listed for staff")

    def handle(self, *args: Any, **options: Any) -> None:
        store_and_report(self, options["folder"], username=options["user"], name=options["name"])
