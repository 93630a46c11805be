"""Finds what kind of file some bytes are, and has it read. A kind that is not supported is named."""

import re
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from sprintboard.backlogs.allowance import Allowance
from sprintboard.backlogs.formats import asana, bugzilla, github, jira_json, redmine, trello
from sprintboard.backlogs.formats.jira_xml import read_jira_xml
from sprintboard.backlogs.formats.json_values import SUPPORTED_JSON, WRAPPERS, pages_of
from sprintboard.backlogs.formats.rows import rows_from_text
from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.backlogs.table import Table
from sprintboard.backlogs.tabular import table_from_rows
from sprintboard.errors import InvalidInput
from sprintboard.parsing import TooLarge, decode

_ZIP_START = b"PK\x03\x04"
_UNSUPPORTED_STARTS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls) or a workbook with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
    b"\x1f\x8b": "a gzip archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"SQLite format": "an SQLite database",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_JSON_START = re.compile(r'\s*+(?:\[\s*+[\[{\]]|\[\s*+"[^"]*"\s*+[,\]]|\{\s*+["}\'/])')
# JSON in a Markdown fence or under a comment is refused as JSON, which says more than as CSV.
_NOTE_ABOVE = re.compile(r"\s*+(?:```|//|/\*)[^\n]*+")
_XML_START = re.compile(r"\s*+<(?:[?!]|[\w:]+(?:>\s*+<|\s++[\w:]+\s*+=))")
_HTML = re.compile(r"<(?:!doctype html|html|table)\b", re.IGNORECASE)


def read_table(content: bytes, encoding: str | None) -> Table:
    if len(content) > MAX_BYTES:
        raise TooLarge(f"The file is larger than the limit of {MAX_BYTES >> 20} MB.")
    for start, kind in _UNSUPPORTED_STARTS.items():
        if content.startswith(start):
            raise InvalidInput(f"The file is {kind}, which is not supported. Save it as CSV or xlsx.")
    if content.startswith(_ZIP_START):
        table = read_workbook(content, Allowance(len(content)))
    else:
        text, used_encoding = decode(content, "The file", encoding)
        table = _read_text(text)
        table.encoding = used_encoding
        if used_encoding != "utf-8":
            advice = "" if encoding else " If its letters look wrong, name its encoding."
            table.warnings.insert(0, f"The file was read as {used_encoding}, not UTF-8.{advice}")
    github.take_keys_from_urls(table)
    return table


def read_workbook(content: bytes, allowance: Allowance) -> Table:
    # Imported here because openpyxl is slow to load, and most exports are text.
    from sprintboard.backlogs.formats.sheets import rows_from_xlsx

    warnings: list[str] = []
    table = table_from_rows(rows_from_xlsx(content, warnings, allowance), "xlsx", warnings)
    table.allowance = allowance
    return table


def _read_text(text: str) -> Table:
    if "\x00" in text:
        raise InvalidInput(
            "The file holds a NUL character, so it is not text. Save it as CSV in UTF-8, or as xlsx."
        )
    note = _NOTE_ABOVE.match(text)
    if _JSON_START.match(text, note.end() if note else 0):
        pages = pages_of(text)
        first_page = next(pages)
        return _json_reader(first_page)(chain([first_page], pages))
    if not _XML_START.match(text):
        return table_from_rows(rows_from_text(text), "csv", [])
    if "<rss" not in text[:5_000] and _HTML.search(text, 0, 5_000):
        raise InvalidInput(
            "The file is an HTML page, which is not supported. Jira's 'Excel' and 'Word' "
            "exports are such pages. Export it as CSV."
        )
    return read_jira_xml(text)


def _json_reader(page: Any) -> Callable[[Iterable[Any]], Table]:
    """Goes by the keys of the first record."""
    if isinstance(page, dict) and "cards" in page:
        return trello.read_board
    record = page
    if isinstance(record, dict):
        record = next((record[key] for key in WRAPPERS if key in record), record)
    while isinstance(record, list):
        if not record:
            raise InvalidInput("The file has no items.")
        record = record[0]
    keys = record.keys() if isinstance(record, dict) else set()
    if {"key", "fields"} <= keys:
        return jira_json.read_issues
    if "content" in keys and "number" not in keys:
        return github.read_project
    if "number" in keys:
        return github.read_issues
    if "gid" in keys:
        return asana.read_tasks
    if {"id", "subject", "tracker"} <= keys:
        return redmine.read_issues
    if {"id", "summary", "creation_time"} <= keys:
        return bugzilla.read_bugs
    if "iid" in keys:
        raise InvalidInput("The file is GitLab's JSON, which is not supported. Use GitLab's 'Export as CSV'.")
    raise InvalidInput(f"This kind of JSON is not supported: Record 1 is not an issue from {SUPPORTED_JSON}.")
