"""Makes, reads and exports decisions about a real tracker's items. Nothing is written to the tracker."""

from collections.abc import Iterator, Sequence, Sized
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from issues.lanes import LANE_TITLES, PostedDecision
from issues.trackers.models import Triage
from planning.boards import history
from planning.boards.batching import BATCH_SIZE
from planning.boards.models import Board, Item
from planning.boards.removal import name_some
from planning.boards.writing.changing import lock_board
from planning.boards.writing.pieces import delete_rows, insert_rows
from sprintboard.backlogs.exporting.gh_script import DecidedIssue, gh_script
from sprintboard.backlogs.spreadsheet import csv_lines
from sprintboard.domain.triage import INBOX, TriageDecision
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import storable
from sprintboard.web.errors import Conflict

MAX_AT_ONCE = BATCH_SIZE
# A spreadsheet may have been made from GitHub's issues.
_MAY_BE_GITHUB = ("github", "github_project", "spreadsheet")


class Decided(NamedTuple):
    items: list[Item]
    summary: str


def find_item(board: Board, key: str, field: str = "key") -> Item:
    return require_items(board, [key], field)[0]


def require_items(board: Board, keys: Sequence[str], field: str = "key") -> list[Item]:
    """For each key, the item with exactly that key, or else with it in another case or after a '#'."""
    keys = [storable(key).strip() for key in keys]
    items = board.items.order_by()
    found = {item.key: item for item in items.filter(key__in=keys)}
    if inexact_keys := [key for key in keys if key not in found]:
        id_by_folded_key = {key.casefold(): item_id for key, item_id in items.values_list("key", "pk")}
        ids = {key: id_by_folded_key.get(key.removeprefix("#").casefold()) for key in inexact_keys}
        items_by_id = items.in_bulk([item_id for item_id in ids.values() if item_id])
        for key, item_id in ids.items():
            if item_id not in items_by_id:
                raise InvalidInput(f"There is no item '{shorten(key)}' on this board.", field=field)
            found[key] = items_by_id[item_id]
    return [found[key] for key in keys]


def items_with_outcome(board: Board, outcome: str) -> QuerySet[Item]:
    """The inbox has the open items, oldest first. Other outcomes have the latest decision first."""
    if outcome == INBOX:
        return board.items.filter(is_open=True, triage=None)
    return board.items.filter(triage__outcome=outcome).order_by("-triage__decided", "position")


def decide(board: Board, key: str, outcome: str, original_key: str | None = None) -> Item:
    """Stores an item's decision in place of any earlier one. The outcome `inbox` takes a decision back."""
    [item] = decide_many(board, [PostedDecision(key, outcome, original_key)]).items
    return item


def decide_many(board: Board, posted: Sequence[PostedDecision]) -> Decided:
    """Stores all the decisions as one change to undo, or else none of them."""
    check_batch_size(posted, "decisions")
    # The board's lock also keeps two items from being made duplicates of each other at the same moment.
    with lock_board(board):
        items = require_items(board, [decision.key for decision in posted])
        triages = [TriageDecision.from_outcome(one.outcome, one.duplicate_of or None) for one in posted]
        original_keys = [triage.duplicate_of for triage in triages if triage.duplicate_of]
        originals = dict(zip(original_keys, require_items(board, original_keys, "duplicate_of"), strict=True))

        now = timezone.now()
        rows: dict[int, Triage] = {}
        for item, triage in zip(items, triages, strict=True):
            if item.pk in rows:
                raise InvalidInput(f"{item.key} is decided twice.", field="key")
            original = originals[triage.duplicate_of] if triage.duplicate_of else None
            rows[item.pk] = Triage(item=item, outcome=triage.outcome, original=original, decided=now)
        if originals:
            _refuse_cycles(board, rows)

        with history.record(board, _summarize(list(rows.values())), rows=len(rows)) as change:
            earlier_decisions = Triage.objects.filter(item__in=list(rows))
            change.watch(earlier_decisions)
            delete_rows(earlier_decisions)
            insert_rows(row for row in rows.values() if row.outcome != INBOX)
    return Decided(items, change.summary)


def check_batch_size(batch: Sized, field: str) -> None:
    if not batch:
        raise InvalidInput("Nothing was chosen.", field=field)
    if len(batch) > MAX_AT_ONCE:
        raise InvalidInput(f"At most {MAX_AT_ONCE} can be decided at once.", field=field)


def _summarize(rows: Sequence[Triage]) -> str:
    keys = name_some([row.item.key for row in rows])
    lanes = ", ".join(dict.fromkeys(LANE_TITLES[row.outcome] for row in rows))
    return f"{keys} {'is' if len(rows) == 1 else 'are'} groomed: {lanes}."


def _refuse_cycles(board: Board, rows: dict[int, Triage]) -> None:
    """Checks the board as it would be with `rows`, which are by item id."""
    stored = Triage.objects.filter(item__board=board, outcome="duplicate").values_list("item", "original")
    original_of = dict(stored) | {item_id: row.original_id for item_id, row in rows.items()}
    leads_to_a_root: set[int] = set()
    for item_id, row in rows.items():
        chain: set[int] = set()
        ancestor_id: int | None = item_id
        while ancestor_id is not None and ancestor_id not in leads_to_a_root:
            if ancestor_id in chain:
                key = rows.get(ancestor_id, row).item.key
                raise InvalidInput(f"That would make {key} a duplicate of itself.", field="duplicate_of")
            chain.add(ancestor_id)
            ancestor_id = original_of.get(ancestor_id)
        leads_to_a_root |= chain


def decisions_of(board: Board) -> QuerySet[Triage]:
    rows = Triage.objects.filter(item__board=board).select_related("item", "original")
    return rows.defer("item__description", "original__description").order_by("item__position")


def decisions_csv(board: Board) -> Iterator[str]:
    rows = []
    for row in decisions_of(board):
        decision, priority, original = row.to_domain()
        # The game counts "won't fix" as a priority of work that is kept, but no reader of this file would.
        rows.append(
            (
                row.item.key,
                row.item.title,
                priority if priority == "wont_fix" else decision,
                priority,
                original,
            )
        )
    return csv_lines(("Key", "Title", "Decision", "Planned for", "Duplicate of"), rows)


def may_be_from_github(board: Board) -> bool:
    return board.tracker in _MAY_BE_GITHUB


def decisions_script(board: Board) -> str:
    if not may_be_from_github(board):
        raise Conflict("This board is not from GitHub, so a gh script would change the wrong issues.")
    # What a later import shows to be closed needs nothing more.
    rows = decisions_of(board).filter(item__is_open=True)
    issues = [DecidedIssue(row.item.key, row.item.title, row.to_domain()) for row in rows]
    return gh_script(issues, repository=board.project)
