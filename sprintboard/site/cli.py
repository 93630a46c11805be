"""`sprintboard X` and `python manage.py X`."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from sprintboard import __version__

USAGE = """\
usage: sprintboard COMMAND [options]

  serve       run the web app, with a worker
  worker      run a Celery worker
  play        play in the terminal
  eval        have an agent play, and store the run
  validate    check that scenarios are solvable and the grader is hard to game
  train       train a model with SFT, then GRPO
  store_training
              put a folder that was trained elsewhere on the Runs page
  export_sft  write chat-format training data
  export_openenv
              write a folder for `openenv push`
  import      make a board from a tracker's export
  forecast    forecast from a tracker's export
  pack        make an inbox exam from a tracker's export
  bench       measure speed
  token       make an API token for a user
  backup      copy the SQLite database
  prune       delete guests' old episodes

Add --help to any of them. `sprintboard help` lists Django's own commands too.
"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sprintboard.site.settings")
    # A terminal that cannot show a character is no reason to stop.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        sys.stdout.write(USAGE)
    elif sys.argv[1:] == ["--version"]:
        sys.stdout.write(f"{__version__}\n")
    else:
        try:
            execute_from_command_line(["sprintboard", *sys.argv[1:]])
        except ImproperlyConfigured as error:
            sys.exit(f"Error: {error}")
