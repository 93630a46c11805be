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
    _replace(path, _as_lines(entries))


def append_lines(path: Path, entries: Sequence[dict[str, Any]]) -> None:
    with path.open("a") as file:
        file.write(_as_lines(entries))


def write_json(path: Path, value: object) -> None:
    _replace(path, json.dumps(value, indent=2))


def is_finished(folder: Path) -> bool:
    """A phase writes its log last."""
    return (folder / "log.json").exists()


def phase_log(folder: Path) -> list[dict[str, Any]]:
    """An entry for each step of the finished phase in `folder`."""
    return list(json.loads((folder / "log.json").read_text()))


def cpu_seconds_of(log: Sequence[dict[str, Any]]) -> float:
    return float(sum(entry["cpu_seconds"] for entry in log))


def _as_lines(entries: Sequence[dict[str, Any]]) -> str:
    return "".join(json.dumps(entry) + "\n" for entry in entries)


def _replace(path: Path, text: str) -> None:
    """In one step, so that no reader finds half of it."""
    staged = path.with_suffix(".tmp")
    staged.write_text(text)
    staged.replace(path)
