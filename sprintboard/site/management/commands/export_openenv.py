from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from sprintboard.episodes.protocols.openenv.folder import write_folder
from sprintboard.games.core.registry import get_game
from sprintboard.site.management import base


class Command(base.Command):
    help = "Writes a folder that `openenv push` can send to a Hugging Face Space."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="a new or an empty folder")
        parser.add_argument("--game", default="sprint", help="the game to serve at the root; default: sprint")

    def handle(self, *args: Any, **options: Any) -> None:
        write_folder(options["folder"], get_game(options["game"]))
        self.stdout.write(f"Wrote {options['folder']}. Send it with: openenv push {options['folder']}")
