import json
from argparse import ArgumentParser
from itertools import chain
from typing import Any

from sprintboard.site.benchmarks import in_process, served
from sprintboard.site.management import base


class Command(base.Command):
    help = "Measures speed, in process and through a throwaway server. Run it on an idle machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--only", choices=("library", "server"))
        parser.add_argument(
            "--stock-python", metavar="PATH", help="a Python with openenv, to compare with its server"
        )
        parser.add_argument(
            "--database-url", default="", help="a database that may be filled; default: SQLite"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        figures = chain(
            in_process.measure() if options["only"] != "server" else (),
            served.measure(options["stock_python"], options["database_url"])
            if options["only"] != "library"
            else (),
        )
        if options["json"]:
            self.stdout.write(json.dumps(dict(figures)))
            return
        for name, figure in figures:
            self.stdout.write(f"{name:<52}{figure:>10,}")
        if options["only"] != "library" and not options["stock_python"]:
            self.stdout.write("Sockets were not measured: that needs --stock-python.")
