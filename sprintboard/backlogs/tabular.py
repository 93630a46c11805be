"""Makes a table of the rows of a CSV file or a sheet."""

from collections.abc import Iterator

from sprintboard.backlogs.formats.rows import Row, split_headings
from sprintboard.backlogs.headings import guess_format
from sprintboard.backlogs.spreadsheet import unguard
from sprintboard.backlogs.table import Table
from sprintboard.errors import InvalidInput

# What Jira's importer takes to mean "empty this field".
JIRA_CLEAR = "<<!clear!>>"


def table_from_rows(rows: Iterator[Row], container: str, warnings: list[str]) -> Table:
    written_headings, rows = split_headings(rows, warnings)
    table = Table(guess_format(set(written_headings)), container, warnings=warnings)
    width = len(written_headings)

    def heading_at(position: int) -> str:
        return (written_headings[position] if position < width else "") or f"(column {position + 1})"

    # A sheet has no last column, and thousands may lie between two cells. There, one with no heading
    # is made when it is first filled.
    is_sheet = container == "xlsx"
    for position, heading in enumerate(written_headings):
        if heading or not is_sheet:
            table.column(heading_at(position))
    for number, written_cells in rows:
        if not any(written_cells):
            continue
        cells = ["" if cell == JIRA_CLEAR else cell.strip() for cell in written_cells]
        if cells[:width] == written_headings:
            warnings.append(f"Row {number} repeats the headings, so it is not an item.")
        elif len(cells) > width and not is_sheet and any(cells[width:]):
            raise InvalidInput(f"Row {number} has more cells than there are headings. Check its quotes.")
        elif filled := [(heading_at(position), unguard(cell)) for position, cell in enumerate(cells) if cell]:
            table.add_row(number, filled)
    return table
