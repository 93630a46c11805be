"""How much work a workbook may cause, for its size.

A small zip can hold a great deal, and can put one text in any number of cells, so the work is counted
as it is done. A unit of work takes about as long as one XML element does.
"""

import re
from collections.abc import Iterable

from sprintboard.parsing import TooLarge

# A workbook needs 1 to 3 for each of its bytes.
WORK_PER_BYTE = 10
CHARACTERS_PER_WORK = 32
# How much of a cell is looked at, even in a column that is left out.
GLANCED_AT = 200
_COPIED_CHARACTERS_PER_WORK = 256
_CELL_WORK, _ENTRY_WORK = 4, 2
_LIST_ENTRY = re.compile(r"[,;\n]|[#-]\d")


class Allowance:
    def __init__(self, size: int) -> None:
        self._limit = WORK_PER_BYTE * size
        self.work = 0

    def charge(self, work: int) -> None:
        self.work += work
        if self.work > self._limit:
            raise TooLarge("The workbook unpacks to far more than its size warrants. Save it as CSV.")

    def charge_for_keeping(self, cell: str) -> None:
        """All that a description costs, or a cell of a column that is left out."""
        self.charge(_CELL_WORK + _work_to_parse(cell[:GLANCED_AT]) + len(cell) // _COPIED_CHARACTERS_PER_WORK)

    def charge_for_parsing(self, cells: Iterable[str]) -> None:
        """What the cells of any other field cost on top of that."""
        for cell in cells:
            if len(cell) > GLANCED_AT:
                self.charge(_work_to_parse(cell[GLANCED_AT:]))


def _work_to_parse(text: str) -> int:
    return len(text) // CHARACTERS_PER_WORK + _ENTRY_WORK * len(_LIST_ENTRY.findall(text))
