"""Finds games by name: the built-in ones, those of installed packages, and those registered in code.

A game is imported only when it is asked for.
"""

import re
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from inspect import signature

from sprintboard.errors import InvalidInput, SprintBoardError, shorten
from sprintboard.games.core.game import AnyGame, Game
from sprintboard.games.core.types import Task

ENTRY_POINT_GROUP = "sprintboard.games"
BUILT_IN_GAMES = ("sprint", "grooming", "product", "campaign")
SCRIPTED_AGENTS = ("noop", "random", "reference", "oracle")

# A name goes into addresses, and into a database column of 20 characters.
_GAME_NAME = re.compile(r"[a-z][a-z0-9_-]{0,19}")
_TASK_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,79}")
_REQUIRED_ATTRIBUTES = ("name", "title", "summary", "tasks", "scenario_type", "action_type")

_loaded: dict[str, AnyGame] = {}


class RegistrationError(SprintBoardError):
    """A game is incomplete, or its name is unusable or taken."""


def register_game(game: AnyGame) -> None:
    """Make a game available in this process. Registering the same instance again does nothing.

    A server and its workers are several processes, so give them an entry point in `sprintboard.games`.
    """
    _check_game(game)
    declared = _entry_points().get(game.name)
    # A module that an entry point names may also register its game when it is imported.
    owner = _loaded.get(game.name) or (declared.load() if declared else game)
    if owner is not game:
        raise RegistrationError(f"There is already a game called '{game.name}'. Choose another name.")
    _loaded[game.name] = game


def game_names() -> tuple[str, ...]:
    return tuple(dict.fromkeys([*_entry_points(), *_loaded]))


def get_game(name: str) -> AnyGame:
    if isinstance(name, str) and name in _loaded:
        return _loaded[name]
    if name not in game_names():
        known = ", ".join(game_names())
        raise InvalidInput(f"Unknown game '{shorten(name)}'. Choose from: {known}.", field="game")
    return _loaded.setdefault(name, _load(_entry_points()[name]))


def tasks(game: str) -> tuple[Task, ...]:
    """A game's tasks, in the order in which it declares them."""
    return get_game(game).tasks


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = {
        name: EntryPoint(name, f"sprintboard.games.{name}.game:GAME", ENTRY_POINT_GROUP)
        for name in BUILT_IN_GAMES
    }
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        _check_name(entry.name)
        first = found.setdefault(entry.name, entry)
        if first.value != entry.value:
            raise RegistrationError(f"Two games are called '{entry.name}': {first.value} and {entry.value}.")
    return found


def _load(entry: EntryPoint) -> AnyGame:
    try:
        game: AnyGame = entry.load()
    except (ImportError, AttributeError) as error:
        raise RegistrationError(f"Cannot load the game '{entry.name}' from {entry.value}: {error}") from error
    _check_game(game)
    if game.name != entry.name:
        raise RegistrationError(f"The entry point '{entry.name}' names a game that is called '{game.name}'.")
    return game


def _check_name(name: object) -> None:
    if not isinstance(name, str) or not _GAME_NAME.fullmatch(name):
        raise RegistrationError(
            f"'{shorten(name)}' cannot name a game. Use up to 20 lower-case letters, digits, '_' or '-', "
            "and begin with a letter."
        )


def _check_game(game: object) -> None:
    if not isinstance(game, Game):
        raise RegistrationError(f"Register an instance of a Game subclass, not {shorten(game)}.")
    missing = [name for name in _REQUIRED_ATTRIBUTES if not getattr(game, name, None)]
    if missing:
        raise RegistrationError(f"{type(game).__name__} must set: {', '.join(missing)}.")
    _check_name(game.name)
    if not all(isinstance(task, Task) for task in game.tasks):
        raise RegistrationError(
            f"The tasks of '{game.name}' must be Task(id, difficulty, title, summary) objects."
        )
    task_ids = [task.id for task in game.tasks]
    if len(set(task_ids)) < len(task_ids) or not all(map(_TASK_ID.fullmatch, task_ids)):
        raise RegistrationError(
            f"The task ids of '{game.name}' must differ, and use only lower-case letters, digits, '_' or '-'."
        )
    missing = [name for name in SCRIPTED_AGENTS if name not in game.players()]
    if missing:
        raise RegistrationError(f"The players() of '{game.name}' must include: {', '.join(missing)}.")
    for name, factory in game.players().items():
        try:
            signature(factory).bind("env", "rng")
        except TypeError:
            raise RegistrationError(
                f"The player '{name}' must take (env, rng), and return a function from observation to action."
            ) from None
