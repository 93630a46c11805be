"""The flags that change a model's settings for one run."""

import math
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import Any

from sprintboard.errors import InvalidInput
from sprintboard.parsing import read_json
from sprintboard.site.management.base import positive


def add_model_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("a model's settings, in place of the agent's own")
    group.add_argument("--max-tokens", type=positive, help="for one reply, thinking included")
    group.add_argument("--temperature", type=_from_zero)
    group.add_argument("--reasoning-effort", help="such as low, medium or high")
    group.add_argument("--tools", action=BooleanOptionalAction, help="move by calling a tool, not in text")
    group.add_argument("--request-fields", metavar="JSON", help="sent with every request: '{\"top_p\": 0.9}'")
    group.add_argument("--input-price", type=_from_zero, help="dollars for a million tokens")
    group.add_argument("--output-price", type=_from_zero, help="dollars for a million tokens")


def model_settings(options: dict[str, Any]) -> dict[str, Any]:
    """Only those that were given."""
    same_names = ("max_tokens", "temperature", "tools", "input_price", "output_price")
    settings = {name: options[name] for name in same_names if options[name] is not None}
    fields = read_json(options["request_fields"] or "{}", "--request-fields")
    if not isinstance(fields, dict):
        raise InvalidInput('--request-fields takes a JSON object, such as {"top_p": 0.9}.')
    if options["reasoning_effort"]:
        fields["reasoning_effort"] = options["reasoning_effort"]
    return settings | {"request_fields": fields} if fields else settings


def _from_zero(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ArgumentTypeError(f"'{text}' is not a number from 0 up")
    return number
