"""Sends the items that are marked for the next release to another board's backlog."""

from dataclasses import dataclass

from issues.trackers.decisions import items_with_outcome
from issues.trackers.models import Triage
from planning.boards.importing.merge import COLUMN_OF_FIELD, Merge
from planning.boards.importing.report import MergeChoices
from planning.boards.importing.storing import import_into, save_merge
from planning.boards.importing.tracker_plan import tracker_plan
from planning.boards.models import Board, Item
from planning.boards.names import clean_board_name
from planning.boards.recording import Recorder
from planning.boards.removal import delete_items
from planning.boards.team.members import MemberDirectory
from planning.boards.writing.changing import lock_board
from planning.boards.writing.pieces import in_pieces
from sprintboard.backlogs.items import Backlog, TrackerItem
from sprintboard.backlogs.meanings import Urgency
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Conflict

# The copies go into the backlog, so they leave their sprints behind.
_COPIED_FIELDS = {field: column for field, column in COLUMN_OF_FIELD.items() if field != "sprints"}


@dataclass(frozen=True, slots=True)
class Sending:
    board: Board
    added: int
    updated: int
    removed: list[str]
    kept: list[str]
    """Copies that have left the release, but hold work. They are marked absent, for a person to remove."""


def send_to_backlog(board: Board, target_name: str) -> Sending:
    """Imports the items into the workspace's board of this name, or a new one, as one change to undo."""
    target_name = clean_board_name(target_name)
    if target_name == board.name:
        raise InvalidInput("They are in this board's own backlog already. Name another board.", field="board")
    with lock_board(board):
        items = list(items_with_outcome(board, "next_release").order_by("position"))
        backlog = _as_backlog(items, board)
    _refuse_key_clashes(items, board, target_name)

    def send(target: Board, change: Recorder) -> Sending:
        change.summary = f"The next release of '{board.name}' is sent here."
        if not (items or target.items.filter(sent_from=board.pk).exists()):
            raise Conflict("Nothing is marked for the next release.")
        removed, kept = _withdraw_copies(board, target, {item.key.casefold() for item in items})
        merge = Merge(target, backlog, MergeChoices(), is_whole=False)
        for copy in merge.added:
            copy.sent_from = board.pk
        save_merge(merge, backlog, MergeChoices())
        return Sending(target, merge.report.added, merge.report.updated, removed, kept)

    return import_into(board.workspace, target_name, backlog, send, author=board.actor)


def _withdraw_copies(board: Board, target: Board, release_keys: set[str]) -> tuple[list[str], list[str]]:
    """Removes the copies that have left the release. Returns their keys, and those of any that stay."""
    copies = target.items.filter(sent_from=board.pk).defer("description")
    groomed_ids = set(Triage.objects.filter(item__board=target).values_list("item", flat=True))
    members = MemberDirectory(target)
    removed: list[Item] = []
    kept: list[Item] = []
    for copy in copies:
        if copy.key.casefold() not in release_keys:
            imported = tracker_plan(copy, target.sprint_names, members)
            is_edited = any(getattr(copy, name) != value for name, value in imported.items())
            is_marked = copy.flag or copy.notes or copy.pin is not None or copy.pk in groomed_ids
            (kept if is_edited or is_marked or copy.as_imported or copy.in_sprint else removed).append(copy)
    delete_items(target, removed)
    for batch in in_pieces([copy.pk for copy in kept]):
        Item.objects.filter(pk__in=batch).update(absent=True)
    return [copy.key for copy in removed], [copy.key for copy in kept]


def _refuse_key_clashes(items: list[Item], board: Board, target_name: str) -> None:
    """An import updates by key, so it would overwrite an unrelated item that happens to have the same one."""
    target_items = Item.objects.filter(board__in=board.workspace.boards.filter(name=target_name))
    existing_by_key = {item.key.casefold(): item for item in target_items.only("key", "title", "created")}
    for item in items:
        existing = existing_by_key.get(item.key.casefold())
        if existing and not _is_same_item(item, existing):
            raise Conflict(
                f"'{target_name}' has a different item with the key {item.key}. Name another board."
            )


def _is_same_item(one: Item, other: Item) -> bool:
    return one.title == other.title or (one.created is not None and one.created == other.created)


def _as_backlog(items: list[Item], board: Board) -> Backlog:
    keys = {item.key for item in items}
    links = board.links.values_list("blocker", "blocked")
    return Backlog(
        board.tracker,
        items=[_copy(item) for item in items],
        links={(blocker, blocked): None for blocker, blocked in links if blocked in keys},
        columns={
            heading: field for heading, field in board.columns.items() if field in (*_COPIED_FIELDS, "key")
        },
        accounts=dict(board.members.values_list("name", "account")),
        priority_names={Urgency(int(urgency)): name for urgency, name in board.priority_names.items()},
        container=board.container,
        project=board.project,
    )


def _copy(item: Item) -> TrackerItem:
    return TrackerItem(item.key, **{field: getattr(item, column) for field, column in _COPIED_FIELDS.items()})
