"""Merges a stale Team form with what has been saved since it opened."""

from typing import Any

from django.forms.utils import pretty_name

Values = dict[tuple[str, str], Any]
"""By person and field. The board's own settings have no person."""


def as_typed(values: Values) -> dict[str, str]:
    """What a form carries to remember how it opened."""
    return {_label(*key): _text(value) for key, value in values.items()}


def merged(opened_with: object, mine: Values, stored: Values) -> tuple[Values, list[str]]:
    """The stored values with the form's edits, and a sentence for each value that others changed."""
    before = opened_with if isinstance(opened_with, dict) else as_typed(stored)
    edits = {
        key: value
        for key, value in mine.items()
        if key not in stored or _text(value) != before.get(_label(*key))
    }
    their_changes = []
    for key, value in stored.items():
        if (now := _text(value)) != before.get(_label(*key)):
            clash = " Yours would replace it." if _text(edits.get(key, value)) != now else ""
            their_changes.append(f"{_label(*key)} is now {now}.{clash}")
    return stored | edits, their_changes


def _label(person: str, name: str) -> str:
    return f"{person}: {pretty_name(name).lower()}" if person else pretty_name(name)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(sorted(value)) or "none"
    if isinstance(value, bool):
        return "ticked" if value else "unticked"
    if isinstance(value, float):
        return f"{value:g}"
    return "empty" if value is None else str(value)
