import json
import shlex
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User

from planning.boards.importing.reading import ReadOptions, choose_board, options_for
from planning.boards.importing.storing import ImportResult, store_backlog
from planning.boards.names import board_name_for_file, clean_board_name
from sprintboard.accounts.access import home_workspace
from sprintboard.backlogs.items import MAX_BYTES, Backlog
from sprintboard.errors import InvalidInput, shorten
from sprintboard.site.management import base
from sprintboard.site.startup import create_first_admin, one_at_a_time, prepare_database, sign_in_notice


class Command(base.Command):
    help = "Makes a board from a tracker's export, or updates the board that has its name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="say what is in it, and store nothing")
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--rows", action="store_true", help="also list every item as it was read")
        parser.add_argument("--encoding", help="such as cp1250; default: detected")
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="QUESTION=CHOICE",
            help="answer a question that --dry-run lists",
        )
        parser.add_argument("--board", help="its name; default: the file's")
        parser.add_argument("--user", help="its owner; default: the first admin")
        base.add_map_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        name = clean_board_name(options["board"] or board_name_for_file(options["file"].name))
        given = ReadOptions(
            base.pairs("--map", options["map"]),
            base.pairs("--answer", options["answer"]),
            options["encoding"],
        )
        with options["file"].open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if options["dry_run"]:
            summary = _summarise(given.read(content), given, with_rows=options["rows"])
        else:
            prepare_database()
            workspace = home_workspace(self._owner(options["user"]))
            name = choose_board(workspace, name, content, given, is_named=bool(options["board"]))
            remembered = options_for(workspace.boards.filter(name=name).first(), content, given)
            backlog = remembered.read(content)
            summary = _summarise(backlog, given, with_rows=options["rows"])
            summary |= _describe_stored(store_backlog(workspace, name, backlog, remembered))
        if options["json"]:
            self.stdout.write(json.dumps(summary))
            return
        self._print(summary)

    def _print(self, summary: dict[str, Any]) -> None:
        """What was left out comes first, and the questions last, where they are seen."""
        warnings, questions, rows = summary.pop("warnings"), summary.pop("questions"), summary.pop("rows", [])
        for warning in warnings:
            self.stdout.write(f"warning: {warning}")
        for label, value in [*summary.items(), *(("row", row) for row in rows)]:
            self.stdout.write(f"{label.replace('_', ' ')}: {json.dumps(value, ensure_ascii=False)}")
        for question in questions:
            if not question["answer"]:
                self.stdout.write(f"question: {question['text']}")
                for choice, label in question["choices"].items():
                    flag = shlex.quote(f"{shorten(question['id'], 300)}={choice}")
                    self.stdout.write(f"  --answer {flag}    {label}")

    def _owner(self, username: str | None) -> User:
        if username is None:
            with one_at_a_time():
                if password := create_first_admin():
                    self.stderr.write(sign_in_notice(password), str)
        users = User.objects.filter(username=username) if username else User.objects.filter(is_superuser=True)
        if owner := users.order_by("pk").first():
            return owner
        raise InvalidInput(f"There is no user '{username or 'admin'}'. Name the board's owner with --user.")


def _summarise(backlog: Backlog, given: ReadOptions, *, with_rows: bool) -> dict[str, Any]:
    if unasked := given.answers.keys() - {question.id for question in backlog.questions}:
        raise InvalidInput(
            f"The file raises no question '{shorten(min(unasked))}'. --dry-run lists those it does."
        )
    rows = {"rows": [item.row() for item in backlog.items]} if with_rows else {}
    return backlog.summary() | rows


def _describe_stored(stored: ImportResult) -> dict[str, Any]:
    board = stored.board
    names = {"board": board.name, "board_id": str(board.pk), "task_id": board.task_id}
    details = stored.report.model_dump(
        include={"conflicts", "absent_items", "absent_links", "offered_sprint"}
    )
    worth_saying = {name: value for name, value in details.items() if value}
    return stored.counts() | worth_saying | names | {"page": board.get_absolute_url()}
