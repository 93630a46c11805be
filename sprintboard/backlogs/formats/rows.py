"""Turns a CSV or TSV file into rows of text, and finds the headings among any rows."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from sprintboard.backlogs.headings import match_heading
from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.backlogs.table import MAX_COLUMNS, TOO_MANY_COLUMNS
from sprintboard.errors import InvalidInput
from sprintboard.parsing import TooLarge

DELIMITERS = ",;\t|"
ROWS_SEARCHED_FOR_HEADINGS = 20
_LINE_WITH_ENDING = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]


def rows_from_text(text: str) -> Iterator[Row]:
    delimiter = _guess_delimiter(text)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    # StringIO would copy the text at four bytes a character.
    lines = (line[0] for line in _LINE_WITH_ENDING.finditer(text))
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, strict=True), start=1):
            yield Row(number, cells)
    except csv.Error as error:
        raise InvalidInput(f"Row {number + 1} is not valid CSV ({error}). Check its quotes.") from None


def split_headings(rows: Iterator[Row], warnings: list[str]) -> tuple[list[str], Iterator[Row]]:
    """The headings, and the rows below them."""
    top_rows = list(islice(rows, ROWS_SEARCHED_FOR_HEADINGS))
    position = position_of_headings(top_rows)
    if position is None:
        raise InvalidInput("The file has no items.")
    headings = [cell.strip() for cell in top_rows[position].cells]
    if len(headings) > MAX_COLUMNS:
        raise TooLarge(TOO_MANY_COLUMNS)
    for row in top_rows[:position]:
        if "".join(row.cells).strip():
            warnings.append(f"Row {row.number} stands above the headings, so it is not an item.")
    return headings, chain(top_rows[position + 1 :], rows)


def position_of_headings(top_rows: list[Row]) -> int | None:
    """None if all the rows are empty."""
    scores = [count_known_fields(row.cells) for row in top_rows]
    if not any(scores):
        # Headings that we do not know can still be mapped. They are taken to be the fullest row.
        scores = [sum(bool(cell.strip()) for cell in row.cells) for row in top_rows]
    return scores.index(max(scores)) if any(scores) else None


def count_known_fields(cells: list[str]) -> int:
    """How many fields these cells would give as headings. With neither a key nor a title, none count."""
    fields = {match_heading(cell).field for cell in set(cells[:2_000])} - {""}
    return len(fields) if fields & {"key", "title"} else 0


def _guess_delimiter(text: str) -> str:
    """The delimiter under which the most headings are known, or failing that, that gives the most cells."""
    top_lines = text[:200_000].splitlines()[:ROWS_SEARCHED_FOR_HEADINGS]

    def score(delimiter: str) -> tuple[int, int]:
        rows = [next(csv.reader([line[:100_000]], delimiter=delimiter)) for line in top_lines]
        return max(((count_known_fields(cells), len(cells)) for cells in rows), default=(0, 0))

    return max(DELIMITERS, key=score)
