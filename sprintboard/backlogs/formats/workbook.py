"""The cells of an xlsx workbook, as text.

openpyxl's own reader makes an object of every style and fills in every empty cell up to the furthest,
so a few kilobytes can keep it busy for hours. This reads only what a cell's value depends on.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from sprintboard.backlogs.allowance import Allowance
from sprintboard.backlogs.formats.merged_cells import FilledRow
from sprintboard.backlogs.formats.zipped_xml import ZippedXml
from sprintboard.backlogs.table import MAX_COLUMNS, TOO_MANY_COLUMNS
from sprintboard.parsing import TooLarge

# The work that is still to come for a column, a row, and a link between parts.
_COLUMN_WORK, _ROW_WORK, _LINK_WORK = 40, 8, 4
_EMPTY_CELLS_PER_WORK = 8
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LONGEST_FORMAT = 255


class Sheet(NamedTuple):
    title: str
    part: str
    is_hidden: bool


@dataclass(slots=True)
class Remarks:
    """What a sheet says besides its values."""

    merged_ranges: list[str] = field(default_factory=list)
    uncalculated_cells: list[str] = field(default_factory=list)


class _Link(NamedTuple):
    kind: str
    part: str


class Workbook:
    def __init__(self, content: bytes, allowance: Allowance) -> None:
        self.allowance = allowance
        self.file = ZippedXml(content, allowance)
        main = next(
            (link.part for link in self._links_of("").values() if link.kind == "officeDocument"), None
        )
        main = main or "xl/workbook.xml"
        self._links = self._links_of(main)
        self._epoch = WINDOWS_EPOCH
        self._awaits_calculation = False
        self._unescaped: dict[str, str] = {}
        self.sheets: list[Sheet] = []
        for parent, name, attributes, _ in self.file.elements(main):
            if name == "workbookPr" and attributes.get("date1904") in ("1", "true"):
                self._epoch = MAC_EPOCH
            elif name == "calcPr":
                self._awaits_calculation = attributes.get("fullCalcOnLoad") in ("1", "true")
            elif (parent, name) == ("sheets", "sheet"):
                link_id = next((value for key, value in attributes.items() if key.endswith(":id")), "")
                if (link := self._links.get(link_id)) and link.kind != "chartsheet":
                    is_hidden = attributes.get("state", "visible") != "visible"
                    self.sheets.append(Sheet(attributes["name"], link.part, is_hidden))
        if not self.sheets:
            raise ValueError("it has no sheet.")

    def rows(self, sheet: Sheet, remarks: Remarks) -> Iterator[FilledRow]:
        """Each row that has a filled cell. The remarks are complete only after the last."""
        number = column = 0
        has_formula = False
        runs: list[str] = []
        filled: dict[int, str] = {}
        uncalculated: list[int] = []
        used_columns: set[int] = set()
        for parent, name, attributes, text in self.file.elements(sheet.part):
            if name == "v" or (name == "t" and parent != "rPh"):
                runs.append(self._unescape(text) if "_x" in text else text)
            elif name == "c" and parent == "row":
                place = attributes.get("r")
                column = column_index_from_string(place.strip("$0123456789")) if place else column + 1
                if has_formula and self._lacks_result(runs, attributes):
                    uncalculated.append(column)
                elif (value := "".join(runs)) and (cell := self._text_of(value, attributes)):
                    filled[column] = cell
                    self.allowance.charge_for_keeping(cell)
                runs.clear()
                has_formula = False
            elif name == "row" and parent == "sheetData":
                number = int(float(attributes.get("r", number + 1)))
                if uncalculated:
                    remarks.uncalculated_cells += (f"{get_column_letter(at)}{number}" for at in uncalculated)
                    uncalculated.clear()
                if filled:
                    self.allowance.charge(_ROW_WORK + _COLUMN_WORK * len(set(filled) - used_columns))
                    used_columns.update(filled)
                    yield number, filled
                column, filled = 0, {}
            elif name == "f" and parent == "c":
                has_formula = True
            elif name == "mergeCell":
                remarks.merged_ranges.append(attributes["ref"])

    def with_gaps(self, filled: dict[int, str]) -> list[str]:
        """A row's cells up to the last filled one."""
        width = max(filled)
        if width > MAX_COLUMNS:
            raise TooLarge(TOO_MANY_COLUMNS)
        self.allowance.charge(width // _EMPTY_CELLS_PER_WORK)
        cells = [""] * width
        for column, cell in filled.items():
            cells[column - 1] = cell
        return cells

    def _lacks_result(self, runs: list[str], attributes: dict[str, str]) -> bool:
        """Programs that write formulas and cannot calculate them store nothing, or else 0."""
        if runs and attributes.get("t") == "str":
            return False
        return not any(runs) or (self._awaits_calculation and runs == ["0"])

    def _unescape(self, text: str) -> str:
        """A control character is written as _x000D_, and an underscore that would begin such as _x005F_."""
        if text not in self._unescaped:
            self.allowance.charge(text.count("_x"))
            plain = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
            if "\x00" in plain:
                raise ValueError("a cell holds a NUL character.")
            # An emoji may be escaped as two halves.
            self._unescaped[text] = plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return self._unescaped[text]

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
                runs.append(self._unescape(text) if "_x" in text else text)
            elif name == "si":
                strings.append("".join(runs))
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
                self.allowance.charge(_LINK_WORK)
                target = posixpath.normpath(posixpath.join(folder, attributes["Target"])).lstrip("/")
                if target in self.file.parts:
                    links[attributes["Id"]] = _Link(attributes["Type"].rpartition("/")[2], target)
        return links
