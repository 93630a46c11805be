"""Turns a CSV, TSV or xlsx file into rows of text, and finds the row of headings."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from sprintboard.backlogs.headings import read_headings
from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import TooLarge

Row = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""

HEADINGS_WITHIN = 20
MAX_COLUMNS = 16_384
# A small zip can hold a great deal.
MAX_UNZIPPED = 8 * MAX_BYTES
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def _recognised(cells: list[str]) -> int:
    fields = set(read_headings([cell[:200] for cell in cells[:2_000]])) - {""}
    return len(fields) if fields & {"key", "title"} else 0


def _delimited(text: str, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    # StringIO would copy the text at four bytes a character.
    lines = (line[0] for line in _LINE.finditer(text))
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, strict=True), 1):
            yield number, cells
    except csv.Error as error:
        raise InvalidInput(f"Row {number + 1} is not valid CSV ({error}). Check its quotes.") from None


def from_text(text: str) -> Iterator[Row]:
    """The delimiter is the one under which the most headings are known."""

    lines = text[:200_000].splitlines()[:HEADINGS_WITHIN]

    def fit(delimiter: str) -> tuple[int, int]:
        rows = [cells for line in lines for cells in csv.reader([line[:100_000]], delimiter=delimiter)]
        return max(((_recognised(cells), len(cells)) for cells in rows), default=(0, 0))

    return _delimited(text, max(",;\t|", key=fit))


def from_xlsx(content: bytes, warnings: list[str]) -> Iterator[Row]:
    # Imported here because it is slow to load, and most exports are text.
    from openpyxl import load_workbook

    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_UNZIPPED:
            raise InvalidInput(f"The workbook unpacks to more than the limit of {MAX_UNZIPPED >> 20} MB.")
        sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        chosen = next(filter(_has_headings, sheets), sheets[0])
        warnings += [
            f"The sheet '{shorten(sheet.title)}' was not read; only '{shorten(chosen.title)}' was."
            for sheet in sheets
            if sheet is not chosen
        ]
        yield from _rows_of(chosen)
    except InvalidInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InvalidInput(f"The file is not a readable xlsx workbook: {shorten(error, 200)}") from None


def _rows_of(sheet: Any) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
        yield number, [_as_text(cell) for cell in cells]


def _has_headings(sheet: Any) -> bool:
    """One known word is not enough, since a cover sheet may well say 'Title' or 'Summary'."""
    return any(_recognised(cells) > 1 for _, cells in islice(_rows_of(sheet), HEADINGS_WITHIN))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # Never three decimals, which in text could be thousands.
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.6f}"
    return "" if cell is None else str(cell)


def split_headings(rows: Iterator[Row], warnings: list[str]) -> tuple[list[str], Iterator[Row]]:
    opening = list(islice(rows, HEADINGS_WITHIN))
    fits = [_recognised(cells) for _, cells in opening]
    if not any(fits):
        # Headings that we do not know can still be mapped. They are the first row that is full.
        fits = [sum(bool(cell.strip()) for cell in cells) for _, cells in opening]
    if not any(fits):
        raise InvalidInput("The file has no items.")
    at = fits.index(max(fits))
    if len(opening[at][1]) > MAX_COLUMNS:
        raise TooLarge(f"The file has more than the limit of {MAX_COLUMNS:,} columns.")
    above = [number for number, cells in opening[:at] if "".join(cells).strip()]
    warnings += [f"Row {number} stands above the headings, so it is not an item." for number in above]
    return [cell.strip() for cell in opening[at][1]], chain(opening[at + 1 :], rows)
