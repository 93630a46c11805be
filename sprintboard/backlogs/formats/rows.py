"""Turns a CSV, TSV or xlsx file into rows of text, and finds the row of headings."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from sprintboard.backlogs.headings import match_heading
from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.backlogs.table import MAX_COLUMNS, TOO_MANY_COLUMNS
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import TooLarge

DELIMITERS = ",;\t|"
ROWS_SEARCHED_FOR_HEADINGS = 20
# A small zip can hold a great deal.
MAX_UNZIPPED_BYTES = 8 * MAX_BYTES
_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file (.ods)",
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "an Apple Numbers file",
}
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
    """The rows of the first sheet that has known headings, or else of the first sheet."""
    # Imported here because it is slow to load, and most exports are text.
    from openpyxl import load_workbook

    try:
        _check_archive(zipfile.ZipFile(io.BytesIO(content)))
        sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        chosen = next(filter(_has_headings, sheets), sheets[0])
        warnings += [
            f"The sheet '{shorten(sheet.title)}' was not read; only '{shorten(chosen.title)}' was."
            for sheet in sheets
            if sheet is not chosen
        ]
        yield from _rows_of_sheet(chosen)
    except InvalidInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InvalidInput(f"The file is not a readable xlsx workbook: {shorten(error, 200)}") from None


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


def _check_archive(archive: zipfile.ZipFile) -> None:
    names = set(archive.namelist())
    for telling_name, kind in _OTHER_ARCHIVES.items():
        if telling_name in names:
            raise InvalidInput(f"The file is {kind}, which is not supported. Save it as CSV or xlsx.")
    if "[Content_Types].xml" not in names:
        raise InvalidInput(
            "The file is a zip archive, which is not supported. Unpack it, and import the export."
        )
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise InvalidInput(f"The workbook unpacks to more than the limit of {MAX_UNZIPPED_BYTES >> 20} MB.")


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


def _rows_of_sheet(sheet: Any) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
        yield Row(number, [_as_text(cell) for cell in cells])


def _has_headings(sheet: Any) -> bool:
    """One known word is not enough, since a cover sheet may well say 'Title' or 'Summary'."""
    top_rows = islice(_rows_of_sheet(sheet), ROWS_SEARCHED_FOR_HEADINGS)
    return any(_count_known_fields(row.cells) > 1 for row in top_rows)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # Never three decimals, which in text could be thousands.
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.6f}"
    return "" if cell is None else str(cell)
