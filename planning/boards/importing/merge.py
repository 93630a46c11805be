"""Merges an export into a board's items. What the tracker changed is taken, and the team's edits stay."""

import re
from dataclasses import fields, replace
from datetime import datetime
from typing import Any

from planning.boards.importing.edited_fields import Disagreement, LiftedEdits
from planning.boards.importing.links import LinkMerge
from planning.boards.importing.report import (
    MAX_NAMED,
    FieldChange,
    MergeChoices,
    MergeConflict,
    MergeReport,
    NamedItem,
)
from planning.boards.importing.sprints import sprint_to_offer
from planning.boards.importing.three_way import ItemPlan, merge_plans
from planning.boards.models import Board, Item
from planning.boards.names import claim_handle, clean_person_name
from planning.boards.stories.edits import derive_meaning, imported_text
from planning.boards.team.members import MemberDirectory
from planning.boards.writing.pieces import insert_rows, upsert_rows
from sprintboard.backlogs.items import MAX_ITEMS, Backlog, TrackerItem
from sprintboard.backlogs.meanings import State, Urgency
from sprintboard.domain.work import fold_key
from sprintboard.errors import shorten
from sprintboard.parsing import TooLarge

COLUMN_OF_FIELD = {
    field.name: "tracker_urgency" if field.name == "urgency" else field.name
    for field in fields(TrackerItem)
    if field.name != "key"
}
"""For each field of a `TrackerItem`, the field of `Item` that holds its last imported value."""

_UPDATED_COLUMNS = (
    *COLUMN_OF_FIELD.values(),
    *("key", "handle", "folded", "absent", "kind", "is_open", "in_sprint", "holder", "estimate", "urgency"),
    *("made_here", "as_imported", "backlog_owner", "finished_in"),
)
# These only restate other fields, so a report leaves them out.
_UNREPORTED_FIELDS = {"urgency", "is_subtask", "sources"}
_NUMBERED_KEY = re.compile(r"(?:[A-Z]+-)?\d+")
_KEY_MADE_FROM_TITLE = re.compile(r"T-[0-9a-f]{8}")
_SHOWN_LENGTH = 120


class Merge:
    """One export and one board. Making it writes nothing, so a preview is a merge that is not saved."""

    def __init__(
        self, board: Board, backlog: Backlog, choices: MergeChoices, *, is_whole: bool = True
    ) -> None:
        """Unless the export `is_whole`, what it lacks does not count as absent."""
        self.board = board
        self.report = MergeReport(board_id=str(board.pk), revision=board.revision)
        self.items = {item.key.casefold(): item for item in board.items.all()}
        """Keys match in any case."""
        self.added: list[Item] = []
        self.absent: list[Item] = []
        self._backlog = backlog
        self._choices = choices
        self._known_fields = backlog.known_fields()
        self._taken_handles = {item.folded for item in self.items.values()}
        self._names_by_id: dict[int | None, str] = dict(board.members.values_list("pk", "name"))
        self._spellings = {name.casefold(): name for name in self._names_by_id.values()}
        self._changed: dict[int, Item] = {}
        self._owners: list[tuple[Item, str | None]] = []

        self.report.offered_sprint = sprint_to_offer(board, list(self.items.values()), backlog)
        keys_in_file = {row.key.casefold() for row in backlog.items}
        self._adopt_real_keys(keys_in_file)
        self._merge_rows()
        if is_whole:
            self._mark_absent(keys_in_file)
        self.links = LinkMerge(board, backlog, self.items, is_whole=is_whole)
        self._finish_report()

    @property
    def changes_items(self) -> bool:
        return bool(self.added or self._changed or self.links.changes_anything)

    def save(self) -> None:
        """Call this while the board is locked, as it must have been since the merge was made."""
        self._check_size()
        members = MemberDirectory(self.board, self._backlog.accounts)
        members.refresh_accounts()
        for item, owner in self._owners:
            for person in item.assignees:
                members.get_or_create(person)
            item.holder_id = members.get_or_create(owner).pk if owner else None
        insert_rows(self.added)
        upsert_rows(self._changed.values(), _UPDATED_COLUMNS, unique=["id"])
        self.links.save()

    def _merge_rows(self) -> None:
        # Removals leave gaps, so the count of items may be a position that is taken.
        first_position = 1 + max((item.position for item in self.items.values()), default=-1)
        for row in _oldest_first(self._backlog.items):
            item = self.items.get(row.key.casefold())
            if item is None:
                self._add(row, first_position + len(self.added))
            else:
                self._update(item, row)

    def _adopt_real_keys(self, keys_in_file: set[str]) -> None:
        """An item whose key was made up here takes the key that this file gives for its title."""
        keyless = {
            imported_text(item, "title"): item
            for key, item in self.items.items()
            if key not in keys_in_file and (item.made_here or _KEY_MADE_FROM_TITLE.fullmatch(item.key))
        }
        for row in self._backlog.items:
            if row.title in keyless and row.key.casefold() not in self.items:
                item = self.items.pop(keyless.pop(row.title).key.casefold())
                self._set_key(item, row.key)
                self._changed[item.pk] = item

    def _set_key(self, item: Item, key: str) -> None:
        item.key = key
        item.handle = claim_handle(key, self._taken_handles)
        item.folded = fold_key(item.handle)
        self.items[key.casefold()] = item

    def _add(self, row: TrackerItem, position: int) -> None:
        item = Item(board=self.board, position=position)
        self._set_key(item, row.key)
        self._set_tracker_fields(item, {name: _stored(getattr(row, name)) for name in COLUMN_OF_FIELD})
        self._set_plan(item, self._imported_plan(item))
        self.added.append(item)

    def _update(self, item: Item, row: TrackerItem) -> None:
        team = ItemPlan(item.in_sprint, self._names_by_id.get(item.holder_id), item.estimate, item.urgency)
        edits = LiftedEdits(item, self.board)
        old = self._imported_plan(item)
        values = self._changed_values(item, row)
        if values or item.absent or item.made_here:
            item.absent = item.made_here = False
            self._changed[item.pk] = item
        if values:
            self._report_changes(item, values)
            self._set_tracker_fields(item, values)
        new = self._imported_plan(item) if values else old
        edits.put_back(lambda sides: self._settle_edit(item, sides))
        if new.owner != old.owner and item.is_open:
            item.backlog_owner_id = None
        merged = self._merge_plan(item, old, new, team) if values else team
        self.report.edits_kept += merged.is_edit_of(new) or bool(item.as_imported)

    def _merge_plan(self, item: Item, old: ItemPlan, new: ItemPlan, team: ItemPlan) -> ItemPlan:
        if not item.is_open and (item.finished_in_id or "state" in item.as_imported):
            # Work that was finished here stays where it was finished, wherever the tracker has taken it.
            new = replace(old, estimate=new.estimate, urgency=new.urgency)
        merged = merge_plans(old, new, team, lambda field: self._settle(item, field, old, new, team))
        self._set_plan(item, merged)
        return merged

    def _changed_values(self, item: Item, row: TrackerItem) -> dict[str, Any]:
        """A file with fewer columns than the last one must not empty the other fields, or their meanings."""
        values = {name: _stored(getattr(row, name)) for name in self._known_fields & COLUMN_OF_FIELD.keys()}
        if item.priority and "priority" not in values:
            values.pop("urgency", None)
        if item.status and "status" not in values and row.state == State.OPEN:
            values.pop("state", None)
        values["sources"] = item.sources | row.sources
        return {
            name: value for name, value in values.items() if getattr(item, COLUMN_OF_FIELD[name]) != value
        }

    def _set_tracker_fields(self, item: Item, values: dict[str, Any]) -> None:
        for name, value in values.items():
            setattr(item, COLUMN_OF_FIELD[name], value)
        derive_meaning(item, self.board)

    def _imported_plan(self, item: Item) -> ItemPlan:
        in_sprint = not self.board.sprint_names.isdisjoint(item.sprints)
        owner = None
        if item.assignees:
            name = clean_person_name(item.assignees[0])
            owner = self._spellings.setdefault(name.casefold(), name)
        other_sprint = item.sprints[-1] if item.sprints and not in_sprint else ""
        return ItemPlan(in_sprint, owner, item.points, item.tracker_urgency, other_sprint, item.is_started)

    def _set_plan(self, item: Item, plan: ItemPlan) -> None:
        item.in_sprint, item.estimate, item.urgency = plan.in_sprint, plan.estimate, plan.urgency
        if plan.in_sprint:
            item.backlog_owner_id = item.finished_in_id = None
        # An owner may have no row in the database yet.
        self._owners.append((item, plan.owner if plan.in_sprint else None))

    def _settle(self, item: Item, field: str, old: ItemPlan, new: ItemPlan, team: ItemPlan) -> bool:
        """Reports a conflict, and says whether the team's value wins it."""
        conflict_id = f"{field}:{item.key}"
        starter = new.starter_since(old) if field in ("owner", "sprint") else None
        conflict = MergeConflict(
            id=conflict_id,
            key=item.key,
            title=shorten(item.title, _SHOWN_LENGTH),
            field=field,
            last_import=self._describe(old, field),
            board=self._describe(team, field),
            tracker=self._describe(new, field),
            winner=self._choices.winner(conflict_id, default="tracker" if starter else "board"),
            started_by=starter or "",
        )
        self.report.conflicts.append(conflict)
        return conflict.winner == "board"

    def _settle_edit(self, item: Item, sides: Disagreement) -> bool:
        """As `_settle`, for a field that is no part of the plan."""
        conflict_id = f"{sides.field}:{item.key}"
        conflict = MergeConflict(
            id=conflict_id,
            key=item.key,
            title=shorten(item.title, _SHOWN_LENGTH),
            field=sides.field,
            last_import=_shown(sides.last_import),
            board=_shown(sides.board),
            tracker=_shown(sides.tracker),
            winner=self._choices.winner(conflict_id, default=sides.default_winner),
        )
        self.report.conflicts.append(conflict)
        return conflict.winner == "board"

    def _describe(self, plan: ItemPlan, field: str) -> str:
        owner = plan.owner or "no owner"
        descriptions = {
            "sprint": f"{self.board.sprint}, {owner}" if plan.in_sprint else plan.other_sprint or "backlog",
            "owner": owner,
            "estimate": _shown(plan.estimate) or "no estimate",
            "priority": Urgency(plan.urgency).name.lower(),
        }
        return descriptions[field]

    def _mark_absent(self, keys_in_file: set[str]) -> None:
        lacking = [item for key, item in self.items.items() if key not in keys_in_file]
        self.absent = [item for item in lacking if not item.made_here]
        for item in self.absent:
            if not item.absent:
                item.absent = True
                self._changed[item.pk] = item

    def _report_changes(self, item: Item, values: dict[str, Any]) -> None:
        self.report.updated += bool(values.keys() - {"sources"})
        for name in sorted(values.keys() - _UNREPORTED_FIELDS):
            if len(self.report.changes) < MAX_NAMED:
                old, new = _shown(getattr(item, name)), _shown(values[name])
                self.report.changes.append(FieldChange(key=item.key, field=name, old=old, new=new))

    def _finish_report(self) -> None:
        self.report.added, self.report.added_items = len(self.added), _named(self.added)
        self.report.absent, self.report.absent_items = len(self.absent), _named(self.absent)
        self.links.add_to(self.report)

    def _check_size(self) -> None:
        removed = len(self.absent) if self._choices.remove_absent_items else 0
        if len(self.items) - removed > MAX_ITEMS:
            raise TooLarge(f"With these, the board would have more than the limit of {MAX_ITEMS:,} items.")


def _stored(value: Any) -> Any:
    """The value as the database gives it back, so that the two compare equal."""
    if isinstance(value, State | Urgency):
        return value.value
    return list(value) if isinstance(value, tuple) else value


def _shown(value: Any) -> str:
    if isinstance(value, list):
        value = ", ".join(value)
    elif isinstance(value, float):
        value = f"{value:g}"
    elif isinstance(value, datetime):
        value = f"{value:%Y-%m-%d %H:%M %Z}"
    return shorten(value or "", _SHOWN_LENGTH)


def _named(items: list[Item]) -> list[NamedItem]:
    return [
        NamedItem(key=item.key, title=shorten(item.title, _SHOWN_LENGTH), in_sprint=item.in_sprint)
        for item in items[:MAX_NAMED]
    ]


def _oldest_first(rows: list[TrackerItem]) -> list[TrackerItem]:
    """With no dates, numbered keys give the order. Failing that, the file does."""
    if all(row.created for row in rows):
        return sorted(rows, key=lambda row: (row.created, len(row.key), row.key))
    if all(_NUMBERED_KEY.fullmatch(row.key) for row in rows):
        return sorted(rows, key=lambda row: (len(row.key), row.key))
    return rows
