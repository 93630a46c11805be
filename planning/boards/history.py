"""A board's history, in which every change can be undone and redone.

A change stores the rows that it altered, as they were. Undo swaps those with the rows as they are, so the
change then holds what redo needs. That is exact only while nothing later has altered the same rows, so a
change is undone out of turn only if it and all that came after it altered different items, and nothing else.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from planning.boards.batching import BATCH_SIZE, in_batches
from planning.boards.locking import change_board
from planning.boards.models import Board, Change, Item, Sprint
from planning.boards.planning.cycles import forget_cycles
from sprintboard.errors import shorten
from sprintboard.web.errors import Conflict

UNDO_DEPTH = 1_000
# A change to more items than this counts as one to the whole board.
MAX_ITEM_IDS = 200
MAX_SUMMARY_QUOTED = 200

Values = dict[str, Any]
Rows = dict[str, Values | None]
"""By primary key: some of a row's values, or None for a row that does not exist."""

_NOT_UNDONE = {"id", "workspace_id", "revision", "playable_id", "stories_made"}


@dataclass(slots=True)
class _Watch:
    queryset: QuerySet[Any]
    fields: Sequence[str]
    before: dict[str, Values]


class Recorder:
    """Finds what a change did, by comparing the rows that it watches before and after."""

    def __init__(self, board: Board, summary: str) -> None:
        self.board = board
        self.summary = summary
        self._watches: list[_Watch] = []
        self._board_before = _board_values(board)
        self.is_undoable = True

    def watch(self, queryset: QuerySet[Any], *fields: str) -> None:
        """Call this before the rows change. Name `fields` only if no row joins or leaves the queryset."""
        self._watches.append(_Watch(queryset, fields, _read(queryset, fields)))

    def watch_items(self, items: Sequence[Item], *fields: str) -> None:
        for batch in in_batches([item.pk for item in items]):
            self.watch(Item.objects.filter(pk__in=batch), *fields)

    def watch_everything(self) -> None:
        self.watch(self.board.items.all())
        self.watch(self.board.members.all())
        self.watch(self.board.sprints.all())
        self.watch_references()

    def watch_references(self) -> None:
        """What goes when an item does: links, and other apps' models that set `is_in_board_history`."""
        self.watch(self.board.links.all())
        for relation in Item._meta.related_objects:
            model: Any = relation.related_model
            if getattr(model, "is_in_board_history", False):
                self.watch(model.objects.filter(**{f"{relation.field.name}__board": self.board}))

    def altered_rows(self) -> dict[str, Rows]:
        """By model label, what the altered rows held before."""
        altered: defaultdict[str, Rows] = defaultdict(dict)
        for watch in self._watches:
            label = watch.queryset.model._meta.label_lower
            after = _read(watch.queryset, watch.fields)
            for key in watch.before.keys() | after.keys():
                old, new = watch.before.get(key), after.get(key)
                if old != new:
                    # Where two watches cover a row, the earlier one has the values from before the change.
                    values = _differing(old, new) if old and new else old
                    earlier = altered[label].get(key, {})
                    altered[label][key] = None if values is None or earlier is None else values | earlier
        if settings := _differing(self._board_before, _board_values(self.board)):
            altered[Board._meta.label_lower][str(self.board.pk)] = settings
        return altered


@contextmanager
def record(board: Board, summary: str = "", expected_revision: int | None = None) -> Iterator[Recorder]:
    """Runs the block with the board locked, as one change to undo. The board's own fields are watched."""
    with change_board(board, expected_revision):
        recorder = Recorder(board, summary)
        yield recorder
        if recorder.is_undoable and (rows := recorder.altered_rows()):
            board.changes.filter(can_redo=True).update(can_redo=False, rows={})
            board.changes.create(
                summary=recorder.summary,
                rows=rows,
                item_ids=_only_items(rows),
                revision=board.revision + 1,
                made=timezone.now(),
                author=board.actor,
                author_name=_actors_name(board),
            )
            too_old = board.changes.values_list("pk", flat=True)[UNDO_DEPTH:]
            Change.objects.filter(pk__in=list(too_old)).delete()


def latest_change(board: Board) -> Change | None:
    """The one that was last made, undone or redone."""
    return board.changes.defer("rows").order_by("-revision", "-id").first()


def next_to_undo(board: Board) -> Change | None:
    """The actor's latest change. One that names no author is anyone's."""
    own = Q(author=board.actor) | Q(author_name="") if board.actor else Q()
    return board.changes.filter(own, undone=False).defer("rows").first()


def next_to_redo(board: Board) -> Change | None:
    own = Q(undone_by=board.actor) | Q(undone_by_name="") if board.actor else Q()
    return board.changes.filter(own, can_redo=True).defer("rows").order_by("-revision", "id").first()


def undo(board: Board, *, change_id: int | None = None, expected_revision: int | None = None) -> str:
    """Takes back the actor's latest change. A teammate's must be named, by `change_id`."""
    with change_board(board, expected_revision):
        standing = board.changes.filter(undone=False)
        change = next_to_undo(board) if change_id is None else standing.filter(pk=change_id).first()
        if change is None:
            if change_id is not None:
                raise Conflict("That change is already undone, or is no longer in the history.")
            raise Conflict(f"There is nothing{' of yours' if standing.exists() else ''} to undo.")
        if later := _first_overlap(standing.filter(pk__gt=change.pk), change.item_ids):
            raise Conflict(f"That cannot be undone while this later change stands. {describe(later)}")
        change.undone_by, change.undone_by_name = board.actor, _actors_name(board)
        _swap(board, change)
    return f"Undid: {change.summary}"


def redo(board: Board, *, expected_revision: int | None = None) -> str:
    """Makes again the change that the actor last undid."""
    with change_board(board, expected_revision):
        change = next_to_redo(board)
        if change is None:
            raise Conflict("There is nothing to redo.")
        undone_since = board.changes.filter(can_redo=True, revision__gt=change.revision)
        if other := _first_overlap(undone_since, change.item_ids):
            raise Conflict(f"That cannot be redone until this is. {describe(other)}")
        change.undone_by, change.undone_by_name = None, ""
        _swap(board, change)
    return f"Redid: {change.summary}"


def require_unchanged(board: Board, items: Sequence[Item], seen_revision: int) -> None:
    """Refuses a move from a page that is out of date about these items. Other items may have changed."""
    # A change that can no longer be redone has lost its rows.
    to_items = Q(rows__has_key=Item._meta.label_lower) | Q(undone=True)
    since = board.changes.filter(to_items, revision__gt=seen_revision)
    if items and (change := _first_overlap(since, [item.pk for item in items])):
        raise Conflict(f"The board had changed, so that move was not made. {describe(change)}")


def changes_to(item: Item) -> list[Change]:
    """Newest first. Changes to the whole board, such as imports, are left out."""
    changes = item.board.changes.filter(item_ids__isnull=False).defer("rows")
    return [change for change in changes if item.pk in (change.item_ids or ())]


def describe(change: Change) -> str:
    summary = shorten(change.summary, MAX_SUMMARY_QUOTED)
    if change.undone:
        return f"{change.undone_by_name or 'Someone'} undid: {summary}"
    return f"{change.author_name}: {summary}" if change.author_name else summary


def _first_overlap(changes: QuerySet[Change], item_ids: Sequence[int] | None) -> Change | None:
    """The newest of these that may bear on the items. None for `item_ids` means the whole board."""
    for change in changes.defer("rows"):
        if item_ids is None or change.item_ids is None or set(item_ids).intersection(change.item_ids):
            return change
    return None


def _only_items(rows: dict[str, Rows]) -> list[int] | None:
    items = rows.get(Item._meta.label_lower, {})
    return [int(key) for key in items] if len(rows) == 1 and 0 < len(items) <= MAX_ITEM_IDS else None


def _actors_name(board: Board) -> str:
    return board.actor.get_username() if board.actor else ""


def _swap(board: Board, change: Change) -> None:
    stored = {apps.get_model(label): rows for label, rows in change.rows.items()}
    # Everything is read first and deleted last, because deleting an item also deletes other rows.
    present = {model: _read_keys(model, list(rows)) for model, rows in stored.items()}
    # A sprint goes first, since one that comes back may need its name.
    _delete(Sprint, stored.get(Sprint, {}))
    for model, rows in stored.items():
        _write(model, rows, present[model])
    for model, rows in stored.items():
        _delete(model, rows)
    board.refresh_from_db()
    if any({"is_open", "kind"} & values.keys() for values in stored.get(Item, {}).values() if values):
        forget_cycles(board)

    change.rows = {
        model._meta.label_lower: {key: _replaced(present[model].get(key), rows[key]) for key in rows}
        for model, rows in stored.items()
    }
    change.undone = change.can_redo = not change.undone
    change.revision = board.revision + 1
    change.save()


def _replaced(present: Values | None, written: Values | None) -> Values | None:
    """What must be kept of a row, in order to reverse a write to it."""
    return {name: present[name] for name in written} if present and written else present


def _delete(model: Any, rows: Rows) -> None:
    for batch in in_batches([key for key, values in rows.items() if values is None]):
        model.objects.filter(pk__in=batch).delete()


def _write(model: Any, rows: Rows, present: dict[str, Values]) -> None:
    wanted = {key: values for key, values in rows.items() if values is not None}
    primary_key = model._meta.pk.attname
    fields = {name for values in wanted.values() for name in values} - {primary_key}
    if wanted:
        model.objects.bulk_create(
            [model(**(present.get(key, {}) | values)) for key, values in wanted.items()],
            BATCH_SIZE,
            update_conflicts=True,
            update_fields=sorted(fields),
            unique_fields=[primary_key],
        )


def _read(queryset: QuerySet[Any], fields: Sequence[str] = ()) -> dict[str, Values]:
    primary_key = queryset.model._meta.pk.attname
    rows = queryset.order_by().values(*((primary_key, *fields) if fields else ()))
    return {str(row[primary_key]): _as_json(row) for row in rows}


def _read_keys(model: type[Model], keys: list[str]) -> dict[str, Values]:
    found: dict[str, Values] = {}
    for batch in in_batches(keys):
        found |= _read(model._default_manager.filter(pk__in=batch))
    return found


def _board_values(board: Board) -> Values:
    names = {field.attname for field in Board._meta.concrete_fields} - _NOT_UNDONE
    return _as_json({name: deepcopy(getattr(board, name)) for name in names})


def _differing(old: Values, new: Values) -> Values:
    return {name: value for name, value in old.items() if value != new[name]}


def _as_json(values: Values) -> Values:
    """Django's own JSON encoder would drop a time's microseconds."""
    return {name: str(value) if isinstance(value, date | UUID) else value for name, value in values.items()}
