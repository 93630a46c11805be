"""Says what is wrong with a scenario in an author's words, not pydantic's."""

from collections.abc import Mapping, Sequence

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sprintboard.errors import MAX_PROBLEMS_SHOWN, shorten

_NOT_A_NUMBER = "{input} is not a number"
_NOT_WHOLE = "{input} is not a whole number"
_NOT_A_LIST = "this must be a list"
_NOT_A_MAPPING = "this must be a mapping of fields"
_NOT_A_FLAG = "this must be true or false"
_WORDING = {
    "missing": "this is required",
    "extra_forbidden": "there is no such field",
    "float_parsing": _NOT_A_NUMBER,
    "float_type": _NOT_A_NUMBER,
    "finite_number": _NOT_A_NUMBER,
    "int_parsing": _NOT_WHOLE,
    "int_from_float": _NOT_WHOLE,
    "int_type": _NOT_WHOLE,
    "int_parsing_size": "the number is too large",
    "bool_parsing": _NOT_A_FLAG,
    "bool_type": _NOT_A_FLAG,
    "string_type": "this must be text",
    "tuple_type": _NOT_A_LIST,
    "list_type": _NOT_A_LIST,
    "dict_type": _NOT_A_MAPPING,
    "model_type": _NOT_A_MAPPING,
    "greater_than": "this must be more than {gt:,}",
    "greater_than_equal": "this must be at least {ge:,}",
    "less_than": "this must be less than {lt:,}",
    "less_than_equal": "this must be at most {le:,}",
    "string_too_short": "this is required",
    "string_too_long": "{input} is longer than {max_length:,} characters",
    "too_short": "give at least {min_length}",
    "too_long": "give at most {max_length}, not {actual_length}",
    "literal_error": "this must be {expected}, not {input}",
    "string_pattern_mismatch": "{input} cannot be used here, because of a space, a sign or how it begins",
}
_NAMING_FIELDS = ("key", "name", "id", "number", "title")


def plain_words(problem: ErrorDetails) -> str:
    """One finding, with no capital letter and no final stop."""
    wording = _WORDING.get(problem["type"])
    if wording is None:
        return shorten(problem["msg"].removeprefix("Value error, "), 400)
    if problem["input"] is None and problem["type"] != "extra_forbidden":
        return _WORDING["missing"]
    context = {name: _without_point(value) for name, value in problem.get("ctx", {}).items()}
    return wording.format(input=f"'{shorten(problem['input'])}'", **context)


def findings_in(error: ValidationError) -> list[ErrorDetails]:
    """Pydantic does not count a list's faulty items, and so also calls the list too short."""
    problems = error.errors(include_url=False)
    holders = {problem["loc"][:depth] for problem in problems for depth in range(len(problem["loc"]))}
    return [each for each in problems if each["type"] != "too_short" or each["loc"] not in holders]


def explain(error: ValidationError, data: object) -> str:
    """The findings as sentences, each led by the row and field that it concerns."""
    problems, sentences = findings_in(error), []
    for problem in problems[:MAX_PROBLEMS_SHOWN]:
        place = _place(problem["loc"], data)
        sentences.append(f"In {place}: {plain_words(problem)}." if place else sentence(plain_words(problem)))
    if len(problems) > MAX_PROBLEMS_SHOWN:
        sentences.append(f"And {len(problems) - MAX_PROBLEMS_SHOWN} more.")
    return " ".join(sentences)


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def _without_point(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _place(path: Sequence[int | str], data: object) -> str:
    """Rows go by their own names: `stories > 103 > estimate`."""
    steps = []
    for step in path:
        if isinstance(step, int) and isinstance(data, list | tuple):
            data = data[step]
            steps.append(_name_of(data) or f"item {step + 1}")
        else:
            data = data.get(step) if isinstance(data, Mapping) else None
            steps.append(shorten(step))
    return " > ".join(steps)


def _name_of(row: object) -> str:
    fields = row if isinstance(row, Mapping) else {}
    return next((shorten(fields[name]) for name in _NAMING_FIELDS if fields.get(name)), "")
