"""The actions that a player sends, and how their payloads are checked."""

import re
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import Field

from sprintboard.domain.triage import DECISIONS, PRIORITIES, TriageDecision
from sprintboard.errors import shorten
from sprintboard.games.core.match import BadMove
from sprintboard.games.core.types import Action

MAX_COMMENT = 2_000
MAX_QUERY = 500

ChoiceT = TypeVar("ChoiceT", bound=str)

_PAYLOAD_FIELDS = {
    "triage_item": ("item_id", "decision", "comment"),
    "mark_duplicate": ("item_id", "duplicate_of", "comment"),
    "set_priority": ("item_id", "priority", "comment"),
    "done": (),
    "search": ("query",),
    "view": ("item_id",),
}
LOOK_UPS = ("search", "view")
"""The actions that only an inbox has."""
ACTION_TYPES = tuple(name for name in _PAYLOAD_FIELDS if name not in LOOK_UPS)
_ITEM_NUMBER = re.compile(r"\s*#?([0-9]{1,10})\s*")


class GroomingAction(Action):
    action_type: Literal["triage_item", "mark_duplicate", "set_priority", "done", "undo", "search", "view"]
    payload: dict[str, Any] = Field(
        default={},
        description="triage_item: item_id, decision (keep, close, need-info, duplicate), comment. "
        "mark_duplicate: item_id, duplicate_of. set_priority: item_id, priority (next_release, backlog, "
        "wont_fix). done: nothing. In an inbox, search: query. view: item_id.",
    )


class Move(NamedTuple):
    """What an action says about one item. Actions that differ only in spelling or comment are equal moves."""

    item: int
    triage: TriageDecision[int]

    @property
    def confirmation(self) -> str:
        decision, priority, original = self.triage
        if priority:
            return f"Set #{self.item} to '{priority}'."
        if original:
            return f"Marked #{self.item} as a duplicate of #{original}."
        return f"Triaged #{self.item} as '{decision}'."


def action(action_type: str, **payload: Any) -> dict[str, Any]:
    return {"action_type": action_type, "payload": payload}


def actions_for(item: int, triage: TriageDecision[int]) -> list[dict[str, Any]]:
    """The actions that take an item from undecided to this decision."""
    if triage.duplicate_of:
        return [action("mark_duplicate", item_id=item, duplicate_of=triage.duplicate_of)]
    actions = [action("triage_item", item_id=item, decision=triage.decision)]
    if triage.priority:
        actions.append(action("set_priority", item_id=item, priority=triage.priority))
    return actions


def read_move(action: GroomingAction) -> Move | None:
    """The action's move, or None for `done`. Raises `BadMove` if the payload is malformed."""
    action_type, payload = action.action_type, action.payload
    _check_fields(action_type, payload)
    if action_type == "done":
        return None
    item = _read_item_number(payload, "item_id")
    if action_type == "triage_item":
        return Move(item, TriageDecision(_read_choice(payload, "decision", DECISIONS)))
    if action_type == "set_priority":
        return Move(item, TriageDecision("keep", _read_choice(payload, "priority", PRIORITIES)))
    return Move(item, TriageDecision("duplicate", duplicate_of=_read_item_number(payload, "duplicate_of")))


def read_query(action: GroomingAction) -> str:
    """A search's words, on one line."""
    _check_fields("search", action.payload)
    query = action.payload.get("query")
    if not isinstance(query, str) or not query.strip() or len(query) > MAX_QUERY:
        raise BadMove(f"query must be some words, of at most {MAX_QUERY} characters.")
    return " ".join(query.split())


def read_viewed_item(action: GroomingAction) -> int:
    _check_fields("view", action.payload)
    return _read_item_number(action.payload, "item_id")


def _check_fields(action_type: str, payload: dict[str, Any]) -> None:
    known = _PAYLOAD_FIELDS[action_type]
    for name in payload:
        if name not in known:
            takes = ", ".join(known) or "no payload"
            raise BadMove(f"{action_type} has no field '{shorten(name)}'. It takes {takes}.")
    comment = payload.get("comment")
    if comment is not None and (not isinstance(comment, str) or len(comment) > MAX_COMMENT):
        raise BadMove(f"A comment is text of at most {MAX_COMMENT:,} characters.")


def _read_item_number(payload: dict[str, Any], name: str) -> int:
    value = payload.get(name)
    # Not `isinstance`, which would take True for item 1.
    if type(value) is int and 0 <= value < 10**10:
        return value
    if isinstance(value, str) and (found := _ITEM_NUMBER.fullmatch(value)):
        return int(found[1])
    raise BadMove(f'{name} must be an item\'s number, such as 7 or "#7".')


def _read_choice(payload: dict[str, Any], name: str, choices: tuple[ChoiceT, ...]) -> ChoiceT:
    """Case and apostrophes are ignored, and a space, a hyphen and an underscore are alike."""
    value = payload.get(name)
    if isinstance(value, str):
        hyphenated = value.strip().lower().replace("'", "").replace("_", "-").replace(" ", "-")
        for choice in choices:
            if hyphenated == choice.replace("_", "-"):
                return choice
    raise BadMove(f"{name} must be one of: {', '.join(choices)}.")
