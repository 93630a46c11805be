import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sprintboard.errors import InvalidInput
from sprintboard.site.benchmarks import (
    boards,
    campaign,
    forecasts,
    in_process,
    packs,
    readers,
    rollouts,
    scale,
    served,
    undoing,
)
from sprintboard.site.benchmarks.checkouts import other_checkout
from sprintboard.site.benchmarks.neighbours import measuring as neighbours
from sprintboard.site.management import base

COMPARABLE_MEASURES = ("library", "server")
DEFAULT_MEASURES = (*COMPARABLE_MEASURES, "forecast", "campaign", "pack")


class Command(base.Command):
    help = "Measures speed, in process and through a throwaway server. Run it on an idle machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--only",
            choices=(
                *DEFAULT_MEASURES,
                "boards",
                "neighbours",
                "readers",
                "rollouts",
                "scale",
                "soak",
                "undo",
            ),
            help="default: library, server, forecast, campaign and pack",
        )
        parser.add_argument(
            "--stock-python", metavar="PATH", help="a Python with openenv, to compare with its server"
        )
        parser.add_argument(
            "--database-url", default="", help="a database that may be filled; default: SQLite"
        )
        parser.add_argument(
            "--against", metavar="PATH", type=Path, help="another checkout to measure in turn with this one"
        )
        parser.add_argument(
            "--row", action="append", default=[], metavar="TEXT", help="of neighbours, only rows named so"
        )
        parser.add_argument("--adapter", metavar="PATH", type=Path, help="the model that plays the rollouts")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        database = options["database_url"]
        other = other_checkout(options["against"]) if options["against"] else None
        if other and (database or options["only"] not in (None, "rollouts", *COMPARABLE_MEASURES)):
            raise InvalidInput("--against compares the library, the server on SQLite, and rollouts.")
        if bool(options["adapter"]) != (options["only"] == "rollouts"):
            raise InvalidInput("--only rollouts and --adapter go together.")
        if options["row"] and options["only"] != "neighbours":
            raise InvalidInput("--row goes with --only neighbours.")
        measures: dict[str, Callable[[], Iterator[tuple[str, float]]]] = {
            "library": lambda: in_process.measure(other),
            "server": lambda: served.measure(options["stock_python"], database, other),
            "campaign": campaign.measure,
            "boards": lambda: boards.measure(database),
            "forecast": lambda: forecasts.measure(database),
            "pack": lambda: packs.measure(database),
            "neighbours": lambda: neighbours.measure(database, options["row"]),
            "readers": readers.measure,
            "rollouts": lambda: rollouts.measure(options["adapter"], other),
            "scale": lambda: scale.measure(database),
            "soak": lambda: scale.soak(database),
            "undo": undoing.measure,
        }
        default = COMPARABLE_MEASURES if other else DEFAULT_MEASURES
        chosen = [options["only"]] if options["only"] else default
        figures = (figure for name in chosen for figure in measures[name]())
        if options["json"]:
            self.stdout.write(json.dumps(dict(figures)))
            return
        for name, figure in figures:
            self.stdout.write(f"{name:<80}{figure:>10,}")
            self.stdout.flush()
        if "server" in chosen and not options["stock_python"]:
            self.stdout.write("Sockets were not measured: that needs --stock-python.")
