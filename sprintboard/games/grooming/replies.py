"""An action as one line of text, such as `KEEP 7`, for players that read and write only text."""

import re
from typing import Any

from sprintboard.games.core.match import BadMove
from sprintboard.games.grooming.actions import (
    MAX_COMMENT,
    GroomingAction,
    action,
    read_move,
    read_query,
    read_viewed_item,
)

REMINDER = "Reply with one line, such as: KEEP 7"

_ACTION_LINE = re.compile(
    r"""
    [-*>`\s]*                                   # Markdown before it
    (?:
        (?P<bare_verb>done|undo) [.`*\s]*
      | (?P<verb>keep|close|need[-_ ]info|duplicate|priority) \s+ \#?(?P<item>\d+)\b [:,]? \s* (?P<rest>.*)
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LOOK_UP_LINE = re.compile(
    r"[-*>`\s]*(?:(?P<search>search)\b[*:]*\s+(?P<query>\S.*)|view\s+\#?(?P<item>\d+)[.`*\s]*)", re.IGNORECASE
)
_TWO_WORD_PRIORITY = re.compile(r"next release|won'?t fix", re.IGNORECASE)


def from_text(reply: str, *, is_inbox: bool = False) -> dict[str, Any]:
    """The one action in a reply. Lines that name no action are ignored."""
    lines = [line for line in reply.splitlines() if len(line) >= len("DONE")]
    actions = list(filter(None, map(_action_on_line, lines)))
    if is_inbox:
        actions += _look_ups(lines, has_other_actions=bool(actions))
    if not actions:
        raise BadMove(f"Your reply held no action. {REMINDER}")
    # Guessing which was meant would let a line of reasoning, such as "Close 7? No.", make the move.
    if any(_without_comment(other) != _without_comment(actions[-1]) for other in actions):
        raise BadMove("Your reply held several actions, so none was made. Reply with one line.")
    return actions[-1]


def to_text(typed: GroomingAction) -> str:
    """The line that `from_text` reads as this action."""
    if typed.action_type == "undo":
        return "UNDO"
    if typed.action_type == "search":
        return f"SEARCH {read_query(typed)}"
    if typed.action_type == "view":
        return f"VIEW {read_viewed_item(typed)}"
    move = read_move(typed)
    if move is None:
        return "DONE"
    item, triage = move
    if triage.priority:
        return f"PRIORITY {item} {triage.priority}"
    if triage.duplicate_of is not None:
        return f"DUPLICATE {item} {triage.duplicate_of}"
    # After "DUPLICATE 7", a comment would be read as the original's number.
    comment = "" if triage.lacks_original else typed.payload.get("comment") or ""
    return " ".join([triage.outcome.upper(), str(item), *comment.split()])


def _look_ups(lines: list[str], *, has_other_actions: bool) -> list[dict[str, Any]]:
    """A sentence may begin "Search results show", so beside another action only SEARCH in capitals is one."""
    plain: list[dict[str, Any]] = []
    doubtful: list[dict[str, Any]] = []
    for found in filter(None, (_LOOK_UP_LINE.fullmatch(line[: 2 * MAX_COMMENT]) for line in lines)):
        if found["item"]:
            plain.append(action("view", item_id=found["item"]))
        else:
            search = action("search", query=found["query"].strip("`* "))
            (plain if found["search"].isupper() else doubtful).append(search)
    return plain if plain or has_other_actions else doubtful


def _action_on_line(line: str) -> dict[str, Any] | None:
    found = _ACTION_LINE.fullmatch(line[: 2 * MAX_COMMENT])
    if not found:
        return None
    if found["bare_verb"]:
        return action(found["bare_verb"].lower())
    verb, item, rest = found["verb"].lower(), found["item"], found["rest"].strip("`* ")
    first_word = rest.removeprefix("of ").partition(" ")[0].rstrip(".,:;")
    if verb == "priority":
        two_words = _TWO_WORD_PRIORITY.match(rest)
        return action("set_priority", item_id=item, priority=two_words[0] if two_words else first_word)
    if verb == "duplicate" and first_word:
        return action("mark_duplicate", item_id=item, duplicate_of=first_word)
    comment = {"comment": rest} if rest else {}
    return action("triage_item", item_id=item, decision=verb, **comment)


def _without_comment(parsed: dict[str, Any]) -> dict[str, Any]:
    payload = {name: value for name, value in parsed["payload"].items() if name != "comment"}
    return action(parsed["action_type"], **payload)
