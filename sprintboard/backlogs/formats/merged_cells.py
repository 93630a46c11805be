"""A merged cell holds its value in its top row only, though people read it on every row beside it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Set

from openpyxl.utils import range_boundaries

from sprintboard.backlogs.allowance import Allowance

FilledRow = tuple[int, dict[int, str]]
"""Its number, and its filled cells by their columns' numbers."""

_RANGE_WORK = 8


def fill_down(
    rows: list[FilledRow], ranges: Iterable[str], naming_columns: Set[int], allowance: Allowance
) -> list[str]:
    """Copies each range's value to its lower rows, and gives the ranges that had any to fill.

    A row with no key or title of its own is left alone, or an item that is two rows tall would count twice.
    """
    cells_by_row = dict(rows)
    numbers = sorted(
        number
        for number, cells in cells_by_row.items()
        if not naming_columns or not naming_columns.isdisjoint(cells)
    )
    used = []
    for merged in ranges:
        allowance.charge(_RANGE_WORK)
        column, top, _, bottom = range_boundaries(merged)
        if column and top and bottom and (cell := cells_by_row.get(top, {}).get(column)):
            below = numbers[bisect_left(numbers, top + 1) : bisect_right(numbers, bottom)]
            for number in below:
                allowance.charge_for_keeping(cell)
                cells_by_row[number][column] = cell
            if below:
                used.append(merged)
    return used
