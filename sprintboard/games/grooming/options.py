"""The grooming game's own settings."""

import os
from typing import Annotated

from pydantic import BeforeValidator, Field

from sprintboard.games.core.types import Options


def _as_text(value: object) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


class GroomingOptions(Options):
    pack: Annotated[str | None, BeforeValidator(_as_text)] = Field(
        default=None,
        description="For the inbox task: the id of a board whose pack to play. In Python, a pack's path.",
    )
