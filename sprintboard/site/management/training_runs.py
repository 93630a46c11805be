"""How `train` and `store_training` put a folder on the Runs page."""

import shlex
from pathlib import Path

from django.contrib.auth.models import User
from django.core.management import BaseCommand
from django.db import Error as DatabaseError

from evaluation.training.storing import store_training
from sprintboard.errors import InvalidInput, SprintBoardError, shorten
from sprintboard.site.startup import prepare_database
from sprintboard.training.folder import read_folder


def store_and_report(command: BaseCommand, path: Path, *, username: str = "", name: str = "") -> None:
    folder = read_folder(path)
    prepare_database()
    owner = None
    if username and not (owner := User.objects.filter(username=username).first()):
        raise InvalidInput(f"There is no user '{shorten(username)}'.")
    training, is_new = store_training(folder, owner=owner, name=name)
    state = "now" if is_new else "already"
    command.stdout.write(f"'{training}' is {state} on the Runs page, at {training.get_absolute_url()}")
    if name and not is_new and name != training.name:
        command.stdout.write("A stored run keeps its name, so --name changed nothing.")
    if owner is None:
        command.stdout.write(
            "That link opens for anyone. The Runs page lists it for staff who are signed in."
        )
    if training.why_no_replays:
        command.stdout.write(training.why_no_replays)


def store_or_warn(command: BaseCommand, path: Path) -> None:
    """Hours of training have succeeded by now, so a failure here does not fail the command."""
    try:
        store_and_report(command, path)
    except (SprintBoardError, DatabaseError, OSError) as error:
        command.stderr.write(
            f"Warning: the run is not on the Runs page. {error}\n"
            f"Its folder is untouched. To try again: sprintboard store_training {shlex.quote(str(path))}"
        )
