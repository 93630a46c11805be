from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.utils import timezone

from sprintboard.site.management import base
from sprintboard.site.pruning import prune
from sprintboard.site.startup import prepare_database

MAX_DAYS = 36_500


class Command(base.Command):
    help = "Deletes guests' old episodes, and whatever else is left over. Users' work is never touched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=base.positive, default=30, help="keep this many; default: 30")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        for name, count in prune(timezone.now() - timedelta(days=min(options["days"], MAX_DAYS))).items():
            self.stdout.write(f"{name} deleted: {count:,}")
