"""Edits to the fields that an import also writes. Each keeps the last import's value, for the next merge.

Nothing here saves an item.
"""

from datetime import datetime
from typing import Any

from django.utils import timezone

from planning.boards.models import Board, Item
from sprintboard.backlogs.meanings import State, kind_of

COLUMNS_OF_EDIT = {
    "title": ("title",),
    "description": ("description",),
    "type": ("type",),
    "state": ("state", "status", "resolution", "started", "finished"),
}
"""What can be edited, and the columns that change together."""

Values = dict[str, Any]


def set_text(item: Item, field: str, text: str) -> None:
    if item.as_imported.get(field) == text:
        withdraw_edit(item, field)
    elif item.made_here and field == "title":
        item.title = text
    else:
        apply_edit(item, {field: text})


def set_state(item: Item, board: Board, state: State) -> None:
    """Back in the state that it was imported in, an item has the tracker's status and dates again."""
    started = item.started
    if "state" in item.as_imported:
        withdraw_edit(item, "state")
        derive_meaning(item, board)
    if item.current_state != state:
        now = timezone.now()
        starts = {State.OPEN: None, State.STARTED: started or now, State.FINISHED: started}
        # The tracker's status and resolution no longer describe it.
        words = {"state": state.value, "status": "", "resolution": ""}
        apply_edit(
            item, words | {"started": starts[state], "finished": now if state == State.FINISHED else None}
        )
    derive_meaning(item, board)


def apply_edit(item: Item, values: Values) -> None:
    imported = {name: _as_json(getattr(item, name)) for name in values}
    item.as_imported = imported | item.as_imported
    for name, value in values.items():
        setattr(item, name, value)


def withdraw_edit(item: Item, field: str) -> Values:
    """Puts the last import's values back, and returns the team's."""
    edit = {name: getattr(item, name) for name in COLUMNS_OF_EDIT[field]}
    for name in edit:
        imported = item.as_imported[name]
        is_time = imported and name in ("started", "finished")
        setattr(item, name, datetime.fromisoformat(imported) if is_time else imported)
    item.as_imported = {name: value for name, value in item.as_imported.items() if name not in edit}
    return edit


def edited_fields(item: Item) -> list[str]:
    return [field for field in COLUMNS_OF_EDIT if field in item.as_imported]


def imported_text(item: Item, field: str) -> str:
    return str(item.as_imported.get(field, getattr(item, field)))


def derive_meaning(item: Item, board: Board) -> None:
    """Sets the columns that follow from the item's type, labels, status and state."""
    item.kind = kind_of(item.type, item.labels)
    item.is_open = not board.status_corrections.get(item.status, item.state == State.FINISHED)
    if item.is_open:
        item.finished_in_id = None


def _as_json(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime) else value
