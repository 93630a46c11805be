"""Turns a CSV, TSV or xlsx file into rows of text, and finds the row of headings."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice, starmap
from typing import TYPE_CHECKING, NamedTuple

from sprintboard.backlogs.headings import match_heading
from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.backlogs.table import MAX_COLUMNS, TOO_MANY_COLUMNS
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import TooLarge

if TYPE_CHECKING:
    from sprintboard.backlogs.formats.workbook import Workbook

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


def rows_from_xlsx(content: bytes, warnings: list[str]) -> Iterator[Row]:
    # Imported here because openpyxl is slow to load, and most exports are text.
    from sprintboard.backlogs.formats.workbook import Workbook

    try:
        yield from rows_of_workbook(Workbook(content), warnings)
    except InvalidInput:
        raise
    except Exception as error:  # The zip and XML readers raise errors of many kinds.
        raise InvalidInput(f"The file is not a readable xlsx workbook: {shorten(error, 200)}") from None


def rows_of_workbook(book: "Workbook", warnings: list[str]) -> Iterator[Row]:
    """The filled rows of the first sheet that has known headings, or else of the first sheet."""
    chosen = next((sheet for sheet in book.sheets if _has_headings(book.rows(sheet))), book.sheets[0])
    warnings += [
        f"The sheet '{shorten(sheet.title)}' was not read; only '{shorten(chosen.title)}' was."
        for sheet in book.sheets
        if sheet is not chosen
    ]
    return starmap(Row, book.rows(chosen))


def split_headings(rows: Iterator[Row], warnings: list[str]) -> tuple[list[str], Iterator[Row]]:
    """The headings, and the rows below them."""
    top_rows = list(islice(rows, ROWS_SEARCHED_FOR_HEADINGS))
    scores = [_count_known_fields(row.cells) for row in top_rows]
    if not any(scores):
        # Headings that we do not know can still be mapped. They are taken to be the fullest row.
        scores = [sum(bool(cell.strip()) for cell in row.cells) for row in top_rows]
    if not any(scores):
        raise InvalidInput("The file has no items.")
    position = scores.index(max(scores))
    headings = [cell.strip() for cell in top_rows[position].cells]
    if len(headings) > MAX_COLUMNS:
        raise TooLarge(TOO_MANY_COLUMNS)
    for row in top_rows[:position]:
        if "".join(row.cells).strip():
            warnings.append(f"Row {row.number} stands above the headings, so it is not an item.")
    return headings, chain(top_rows[position + 1 :], rows)


def _count_known_fields(cells: list[str]) -> int:
    """How many fields these cells would give as headings. With neither a key nor a title, none count."""
    fields = {match_heading(cell).field for cell in set(cells[:2_000])} - {""}
    return len(fields) if fields & {"key", "title"} else 0


def _guess_delimiter(text: str) -> str:
    """The delimiter under which the most headings are known, or failing that, that gives the most cells."""
    top_lines = text[:200_000].splitlines()[:ROWS_SEARCHED_FOR_HEADINGS]

    def score(delimiter: str) -> tuple[int, int]:
        rows = [next(csv.reader([line[:100_000]], delimiter=delimiter)) for line in top_lines]
        return max(((_count_known_fields(cells), len(cells)) for cells in rows), default=(0, 0))

    return max(DELIMITERS, key=score)


def _has_headings(rows: Iterator[tuple[int, list[str]]]) -> bool:
    """One known word is not enough, since a cover sheet may well say 'Title' or 'Summary'."""
    return any(_count_known_fields(cells) > 1 for _, cells in islice(rows, ROWS_SEARCHED_FOR_HEADINGS))
