"""Trello's JSON export of a board. A card's list is its status."""

import re
from collections.abc import Iterable
from typing import Any

from sprintboard.backlogs.formats.json_values import Record, at, cells_of, list_of, records_of, text_of
from sprintboard.backlogs.table import Table
from sprintboard.errors import InvalidInput
from sprintboard.words import counted

_FIELDS = {
    "idShort": "key",
    "name": "title",
    "desc": "description",
    "list": "status",
    "archived": "resolution",
    "dueComplete": "done",
    "dateCompleted": "finished",
    "pos": "rank",
}
_COPIED = ("name", "desc", "dueComplete", "dateCompleted", "pos", "due")
# The Scrum power-ups keep an estimate in the card's name: "(3) Pack the basket".
_POINTS_IN_NAME = re.compile(r"\((\d{1,2}(?:\.\d)?)\) ")


def read_board(pages: Iterable[Any]) -> Table:
    board, *others = pages
    if others:
        raise InvalidInput("The file holds several Trello boards. Import one at a time.")
    table = Table("trello", "json", _FIELDS, project=text_of(board.get("id")))
    lists, members, labels = (_by_id(board.get(key)) for key in ("lists", "members", "labels"))
    custom_fields = _by_id(board.get("customFields"))
    options = _by_id([option for field in custom_fields.values() for option in list_of(field.get("options"))])
    checklist_cards = {text_of(at(one, "idCard")) for one in list_of(board.get("checklists"))} - {""}
    archived = templates = with_checklists = 0
    for position, card in records_of(table, [board], "cards", required="name"):
        if card.get("isTemplate") is True:
            templates += 1
            continue
        with_checklists += bool(card.get("idChecklists")) or text_of(card.get("id")) in checklist_cards
        card_list = lists.get(text_of(card.get("idList")))
        is_archived = card.get("closed") is True or at(card_list, "closed") is True
        archived += is_archived
        values = {"idShort": card.get("idShort") or card.get("id")} | {key: card.get(key) for key in _COPIED}
        values |= {
            "list": card_list,
            "archived": "Archived" if is_archived else None,
            "members": _look_up(card.get("idMembers"), members),
            "labels": card.get("labels") or _look_up(card.get("idLabels"), labels),
        }
        if estimate := _POINTS_IN_NAME.match(text_of(card["name"])):
            values["points"] = estimate[1]
        for entry in list_of(card.get("customFieldItems")):
            heading = text_of(custom_fields.get(text_of(at(entry, "idCustomField")))) or "(custom field)"
            values[heading] = _custom_value(options.get(text_of(at(entry, "idValue")), entry))
        table.add_row(position, cells_of(values))
    if archived:
        table.warnings.append(f"Archived cards count as finished. The file has {archived:,}.")
    if templates:
        table.warnings.append(f"Template cards are left out. The file has {templates:,}.")
    if with_checklists:
        table.warnings.append(f"Checklists are not read. They are on {counted(with_checklists, 'card')}.")
    return table


def _by_id(records: Any) -> dict[str, Record]:
    return {text_of(record.get("id")): record for record in list_of(records) if isinstance(record, dict)}


def _look_up(ids: Any, records: dict[str, Record]) -> list[Record | None]:
    return [records.get(text_of(record_id)) for record_id in list_of(ids)]


def _custom_value(entry: Any) -> Any:
    """Trello keeps it under the name of its type: {"value": {"number": "3"}}."""
    value = at(entry, "value")
    return list(value.values()) if isinstance(value, dict) else value
