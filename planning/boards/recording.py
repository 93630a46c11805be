"""Finds the rows that a change has altered, and puts such rows back."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db.models import Model, QuerySet

from planning.boards.batching import in_batches
from planning.boards.models import Board, Item, Member, Sprint
from planning.boards.planning.cycles import forget_cycles
from planning.boards.writing.pieces import delete_keys, update_rows, upsert_rows

Values = dict[str, Any]
Rows = dict[str, Values | None]
"""By primary key: some of a row's values, or None for a row that does not exist."""

_NOT_UNDONE = {"id", "workspace_id", "revision", "playable_id", "stories_made", "is_hidden", "large_writes"}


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


def swap_rows(board: Board, rows_by_label: dict[str, Rows]) -> dict[str, Rows]:
    """Writes the rows, and returns what they replaced."""
    stored = {apps.get_model(label): rows for label, rows in rows_by_label.items()}
    # A row is written after those that it refers to, and deleted before them.
    models = sorted(stored, key=lambda model: (model not in (Member, Sprint), model is not Item))
    # Everything is read first and deleted last, because deleting an item also deletes other rows.
    present = {model: _read_keys(model, list(rows)) for model, rows in stored.items()}
    # A sprint goes first, since one that comes back may need its name.
    if sprint_ids := _keys_to_delete(stored.get(Sprint, {})):
        update_rows(Item.objects.filter(finished_in__in=sprint_ids), finished_in=None)
        delete_keys(Sprint, sprint_ids)
    for model in models:
        _write(model, stored[model], present[model])
    for model in reversed(models):
        delete_keys(model, _keys_to_delete(stored[model]))
    board.refresh_from_db()
    if any({"is_open", "kind"} & values.keys() for values in stored.get(Item, {}).values() if values):
        forget_cycles(board)
    return {
        model._meta.label_lower: {key: _replaced(present[model].get(key), rows[key]) for key in rows}
        for model, rows in stored.items()
    }


def _replaced(present: Values | None, written: Values | None) -> Values | None:
    """What must be kept of a row, in order to reverse a write to it."""
    return {name: present[name] for name in written} if present and written else present


def _keys_to_delete(rows: Rows) -> list[str]:
    return [key for key, values in rows.items() if values is None]


def _write(model: Any, rows: Rows, present: dict[str, Values]) -> None:
    wanted = {key: values for key, values in rows.items() if values is not None}
    primary_key = model._meta.pk.attname
    fields = {name for values in wanted.values() for name in values} - {primary_key}
    whole_rows = (model(**(present.get(key, {}) | values)) for key, values in wanted.items())
    upsert_rows(whole_rows, sorted(fields), unique=[primary_key])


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
