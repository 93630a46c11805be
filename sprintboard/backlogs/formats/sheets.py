"""Chooses the sheet of a workbook that holds the backlog, and gives its rows as people see them."""

from collections.abc import Iterable, Iterator
from itertools import islice

from sprintboard.backlogs.allowance import Allowance
from sprintboard.backlogs.formats.merged_cells import FilledRow, fill_down
from sprintboard.backlogs.formats.rows import (
    ROWS_SEARCHED_FOR_HEADINGS,
    Row,
    count_known_fields,
    position_of_headings,
)
from sprintboard.backlogs.formats.workbook import Remarks, Sheet, Workbook
from sprintboard.backlogs.headings import match_heading
from sprintboard.backlogs.table import MAX_ROWS, TOO_MANY_ITEMS
from sprintboard.backlogs.values import quote_some
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import TooLarge

_MAX_FILLED_ROWS = MAX_ROWS + ROWS_SEARCHED_FOR_HEADINGS


def rows_from_xlsx(content: bytes, warnings: list[str], allowance: Allowance) -> Iterator[Row]:
    try:
        book = Workbook(content, allowance)
        yield from _rows_of(book, _choose_sheet(book, warnings), warnings)
    except InvalidInput:
        raise
    except Exception as error:  # The zip and XML readers raise errors of many kinds.
        raise InvalidInput(f"The file is not a readable xlsx workbook: {shorten(error, 200)}") from None


def _choose_sheet(book: Workbook, warnings: list[str]) -> Sheet:
    in_order = sorted(book.sheets, key=lambda sheet: sheet.is_hidden)
    chosen = _first_with_headings(book, in_order) or in_order[0]
    if chosen.is_hidden:
        warnings.append(
            f"The sheet '{shorten(chosen.title)}' is hidden, and was read because no visible sheet has "
            "known headings. To import another, delete it."
        )
    warnings += [
        f"The {'hidden ' if sheet.is_hidden else ''}sheet '{shorten(sheet.title)}' was not read; "
        f"only '{shorten(chosen.title)}' was."
        for sheet in book.sheets
        if sheet is not chosen
    ]
    return chosen


def _first_with_headings(book: Workbook, visible_first: list[Sheet]) -> Sheet | None:
    """A cover sheet may well say 'Title' or 'Summary', so one known word wins only over a hidden sheet."""
    with_one_word = None
    for sheet in visible_first:
        if sheet.is_hidden and with_one_word:
            return with_one_word
        for row in _top_rows(book, book.rows(sheet, Remarks())):
            known = count_known_fields(row.cells)
            if known > 1:
                return sheet
            if known and not sheet.is_hidden:
                with_one_word = with_one_word or sheet
    return None


def _top_rows(book: Workbook, rows: Iterable[FilledRow]) -> Iterator[Row]:
    return (Row(number, book.with_gaps(cells)) for number, cells in islice(rows, ROWS_SEARCHED_FOR_HEADINGS))


def _rows_of(book: Workbook, sheet: Sheet, warnings: list[str]) -> Iterator[Row]:
    remarks = Remarks()
    # A sheet lists its merged ranges after its last row.
    rows = list(islice(book.rows(sheet, remarks), _MAX_FILLED_ROWS + 1))
    if len(rows) > _MAX_FILLED_ROWS:
        raise TooLarge(TOO_MANY_ITEMS)
    if remarks.uncalculated_cells:
        warnings.insert(
            0,
            "These cells hold a formula with no saved result, and were read as empty: "
            f"{quote_some(remarks.uncalculated_cells)}. Recalculate the file in Excel or LibreOffice, "
            "save it, and import it again.",
        )
    if remarks.merged_ranges and (used := _fill_merged(book, rows, remarks.merged_ranges)):
        warnings.append(f"Each item beside these merged cells was given their value: {quote_some(used)}.")
    return (Row(number, book.with_gaps(cells)) for number, cells in rows)


def _fill_merged(book: Workbook, rows: list[FilledRow], ranges: list[str]) -> list[str]:
    """Only below the headings, since a heading that is two rows tall is not a value."""
    position = position_of_headings(list(_top_rows(book, rows)))
    if position is None:
        return []
    _, headings = rows[position]
    naming = {column for column, text in headings.items() if match_heading(text).field in ("key", "title")}
    return fill_down(rows[position + 1 :], ranges, naming, book.allowance)
