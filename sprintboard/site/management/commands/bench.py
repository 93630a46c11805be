import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from typing import Any

from sprintboard.site.benchmarks import boards, in_process, scale, served
from sprintboard.site.management import base

USUAL = ("library", "server")


class Command(base.Command):
    help = "Measures speed, in process and through a throwaway server. Run it on an idle machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--only", choices=(*USUAL, "boards", "scale", "soak"), help="default: library and server"
        )
        parser.add_argument(
            "--stock-python", metavar="PATH", help="a Python with openenv, to compare with its server"
        )
        parser.add_argument(
            "--database-url", default="", help="a database that may be filled; default: SQLite"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        database = options["database_url"]
        measures: dict[str, Callable[[], Iterator[tuple[str, float]]]] = {
            "library": in_process.measure,
            "server": lambda: served.measure(options["stock_python"], database),
            "boards": lambda: boards.measure(database),
            "scale": lambda: scale.measure(database),
            "soak": lambda: scale.soak(database),
        }
        chosen = [options["only"]] if options["only"] else USUAL
        figures = (figure for name in chosen for figure in measures[name]())
        if options["json"]:
            self.stdout.write(json.dumps(dict(figures)))
            return
        for name, figure in figures:
            self.stdout.write(f"{name:<52}{figure:>10,}")
            self.stdout.flush()
        if "server" in chosen and not options["stock_python"]:
            self.stdout.write("Sockets were not measured: that needs --stock-python.")
