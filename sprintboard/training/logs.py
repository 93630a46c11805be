"""Logs that survive a run being killed."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any


def read_lines(path: Path) -> list[dict[str, Any]]:
    """The whole lines of a log. A run that was killed may have left half of one."""
    lines = path.read_text().splitlines(keepends=True) if path.exists() else []
    return [json.loads(line) for line in lines if line.endswith("\n")]


def write_lines(path: Path, entries: Sequence[dict[str, Any]]) -> None:
    _replace(path, "".join(json.dumps(entry) + "\n" for entry in entries))


def write_json(path: Path, value: object) -> None:
    _replace(path, json.dumps(value, indent=2))


def _replace(path: Path, text: str) -> None:
    """In one step, so that no reader finds half of it."""
    staged = path.with_suffix(".tmp")
    staged.write_text(text)
    staged.replace(path)
