"""What is stored of an action. Bulk that no game reads is left out, and a replay gets the same result."""

import json

from sprintboard.episodes.services.snapshots import digest_of
from sprintboard.games.core.players import UNUSABLE

MAX_UNREAD_CHARACTERS = 10_000
CHARACTERS_KEPT = 1_000


def stored_form(action: object, refusal: str | None) -> str:
    """`refusal` is why the game refused the action unplayed, if it did."""
    whole = json.dumps(action)
    if len(whole) <= MAX_UNREAD_CHARACTERS:
        return whole
    if refusal is not None:
        return json.dumps({UNUSABLE: refusal, **_summary(whole, action)})
    if isinstance(action, dict):
        metadata = json.dumps(action.get("metadata"))
        if len(metadata) > MAX_UNREAD_CHARACTERS:
            return json.dumps(action | {"metadata": _summary(metadata, action)})
    return whole


def is_form_of(stored: str, action: object) -> bool:
    return json.loads(stored) == action or _digest(action) in stored


def _summary(text: str, action: object) -> dict[str, object]:
    return {"began": text[:CHARACTERS_KEPT], "characters": len(text), "action_sha256": _digest(action)}


def _digest(action: object) -> str:
    return digest_of(json.dumps(action, sort_keys=True).encode())
