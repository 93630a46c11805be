import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.backlogs.reader import read_backlog
from sprintboard.errors import InvalidInput
from sprintboard.site.management import base


class Command(base.Command):
    help = "Reads a tracker's export, and says what is in it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="store nothing")
        parser.add_argument("--json", action="store_true")
        parser.add_argument(
            "--map",
            action="append",
            default=[],
            metavar="HEADING=FIELD",
            help="read a column as this field, or as nothing",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["dry_run"]:
            raise InvalidInput(
                "An export cannot be stored as a board yet. Add --dry-run to see what is in it."
            )
        with options["file"].open("rb") as file:
            mapping = dict(pair.rpartition("=")[::2] for pair in options["map"])
            summary = read_backlog(file.read(MAX_BYTES + 1), mapping).summary()
        if options["json"]:
            self.stdout.write(json.dumps(summary))
            return
        for name, value in summary.items():
            self.stdout.write(f"{name.replace('_', ' ')}: {json.dumps(value, ensure_ascii=False)}")
