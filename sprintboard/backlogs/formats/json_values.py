"""Takes records and text out of a tracker's JSON, whatever shapes its values have."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sprintboard.backlogs.table import MAX_ROWS, TOO_MANY_ITEMS, Table
from sprintboard.errors import InvalidInput
from sprintboard.parsing import TOO_DEEP, TooLarge, find_flaw

SUPPORTED_JSON = "GitHub, GitHub Projects, Jira, Trello, Asana, Redmine or Bugzilla"
# The keys under which the APIs list their records.
WRAPPERS = ("issues", "items", "data", "bugs")
Record = dict[str, Any]

_NOT_SPACE = re.compile(r"\S")
# What a label, a person, a status or a sprint calls its name.
_NAME_KEYS = ("login", "displayName", "fullName", "name", "title", "value", "key")


def pages_of(text: str) -> Iterator[Any]:
    """Each JSON value in the text. `gh api --paginate` writes one after another."""
    decoder = json.JSONDecoder()
    offset = records = 0
    while next_value := _NOT_SPACE.search(text, offset):
        try:
            page, offset = decoder.raw_decode(text, next_value.start())
        except ValueError as error:
            raise InvalidInput(f"The file is not valid JSON: {error}.") from None
        except RecursionError:
            raise InvalidInput(f"The file is {TOO_DEEP}.") from None
        # Counted first, since looking through a page takes longer than parsing it.
        lists = [page, *(at(page, wrapper) for wrapper in (*WRAPPERS, "cards"))]
        records += max((len(found) for found in lists if isinstance(found, list)), default=1)
        if records > MAX_ROWS:
            raise TooLarge(TOO_MANY_ITEMS)
        if flaw := find_flaw(page):
            raise InvalidInput(f"The file {flaw}.")
        yield page


def records_of(
    table: Table, pages: Iterable[Any], wrapper: str, required: str
) -> Iterator[tuple[int, Record]]:
    """Each record with its position. A page is a record, a list, or an object with a list under `wrapper`."""
    position = total = 0
    for page in pages:
        for key in ("total", "totalCount", "total_count"):
            if isinstance(stated := at(page, key), int):
                total = max(total, stated)
        for record in _unwrap(page, wrapper):
            position += 1
            if at(record, required) is None:
                raise InvalidInput(f"Record {position} has no '{required}', so it is not an item.")
            yield position, record
    table.warn_if_partial(position, total)


def at(value: Any, *path: str) -> Any:
    """What is under these keys, or None."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def list_of(value: Any) -> list[Any]:
    """GraphQL puts a list under 'nodes'."""
    if isinstance(value, dict) and "nodes" in value:
        value = value["nodes"]
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def text_of(value: Any) -> str:
    if isinstance(value, dict):
        return next((value[key] for key in _NAME_KEYS if value.get(key) and isinstance(value[key], str)), "")
    if isinstance(value, float):
        # Never three decimals, which in text could be thousands.
        return f"{value:.0f}" if value.is_integer() else f"{value:.6f}"
    return "" if value is None or isinstance(value, list) else str(value)


def cells_of(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Pairs of a heading and its text, with one for each element of a list."""
    for heading, value in values.items():
        for element in list_of(value) or [None]:
            yield heading, text_of(element)


def _unwrap(page: Any, wrapper: str) -> Iterator[Any]:
    if isinstance(page, dict) and wrapper in page:
        page = page[wrapper]
    if isinstance(page, list):
        for element in page:
            yield from _unwrap(element, wrapper)
    else:
        yield page
