"""Which rows are items, and the key, title, description and type of each."""

import hashlib
import re

from sprintboard.backlogs.headings import RELEASES
from sprintboard.backlogs.items import MAX_ITEMS, MAX_KEY, TrackerItem
from sprintboard.backlogs.reading import Reading
from sprintboard.backlogs.table import TOO_MANY_ITEMS
from sprintboard.backlogs.values import tidy, whole_numbers, words_of
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import TooLarge

_ID_FIELDS = ("key", "internal_id", "parent", "epic", "sprints")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d{1,5})?E\+1\d", re.IGNORECASE)
_TOTALS = ("total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "soma", "total general")


def read_items(reading: Reading) -> None:
    if not reading.columns.keys() & {"key", "title"}:
        raise InvalidInput("No column has a heading such as Title, Summary or ID. Map one to the title.")
    _remove_rows_without_work(reading)
    _restore_ids(reading)
    rows = reading.table.rows
    if not rows:
        raise InvalidInput(" ".join(["The file has no items.", *reading.backlog.warnings[:1]]))
    if len(rows) > MAX_ITEMS:
        raise TooLarge(TOO_MANY_ITEMS)

    keys, titles, types = reading.values("key"), reading.texts("title"), reading.values("type")
    descriptions = reading.texts("description")
    key_uses: dict[str, int] = {}
    for row in rows:
        wanted = _key(reading, row, keys.get(row, ""), titles.get(row, ""))
        key = _unique_key(wanted, key_uses)
        if key != wanted:
            reading.warn(f"The id {shorten(wanted)} is repeated. This one is kept as {shorten(key)}.")
        title = tidy(titles.get(row, wanted))
        reading.items[row] = TrackerItem(key, title, descriptions.get(row, ""), types.get(row, ""))
    if untitled := len(rows) - len(titles):
        reading.warn(f"The key stands in for the title of {untitled} of the items.")


def _remove_rows_without_work(reading: Reading) -> None:
    table = reading.table
    keys, titles = reading.values("key"), reading.texts("title")
    without_work = []
    for row in table.rows:
        words = words_of(f"{keys.get(row, '')} {titles.get(row, '')}")
        if not words or words in _TOTALS:
            without_work.append(row)
            reading.warn(f"{table.place(row)} names no work, so it is not an item.")
    table.remove_rows(set(without_work))


def _restore_ids(reading: Reading) -> None:
    for field in _ID_FIELDS:
        for column in reading.columns.get(field, ()):
            # A release may well be called 2.0.
            if reading.table.has_headings and words_of(column.heading) not in RELEASES:
                column.cells = whole_numbers(column.cells)


def _key(reading: Reading, row: int, cell: str, title: str) -> str:
    place = reading.table.place
    # A key made from the title still finds its item after rows have been added or sorted.
    key = cell.removeprefix("#") or f"T-{hashlib.sha256(title.encode()).hexdigest()[:8]}"
    if len(key) > MAX_KEY:
        raise InvalidInput(f"{place(row)} has a key of more than {MAX_KEY} characters. Check the mapping.")
    if _ROUNDED_ID.fullmatch(key):
        raise InvalidInput(
            f"{place(row)} has the key {key}: a spreadsheet has rounded it. Use the file as it was exported, "
            "or leave that column out."
        )
    if "key" in reading.columns and not cell:
        reading.warn(f"{place(row)} has no key. It is kept as {key}.")
    return key


def _unique_key(wanted: str, uses: dict[str, int]) -> str:
    """`wanted`, or if that is taken in any letter case, `wanted~2` and so on. Records it in `uses`."""
    folded, suffix = wanted.casefold(), ""
    while folded + suffix in uses:
        uses[folded] += 1
        suffix = f"~{uses[folded]}"
    uses[folded + suffix] = 1
    return wanted + suffix
