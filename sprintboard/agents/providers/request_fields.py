"""The fields that an agent may add to its requests."""

import json
from collections.abc import Mapping
from typing import Any

from sprintboard.errors import InvalidInput
from sprintboard.parsing import find_flaw

_SET_BY_SPRINTBOARD = "SprintBoard sets it"
_HOLDS_A_KEY = "request fields are stored and shown, so a key belongs in an environment variable"
RESERVED = {
    "model": _SET_BY_SPRINTBOARD,
    "messages": _SET_BY_SPRINTBOARD,
    "tools": "turn on tool calling instead",
    "stream": "replies are read whole",
    "n": "a turn has one reply; use trials instead",
    "max_tokens": "it has a setting of its own",
    "temperature": "it has a setting of its own",
    "api_key": _HOLDS_A_KEY,
    "extra_headers": _HOLDS_A_KEY,
}


def check_request_fields(fields: object) -> None:
    if not isinstance(fields, Mapping):
        raise InvalidInput('Request fields are a JSON object, such as {"top_p": 0.9}.')
    if flaw := find_flaw(dict(fields)):
        raise InvalidInput(f"A request field {flaw}.")
    try:
        json.dumps(dict(fields), allow_nan=False)
    except (TypeError, ValueError):
        raise InvalidInput("A request field holds a value that JSON cannot express.") from None
    for name in fields:
        if name in RESERVED:
            raise InvalidInput(f"'{name}' cannot be a request field: {RESERVED[name]}.")


def describe_request_fields(fields: Mapping[str, Any]) -> list[str]:
    return [
        f"{name} {value if isinstance(value, str) else json.dumps(value)}" for name, value in fields.items()
    ]
