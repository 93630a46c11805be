"""Reads an export as its board has been told to, and tells it from another backlog that has the same keys."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from planning.boards.models import Board, Item, Upload
from planning.boards.names import MAX_NAME_LENGTH
from sprintboard.accounts.models import Workspace
from sprintboard.backlogs.headings import match_heading, normalise
from sprintboard.backlogs.items import Backlog, TrackerItem
from sprintboard.backlogs.reader import read_backlog, read_columns
from sprintboard.backlogs.tabular import JIRA_CLEAR
from sprintboard.errors import InvalidInput

_PROJECT_KEY = re.compile(r"(.+)-\d+")
_CLEARED_CELL = re.compile(b"," + re.escape(JIRA_CLEAR.encode()) + rb"(?:,|\r?$)", re.MULTILINE)
_FIELDS_OF_FIRST_RELEASE = {
    "", "key", "internal_id", "title", "description", "type", "status", "priority", "points", "assignees",
    "labels", "sprints", "epic", "created", "blocks", "blocked_by",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the user has said about how to read a file."""

    mapping: Mapping[str, str] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None

    def read(self, content: bytes, on_progress: Callable[[int], object] = lambda items: None) -> Backlog:
        if _CLEARED_CELL.search(content):
            raise InvalidInput(
                f"This file has {JIRA_CLEAR} in a cell, so it is an update for Jira, not a backlog. Its "
                "empty cells would empty fields here. Import it into Jira, and then export from Jira again."
            )
        return read_backlog(
            content, self.mapping, answers=self.answers, encoding=self.encoding, on_progress=on_progress
        )


def options_for(board: Board | None, content: bytes, given: ReadOptions) -> ReadOptions:
    """The given options, and what the board remembers of the file's other headings and questions."""
    if board is None:
        return given
    # Finding the headings means parsing the file.
    guesses = {} if board.mapping == {} else read_columns(content, encoding=given.encoding)
    remembered = _first_release_mapping(board, guesses) if board.mapping is None else board.mapping
    remapped_fields = set(given.mapping.values()) - {""}
    mapping = {
        heading: read_as
        for heading, read_as in remembered.items()
        if heading in guesses and read_as not in remapped_fields
    }
    return replace(given, mapping=mapping | dict(given.mapping), answers=board.answers | dict(given.answers))


def remember(board: Board, backlog: Backlog, options: ReadOptions) -> None:
    """`options` are from `options_for`. What is remembered of headings that this file lacks stays."""
    others = {
        heading: name for heading, name in (board.mapping or {}).items() if heading not in backlog.columns
    }
    # The reader's own spelling of each heading, because a mapping may give it in any case.
    mapped = {normalise(heading) for heading in options.mapping}
    board.mapping = others | {
        heading: name for heading, name in backlog.columns.items() if normalise(heading) in mapped
    }
    board.answers = board.answers | dict(options.answers)


def _first_release_mapping(board: Board, guesses: Mapping[str, str]) -> dict[str, str]:
    """The owner's corrections, which release 0.1.0 did not keep apart from its own guesses."""
    # It guessed only from headings that are still known, so any other was mapped by hand.
    mapping = {
        heading: name
        for heading, name in board.columns.items()
        if name not in ("", "internal_id")
        and match_heading(heading).field != name
        and board.container != "json"
    }
    uploads = board.uploads.filter(state=Upload.State.DONE).order_by("created")
    for submitted in uploads.values_list("mapping", flat=True):
        mapping |= submitted
    # Its form sent every column, and could offer none of the newer fields.
    return {
        heading: name
        for heading, name in mapping.items()
        if guesses.get(heading, "") in _FIELDS_OF_FIRST_RELEASE or name not in ("", "epic")
    }


def choose_board(
    workspace: Workspace, name: str, content: bytes, given: ReadOptions, *, is_named: bool
) -> str:
    """`name`, unless that board holds another backlog. Then it is `name 2`, or the next that will do.

    A name that the user gave (`is_named`) is overruled only if the file would overwrite other items.
    """
    for number in count(1):
        suffix = f" {number}" if number > 1 else ""
        candidate = name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        board = workspace.boards.filter(name=candidate).first()
        if board is None:
            break
        try:
            backlog = options_for(board, content, given).read(content)
        except InvalidInput:
            # The caller reads the file next, and reports what is wrong with it.
            break
        if not is_another_backlog(board, backlog, is_named=is_named and number == 1):
            break
    return candidate


def is_another_backlog(board: Board, backlog: Backlog, *, is_named: bool) -> bool:
    """Every repository has an issue 1, so a key that is only a number does not identify an item."""
    stored = {item.key.casefold(): item for item in board.items.only("board", "key", "title", "created")}
    shared = [(row, stored[row.key.casefold()]) for row in backlog.items if row.key.casefold() in stored]
    if board.project and backlog.project and (shared or not is_named):
        # A repository that has been renamed still has the same items.
        is_renamed = bool(shared) and all(_has_same_date(row, item) for row, item in shared)
        return board.project.casefold() != backlog.project.casefold() and not is_renamed
    if not shared:
        is_same_project = _projects(stored) & _projects(row.key for row in backlog.items)
        return bool(stored) and not (is_named or is_same_project)

    different = [(row, item) for row, item in shared if _is_another_item(row, item)]
    if is_named and len(different) == 1 and not (different[0][0].created and different[0][1].created):
        # One item with a new title is more likely to have been renamed.
        return False
    return 2 * len(different) > len(shared)


def _is_another_item(row: TrackerItem, item: Item) -> bool:
    has_titles = row.title != row.key and item.title != item.key
    return row.key.isdecimal() and has_titles and row.title != item.title and not _has_same_date(row, item)


def _has_same_date(row: TrackerItem, item: Item) -> bool:
    return row.created is not None and row.created == item.created


def _projects(keys: Iterable[str]) -> set[str]:
    """The prefixes of keys such as SHOP-7."""
    return {found[1].casefold() for found in map(_PROJECT_KEY.fullmatch, keys) if found}
