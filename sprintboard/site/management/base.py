"""What every SprintBoard command shares."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand
from django.db import OperationalError

from sprintboard.errors import InvalidInput, SprintBoardError, shorten


class Command(BaseCommand):
    """An expected failure is one line and exit status 1, never a traceback."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color",
        "--force-color",
    }  # fmt: skip

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except SprintBoardError as error:
            sys.exit(f"Error: {error}")
        except OperationalError as error:
            sys.exit(f"Error: cannot use the database. {error}")
        except OSError as error:
            sys.exit(f"Error: {error.filename or 'the system said'}: {error.strerror}.")
        except KeyboardInterrupt:
            sys.exit(130)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)


def add_game_options(parser: ArgumentParser) -> None:
    parser.add_argument("--size", help="sprint: standard or large")
    parser.add_argument("--roles", type=lambda text: text.split(","), help="product: such as taylor,sam")
    parser.add_argument("--task-description", help="product: an idea of your own")
    parser.add_argument("--pack", metavar="FILE", help="grooming: a real tracker, from `sprintboard pack`")


def game_options(options: dict[str, Any]) -> dict[str, Any]:
    return {
        name: options[name]
        for name in ("size", "roles", "task_description", "pack")
        if options[name] is not None
    }


def add_map_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--map",
        action="append",
        default=[],
        metavar="HEADING=FIELD",
        help="read a column as this field, or as nothing",
    )


def pairs(flag: str, arguments: list[str]) -> dict[str, str]:
    found = {}
    for argument in arguments:
        name, equals, value = argument.rpartition("=")
        if not equals:
            raise InvalidInput(f"{flag} takes NAME=VALUE, and '{shorten(argument)}' has no '='.")
        found[name] = value
    return found
