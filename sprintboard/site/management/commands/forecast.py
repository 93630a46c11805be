from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from pathlib import Path
from typing import Any

from django.utils import timezone

from sprintboard.backlogs.dated_work import work_in
from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.backlogs.reader import read_backlog
from sprintboard.domain.forecast.reporting import DEFAULT_WEEKS, Forecaster
from sprintboard.domain.forecast.wording import sentences
from sprintboard.site.management import base


def iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"'{text}' is not a date such as 2027-03-31") from None


class Command(base.Command):
    help = "Forecasts from a tracker's export: how much gets done, and when. It stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        ahead = parser.add_mutually_exclusive_group()
        ahead.add_argument("--weeks", type=base.positive, help=f"how far ahead; default: {DEFAULT_WEEKS}")
        ahead.add_argument("--by", type=iso_date, metavar="YYYY-MM-DD", help="or up to this day")
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--encoding", help="such as cp1250; default: detected")
        base.add_map_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        with options["file"].open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        backlog = read_backlog(content, base.pairs("--map", options["map"]), encoding=options["encoding"])
        report = Forecaster(work_in(backlog, timezone.localtime())).report(
            weeks=options["weeks"] or DEFAULT_WEEKS, by=options["by"], warnings=backlog.warnings
        )
        self.stdout.write(report.model_dump_json() if options["json"] else "\n".join(sentences(report)))
