"""The cells of an xlsx workbook, as text.

openpyxl's own reader makes an object of every style and fills in every empty cell up to the furthest,
so a few kilobytes can keep it busy for hours. This reads only what a cell's value depends on.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from sprintboard.backlogs.formats.zipped_xml import CHARACTERS_PER_WORK, ZippedXml
from sprintboard.backlogs.table import MAX_COLUMNS, TOO_MANY_COLUMNS
from sprintboard.parsing import TooLarge

# The work that is still to come for a column, a row, a filled cell, and each entry of a list in a cell.
_COLUMN_WORK, _ROW_WORK, _CELL_WORK, _ENTRY_WORK = 40, 8, 4, 2
_EMPTY_CELLS_PER_WORK = 8
_LIST_ENTRY = re.compile(r"[,;\n]|[#-]\d")
_LONGEST_FORMAT = 255


class Sheet(NamedTuple):
    title: str
    part: str


class _Link(NamedTuple):
    kind: str
    part: str


class Workbook:
    def __init__(self, content: bytes) -> None:
        self.file = ZippedXml(content)
        main = next(
            (link.part for link in self._links_of("").values() if link.kind == "officeDocument"), None
        )
        main = main or "xl/workbook.xml"
        self._links = self._links_of(main)
        self._epoch = WINDOWS_EPOCH
        self.sheets: list[Sheet] = []
        for parent, name, attributes, _ in self.file.elements(main):
            if name == "workbookPr" and attributes.get("date1904") in ("1", "true"):
                self._epoch = MAC_EPOCH
            elif (parent, name) == ("sheets", "sheet"):
                link_id = next((value for key, value in attributes.items() if key.endswith(":id")), "")
                if (link := self._links.get(link_id)) and link.kind != "chartsheet":
                    self.sheets.append(Sheet(attributes["name"], link.part))
        if not self.sheets:
            raise ValueError("it has no sheet.")

    def rows(self, sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
        """Each row that has a filled cell: its number, and its cells up to the last filled one."""
        number = column = 0
        runs: list[str] = []
        filled: dict[int, str] = {}
        used_columns: set[int] = set()
        for parent, name, attributes, text in self.file.elements(sheet.part):
            if name == "v" or (name == "t" and parent != "rPh"):
                runs.append(text)
            elif name == "c" and parent == "row":
                place = attributes.get("r")
                column = column_index_from_string(place.strip("$0123456789")) if place else column + 1
                if (value := "".join(runs)) and (cell := self._text_of(value, attributes)):
                    filled[column] = cell
                    self._charge_for(cell)
                runs.clear()
            elif name == "row" and parent == "sheetData":
                number = int(float(attributes.get("r", number + 1)))
                if filled:
                    self.file.charge(_COLUMN_WORK * len(set(filled) - used_columns))
                    used_columns.update(filled)
                    yield number, self._with_gaps(filled)
                column, filled = 0, {}

    def _charge_for(self, cell: str) -> None:
        """A text is stored once, however many cells hold it."""
        entries = len(_LIST_ENTRY.findall(cell))
        self.file.charge(_CELL_WORK + len(cell) // CHARACTERS_PER_WORK + _ENTRY_WORK * entries)

    def _with_gaps(self, filled: dict[int, str]) -> list[str]:
        width = max(filled)
        if width > MAX_COLUMNS:
            raise TooLarge(TOO_MANY_COLUMNS)
        self.file.charge(_ROW_WORK + width // _EMPTY_CELLS_PER_WORK)
        cells = [""] * width
        for column, cell in filled.items():
            cells[column - 1] = cell
        return cells

    def _text_of(self, value: str, attributes: dict[str, str]) -> str:
        match attributes.get("t", "n"):
            case "s":
                return self._strings[int(value)]
            case "n":
                return self._number_as_text(value, int(attributes.get("s") or 0))
            case "b":
                return str(bool(int(value)))
            case "d":
                return str(from_ISO8601(value))
            case _:
                return value

    def _number_as_text(self, value: str, style: int) -> str:
        number = float(value) if "." in value or "e" in value.lower() else int(value)
        if style in self._is_duration_by_style:
            try:
                return str(from_excel(number, self._epoch, timedelta=self._is_duration_by_style[style]))
            except (OverflowError, ValueError):
                return "#VALUE!"
        if isinstance(number, int):
            return str(number)
        # Never three decimals, which in text could be thousands.
        return f"{number:.0f}" if number.is_integer() else f"{number:.6f}"

    @cached_property
    def _strings(self) -> list[str]:
        strings, runs = [], []
        for parent, name, _, text in self.file.elements(self._part("sharedStrings")):
            # rPh holds how the text is pronounced.
            if name == "t" and parent != "rPh":
                runs.append(text)
            elif name == "si":
                strings.append("".join(runs).replace("x005F_", ""))
                runs.clear()
        return strings

    @cached_property
    def _is_duration_by_style(self) -> dict[int, bool]:
        """Has only the styles that show a number as a time."""
        part, formats, format_ids = self._part("styles"), dict(BUILTIN_FORMATS), []
        for parent, name, attributes, _ in self.file.elements(part) if part in self.file.parts else ():
            if (parent, name) == ("numFmts", "numFmt"):
                formats[int(attributes["numFmtId"])] = attributes["formatCode"][:_LONGEST_FORMAT]
            elif (parent, name) == ("cellXfs", "xf"):
                format_ids.append(int(attributes.get("numFmtId", 0)))
        used = {key: formats[key] for key in formats.keys() & format_ids}
        times = {key: is_timedelta_format(code) for key, code in used.items() if is_date_format(code)}
        return {style: times[key] for style, key in enumerate(format_ids) if key in times}

    def _part(self, kind: str) -> str:
        return next((link.part for link in self._links.values() if link.kind == kind), f"xl/{kind}.xml")

    def _links_of(self, part: str) -> dict[str, _Link]:
        """By id, those that lead to a part which is there."""
        folder, file_name = posixpath.split(part)
        listing, links = posixpath.join(folder, "_rels", f"{file_name}.rels"), {}
        for _, name, attributes, _ in self.file.elements(listing) if listing in self.file.parts else ():
            if name == "Relationship":
                self.file.charge(_CELL_WORK)
                target = posixpath.normpath(posixpath.join(folder, attributes["Target"])).lstrip("/")
                if target in self.file.parts:
                    links[attributes["Id"]] = _Link(attributes["Type"].rpartition("/")[2], target)
        return links
