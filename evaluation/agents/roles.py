"""Reads the lines in which an agent names a model for a role: `taylor=bigger-model`."""

from sprintboard.errors import InvalidInput, shorten
from sprintboard.games.core.registry import game_names, get_game


def read_role_line(line: str) -> tuple[str, str]:
    """The role as its game spells it, and the model."""
    role, _, model = line.replace(" ", "").partition("=")
    return _roles().get(role.casefold(), role), model


def check_role_lines(lines: list[str]) -> None:
    """A line that would be ignored is refused."""
    known, seen = _roles().values(), set()
    for role, model in map(read_role_line, lines):
        if not role or not model:
            raise InvalidInput("Write each line as role=model.")
        if role not in known:
            raise InvalidInput(f"No game has the role '{shorten(role)}'. Choose from: {', '.join(known)}.")
        if role in seen:
            raise InvalidInput(f"The role '{role}' has two lines.")
        seen.add(role)


def _roles() -> dict[str, str]:
    return {role.casefold(): role for name in game_names() for role in get_game(name).role_names()}
