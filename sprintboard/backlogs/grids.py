"""Turns a CSV, TSV or xlsx file into rows of text, and finds the row of headings."""

import csv
import io
import zipfile
from collections.abc import Iterator
from itertools import chain, islice

from sprintboard.backlogs.headings import read_headings
from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.errors import InvalidInput, shorten

Row = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""

HEADINGS_WITHIN = 20
# A small zip can hold a great deal.
MAX_UNZIPPED = 8 * MAX_BYTES


def _recognised(cells: list[str]) -> int:
    fields = set(read_headings([cell[:200] for cell in cells[:2_000]])) - {""}
    return len(fields) if fields & {"key", "title"} else 0


def _delimited(text: str, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True), 1
        ):
            yield number, cells
    except csv.Error as error:
        raise InvalidInput(f"Row {number + 1} is not valid CSV ({error}). Check its quotes.") from None


def from_text(text: str) -> Iterator[Row]:
    """The delimiter is the one under which the most headings are known."""

    def fit(delimiter: str) -> int:
        lines = text[:200_000].splitlines()[:HEADINGS_WITHIN]
        return max(
            (
                _recognised(cells)
                for line in lines
                for cells in csv.reader([line[:100_000]], delimiter=delimiter)
            ),
            default=0,
        )

    return _delimited(text, max(",;\t|", key=fit))


def from_xlsx(content: bytes, warnings: list[str]) -> Iterator[Row]:
    # Imported here because it is slow to load, and most exports are text.
    from openpyxl import load_workbook

    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_UNZIPPED:
            raise InvalidInput(f"The workbook unpacks to more than the limit of {MAX_UNZIPPED >> 20} MB.")
        first, *others = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        warnings += [
            f"The sheet '{shorten(sheet.title)}' was not read; only the first is." for sheet in others
        ]
        for number, cells in enumerate(first.iter_rows(values_only=True), start=1):
            yield number, ["" if cell is None else str(cell) for cell in cells]
    except InvalidInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InvalidInput(f"The file is not a readable xlsx workbook: {shorten(error, 200)}") from None


def split_headings(rows: Iterator[Row], warnings: list[str]) -> tuple[list[str], Iterator[Row]]:
    opening = list(islice(rows, HEADINGS_WITHIN))
    fits = [_recognised(cells) for _, cells in opening]
    if not any(fits):
        raise InvalidInput(
            f"None of the first {HEADINGS_WITHIN} rows has a heading such as Title, Summary or ID."
        )
    at = fits.index(max(fits))
    above = [number for number, cells in opening[:at] if "".join(cells).strip()]
    warnings += [f"Row {number} stands above the headings, so it is not an item." for number in above]
    return [cell.strip() for cell in opening[at][1]], chain(opening[at + 1 :], rows)
