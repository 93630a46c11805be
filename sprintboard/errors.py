"""Errors that callers can act on. Each message names the cause and is safe to show to a player."""

from pydantic import ValidationError

MAX_PROBLEMS_SHOWN = 5


class SprintBoardError(Exception):
    """The base of every expected failure."""


class InvalidInput(SprintBoardError, ValueError):
    """An argument, request or file cannot be used. `field` names the argument at fault, when one is."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class ScenarioError(InvalidInput):
    """A scenario is malformed or cannot be played."""


class EpisodeOver(SprintBoardError):
    """A step arrived after the episode ended."""


def shorten(value: object, limit: int = 60) -> str:
    """A user's value, made short and printable enough to quote in a message."""
    text = str(value)[: limit + 1]
    if not text.isprintable():
        text = "".join(char if char.isprintable() else " " for char in text)
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def describe(error: ValidationError) -> str:
    """Pydantic's findings as one line of `field: problem` pairs."""
    problems = []
    for found in error.errors(include_url=False, include_input=False)[:MAX_PROBLEMS_SHOWN]:
        place = ".".join(shorten(part) for part in found["loc"])
        message = shorten(found["msg"].removeprefix("Value error, "), 400)
        problems.append(f"{place}: {message}" if place else message)
    if error.error_count() > MAX_PROBLEMS_SHOWN:
        problems.append(f"and {error.error_count() - MAX_PROBLEMS_SHOWN} more")
    return "; ".join(problems)


def invalid_input(error: ValidationError) -> InvalidInput:
    place = error.errors()[0]["loc"]
    return InvalidInput(describe(error), field=shorten(place[0]) if place else None)
