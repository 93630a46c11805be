"""Writes the folder that `openenv push` wants: this copy of SprintBoard, with a client and a Space's card."""

import shutil
import tempfile
import tomllib
from pathlib import Path

import yaml

import sprintboard
from sprintboard.errors import InvalidInput
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.registry import BUILT_IN_GAMES
from sprintboard.resources import resource_dir

_DATA_FOLDERS = ("fixtures", "static", "templates")
_BUILD_FILES = ("Dockerfile", "pyproject.toml", "requirements.txt")
_LEFT_OUT = shutil.ignore_patterns("_data", "__pycache__", ".*")

# A Space has no accounts to begin with, and sits behind a proxy that ends TLS.
_SPACE_VARIABLES = {"SPRINTBOARD_GUEST_PLAY": "1", "SPRINTBOARD_HTTPS": "1", "FORWARDED_ALLOW_IPS": "*"}

_INIT = """\
from .client import SprintBoardEnv

__all__ = ["SprintBoardEnv"]
"""
_CLIENT = '''\
from openenv.core import GenericEnvClient


class SprintBoardEnv(GenericEnvClient):
    """Actions and observations are dictionaries. The server describes them at /schema."""
'''
_README = """\
---
{card}---

# {game.title}

{game.summary}

This SprintBoard server offers `{game.name}` at its root, and every game under `/envs/GAME/`.
Anyone may play, with no token. An observation's `instructions` and `text` are all that a player needs.

```python
from openenv.core import GenericEnvClient

with GenericEnvClient(base_url=URL).sync() as env:
    print(env.reset(task_id="{game.tasks[0].id}", seed=1).observation["text"])
```
"""


def write_folder(folder: Path, game: AnyGame) -> None:
    """`game` is served at the root. The folder appears whole or not at all."""
    if game.name not in BUILT_IN_GAMES:
        raise InvalidInput(f"The folder holds only the built-in games: {', '.join(BUILT_IN_GAMES)}.")
    folder = folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InvalidInput(f"{folder} is in the way. Name a new or an empty folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    # The dot keeps it out of the copy, should it lie inside a folder that is copied.
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        draft = Path(scratch) / "draft"
        _copy_project(draft)
        _add_openenv_files(draft, game)
        draft.replace(folder)


def _data_root() -> Path:
    return resource_dir("fixtures").parent


def _copy_project(folder: Path) -> None:
    """Lays it out as a checkout, whether it comes from one or from a wheel."""
    project = tomllib.loads((_data_root() / "pyproject.toml").read_text(encoding="utf-8"))
    for name in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        shutil.copytree(Path(sprintboard.__file__).parents[1] / name, folder / name, ignore=_LEFT_OUT)
    for name in _DATA_FOLDERS:
        shutil.copytree(_data_root() / name, folder / name, ignore=_LEFT_OUT)
    for name in _BUILD_FILES:
        shutil.copy(_data_root() / name, folder / name)


def _add_openenv_files(folder: Path, game: AnyGame) -> None:
    manifest = yaml.safe_load((_data_root() / "openenv.yaml").read_text(encoding="utf-8"))
    manifest["name"] = f"sprintboard_{game.name}"
    manifest["variables"] = _SPACE_VARIABLES | {"SPRINTBOARD_ROOT_GAME": game.name}
    # Without a base_path, `openenv push` adds one for the stock server's own page.
    card = {"title": f"SprintBoard: {game.title}", "sdk": "docker", "app_port": 8000, "base_path": "/"}
    files = {
        "openenv.yaml": yaml.safe_dump(manifest, sort_keys=False),
        "README.md": _README.format(card=yaml.safe_dump(card, sort_keys=False), game=game),
        "__init__.py": _INIT,
        "client.py": _CLIENT,
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
