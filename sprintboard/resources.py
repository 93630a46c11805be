"""Finds the files that ship with the code."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def resource_dir(name: Literal["fixtures", "static", "templates"]) -> Path:
    """A wheel carries these folders inside the package; a checkout keeps them at its root."""
    packaged = _PACKAGE / "_data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name
