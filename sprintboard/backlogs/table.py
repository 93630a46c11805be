"""A file of any format, as columns of text."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field

from sprintboard.backlogs.allowance import Allowance
from sprintboard.backlogs.items import MAX_BYTES, MAX_ITEMS
from sprintboard.parsing import TooLarge

MAX_COLUMNS = 16_384
# Not every row is an item: a project also lists its pull requests.
MAX_ROWS = 2 * MAX_ITEMS
# A workbook or a Trello board writes a text once, and may use it on every row.
_MAX_CHARACTERS = 2 * MAX_BYTES
TOO_MANY_ITEMS = f"The file has more than the limit of {MAX_ITEMS:,} items."
TOO_MANY_COLUMNS = f"The file has more than the limit of {MAX_COLUMNS:,} columns."


@dataclass(slots=True)
class Column:
    """The filled cells under one heading. A row has several where the heading is repeated, as Jira's are."""

    heading: str
    rows: list[int] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return zip(self.rows, self.cells, strict=True)


@dataclass(slots=True)
class Table:
    format: str
    container: str
    fields: Mapping[str, str] = field(default_factory=dict)
    """The field of each heading that this format fixes. The others are guessed."""
    columns: dict[str, Column] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)
    """The rows' numbers, as a spreadsheet shows them, or the records' positions."""
    warnings: list[str] = field(default_factory=list)
    project: str = ""
    encoding: str = "utf-8"
    allowance: Allowance | None = None
    """Only a workbook has one."""
    _characters: int = 0

    @property
    def has_headings(self) -> bool:
        return self.container in ("csv", "xlsx")

    def place(self, row: int) -> str:
        return f"Row {row}" if self.has_headings else f"Record {row}"

    def column(self, heading: str) -> Column:
        if heading not in self.columns:
            if len(self.columns) == MAX_COLUMNS:
                raise TooLarge(TOO_MANY_COLUMNS)
            self.columns[heading] = Column(heading)
        return self.columns[heading]

    def add_row(self, row: int, cells: Iterable[tuple[str, str]]) -> None:
        """`cells` are pairs of a heading and its text."""
        if len(self.rows) == MAX_ROWS:
            raise TooLarge(TOO_MANY_ITEMS)
        self.rows.append(row)
        for heading, cell in cells:
            self._characters += len(cell)
            if self._characters > _MAX_CHARACTERS:
                raise TooLarge(
                    f"The file unpacks to more than the limit of {_MAX_CHARACTERS >> 20} MB of text."
                )
            column = self.column(heading)
            if text := cell.strip():
                column.rows.append(row)
                column.cells.append(text.replace("\r\n", "\n"))

    def warn_if_partial(self, held: int, total: int) -> None:
        """An API gives its results a page at a time, and says how many there are in all."""
        if held < total:
            self.warnings.append(
                f"The file holds only {held:,} of the tracker's {total:,} items. Export the rest too."
            )

    def remove_rows(self, rows: Set[int]) -> None:
        if not rows:
            return
        self.rows = [row for row in self.rows if row not in rows]
        for column in self.columns.values():
            column.cells = [cell for row, cell in column if row not in rows]
            column.rows = [row for row in column.rows if row not in rows]
