"""Reads any supported export."""

import re
from collections import Counter
from collections.abc import Mapping

from sprintboard.backlogs import grids
from sprintboard.backlogs.github import github_items
from sprintboard.backlogs.items import MAX_BYTES, MAX_ITEMS, Backlog
from sprintboard.backlogs.tabular import TableReader
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import TooLarge, decode

_JSON = re.compile(r'\s*(?:\[\s*[{\]]|\{\s*")')


def read_backlog(content: bytes, mapping: Mapping[str, str] | None = None) -> Backlog:
    """`mapping` overrides what headings are read as. Map a heading to '' to leave its column out."""
    if len(content) > MAX_BYTES:
        raise TooLarge(f"The file is larger than the limit of {MAX_BYTES >> 20} MB.")
    text = "" if content.startswith(b"PK\x03\x04") else decode(content, "The file")
    if "\x00" in text:
        raise InvalidInput("The file is not text. Save it as CSV in UTF-8, or as xlsx.")
    if _JSON.match(text):
        backlog = Backlog("github")
        items = github_items(text, backlog)
    else:
        warnings: list[str] = []
        rows = (
            grids.from_text(text)
            if text or not content.startswith(b"PK")
            else grids.from_xlsx(content, warnings)
        )
        reader = TableReader(rows, warnings, mapping or {})
        backlog, items = reader.backlog, reader.items()
    seen: Counter[str] = Counter()
    for item in items:
        if len(backlog.items) == MAX_ITEMS:
            raise TooLarge(f"The file has more than the limit of {MAX_ITEMS:,} items.")
        seen[item.key] += 1
        if (copies := seen[item.key]) > 1:
            backlog.warnings.append(
                f"The id {shorten(item.key)} is repeated. This one is kept as {shorten(item.key)}~{copies}."
            )
            item.key = f"{item.key}~{copies}"
        backlog.items.append(item)
    if not backlog.items:
        raise InvalidInput("The file has no items.")
    return backlog
