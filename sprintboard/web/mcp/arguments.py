"""Reads a tool's arguments as models write them, which is more loosely than the schema asks."""

from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from sprintboard.errors import InvalidInput
from sprintboard.parsing import read_json
from sprintboard.web.endpoints import read_storable

ToolT = TypeVar("ToolT", bound=BaseModel)


def read_arguments(tool: type[ToolT], arguments: object) -> ToolT:
    """Where the tool refuses a value, JSON in a string is unpacked and a blank means the default.

    A value that the tool takes is never touched, so text that happens to be JSON stays text.
    """
    arguments = _unpacked(arguments)
    if isinstance(arguments, dict):
        arguments = dict(arguments)
        for name in _refused(tool, arguments):
            arguments[name] = _unpacked(arguments[name])
            if arguments[name] in (None, "") and not tool.model_fields[name].is_required():
                del arguments[name]
    return read_storable(tool, arguments)


def _refused(tool: type[BaseModel], arguments: dict[str, object]) -> set[str]:
    try:
        tool.model_validate(arguments)
    except ValidationError as error:
        faulty = {problem["loc"][0] for problem in error.errors() if problem["loc"]}
        return {name for name in tool.model_fields if name in faulty and name in arguments}
    return set()


def _unpacked(value: object) -> object:
    if isinstance(value, str):
        with suppress(InvalidInput):
            if isinstance(parsed := read_json(value), dict | list | None):
                return parsed
    return value
