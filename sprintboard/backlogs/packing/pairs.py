"""Reads a file that lists pairs of duplicates."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sprintboard.backlogs.allowance import Allowance
from sprintboard.backlogs.formats.rows import Row, rows_from_text
from sprintboard.backlogs.table import MAX_ROWS
from sprintboard.backlogs.values import is_blank, quote_some, tidy, whole_numbers
from sprintboard.errors import InvalidInput
from sprintboard.parsing import TooLarge, check_size, decode

_NAME = "The file of duplicates"
_SHAPE = "It needs two columns: an issue's id, and the id of one that reports the same thing."
_SEPARATORS = re.compile(r"[,;\s]+")


class Pairs(NamedTuple):
    pairs: list[tuple[str, str]]
    """Keys of the export. A pair has no direction."""
    warnings: list[str]


def read_pairs(content: bytes, keys: Iterable[str]) -> Pairs:
    """The headings may be anything, or absent: its columns are the two that hold the export's keys."""
    known = {key.casefold(): key for key in keys}
    remarks: list[str] = []
    rows = [[_ids_in(cell, known) for cell in row] for row in _rows(content, remarks)]
    hits: defaultdict[int, int] = defaultdict(int)
    for row in rows:
        for column, ids in enumerate(row):
            if any(name in known for name in ids):
                hits[column] += 1
    if len(hits) > 2 and not rows[0][0]:
        hits.pop(0, None)  # A data frame's row numbers, which have no heading.
    if len(hits) != 2:
        columns = {0: "no column", 1: "one column"}.get(len(hits), f"{len(hits)} columns")
        raise InvalidInput(f"{_NAME} has {columns} with ids from the export. {_SHAPE}", field="duplicates")

    left, right = sorted(hits)
    pairs: list[tuple[str, str]] = []
    unknown: list[str] = []
    for place, row in enumerate(row for row in rows if len(row) > right and row[left] and row[right]):
        names = [*row[left], *row[right]]
        found = [known[name] for name in names if name in known]
        pairs += [(found[0], other) for other in found[1:]]
        is_heading = place == 0 and not found
        unknown += [name for name in names if name not in known and not is_heading]
    warning = f"{_NAME} names issues that the export lacks ({len(set(unknown)):,}): {quote_some(unknown)}."
    return Pairs(pairs, [f"{_NAME}: {remark}" for remark in remarks] + ([warning] if unknown else []))


def _rows(content: bytes, warnings: list[str]) -> list[list[str]]:
    check_size(len(content), _NAME)
    try:
        if content.startswith(b"PK\x03\x04"):
            source = _rows_of_workbook(content, warnings)
        else:
            source = rows_from_text(decode(content, "It").text)
        rows = []
        for _, cells in source:
            rows.append(list(cells))
            if len(rows) > MAX_ROWS:
                raise TooLarge(f"It has more than the limit of {MAX_ROWS:,} rows.")
    except InvalidInput as error:
        raise InvalidInput(f"{_NAME} cannot be read. {error}", field="duplicates") from None
    return rows


def _rows_of_workbook(content: bytes, warnings: list[str]) -> Iterator[Row]:
    # Imported here because openpyxl is slow to load.
    from sprintboard.backlogs.formats.sheets import rows_from_xlsx

    allowance = Allowance(len(content))
    for row in rows_from_xlsx(content, warnings, allowance):
        allowance.charge_for_parsing(row.cells)
        yield row


def _ids_in(cell: str, known: Mapping[str, str]) -> list[str]:
    """A cell may list several. A spreadsheet may have formatted one as a quantity, such as 1,003 or 7.0."""
    cell = tidy(cell).strip().casefold().removeprefix("#")
    if is_blank(cell):
        return []
    for whole in (cell, *whole_numbers([cell])):
        if whole in known:
            return [whole]
    return [whole_numbers([part.removeprefix("#")])[0] for part in _SEPARATORS.split(cell) if part]
