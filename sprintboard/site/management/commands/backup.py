from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection

from sprintboard.errors import InvalidInput
from sprintboard.site.management import base


class Command(base.Command):
    help = "Writes a consistent copy of the SQLite database, even while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise InvalidInput("This is for SQLite. Back PostgreSQL up with: pg_dump --format custom")
        if not Path(connection.settings_dict["NAME"]).exists():
            raise InvalidInput(f"There is no database at {connection.settings_dict['NAME']}.")
        file: Path = options["file"]
        file.touch(mode=0o600, exist_ok=False)
        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(file)])
        except BaseException:
            file.unlink()
            raise
        self.stdout.write(f"The database is copied to {file}.")
