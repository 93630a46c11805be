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
    headings = [heading or f"(column {number})" for number, heading in enumerate(written_headings, start=1)]
    table = Table(guess_format(set(written_headings)), container, warnings=warnings)
    for heading in headings:
        table.column(heading)
    width = len(headings)
    for number, written_cells in rows:
        if not any(written_cells):
            continue
        cells = ["" if cell == JIRA_CLEAR else cell.strip() for cell in written_cells]
        if cells[:width] == written_headings:
            warnings.append(f"Row {number} repeats the headings, so it is not an item.")
        elif any(cells[width:]):
            raise InvalidInput(f"Row {number} has more cells than there are headings. Check its quotes.")
        elif any(cells):
            pairs = zip(headings, cells, strict=False)
            table.add_row(number, ((heading, unguard(cell)) for heading, cell in pairs if cell))
    return table
