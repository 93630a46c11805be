"""Reads the library. A split is a folder of whole projects, so splits share no report and no defect."""

from functools import cache
from pathlib import Path

import yaml

from sprintboard.games.core.types import Split
from sprintboard.games.grooming.library.schema import Project

FOLDER = Path(__file__).parent


@cache
def projects(split: Split) -> tuple[Project, ...]:
    return tuple(read_project(path) for path in sorted((FOLDER / split).glob("*.yaml")))


def read_project(path: Path) -> Project:
    # The base loader reads every value as a string, so that version 3.10 does not become 3.1.
    return Project.model_validate(yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader))
