"""Workbooks for the search for costly input. Each is made of one text: its shared strings, then its rows."""

import io
from contextlib import suppress
from itertools import count
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from sprintboard.backlogs.allowance import WORK_PER_BYTE, Allowance
from sprintboard.backlogs.columns import choose_columns
from sprintboard.backlogs.formats.detect import read_workbook
from sprintboard.backlogs.reading import Reading
from sprintboard.site.benchmarks.fuzzing import Pattern, Run

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_FIXED_PARTS = {
    "[Content_Types].xml": "<Types/>",
    "xl/workbook.xml": (
        f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets><sheet name="A" r:id="a"/></sheets></workbook>'
    ),
    "xl/_rels/workbook.xml.rels": (
        f'<Relationships><Relationship Id="a" Type="{_LINKS}/worksheet" Target="a.xml"/></Relationships>'
    ),
    "xl/styles.xml": f'<styleSheet {_MAIN}><cellXfs><xf/><xf numFmtId="22"/></cellXfs></styleSheet>',
}
_HEADINGS = ("Issue key", "Summary", "Status", "Assignee", "Story Points", "Created", "Labels", "Depends on")
_ROOM_FOR_ANY_WORK = 1_000_000

_ONE, _SHARED = "<c><v>1</v></c>", '<c t="s"><v>0</v></c>'


def _headed(heading: str, shared: str = "", first: str = "ID") -> str:
    cells = "".join(f'<c t="str"><v>{text}</v></c>' for text in (first, heading))
    return f"<si><t>{shared}</t></si><row>{cells}</row>"


SUSPECTS = (
    Pattern(_headed("Title"), (Run(f"<row>{_ONE}</row>"),)),
    Pattern(_headed("Title"), (Run("<row/>"),)),
    Pattern(_headed("Title") + "<row>", (Run("<c/>", "</row>"),)),
    Pattern(_headed("Title") + "<row>", (Run(_ONE, "</row>"),)),
    Pattern(_headed("Title"), (Run(f'<row r="1048576">{_ONE}<c r="ALL1"><v>1</v></c></row>'),)),
    Pattern(_headed("Title") + f'<row>{_ONE}<c r="XFD1"><v>1</v></c></row>', (Run(" "),)),
    Pattern('<row><c t="str"><v>ID</v></c><c r="XFD1"><v>1</v></c></row>', (Run(" ", f"<row>{_ONE}</row>"),)),
    Pattern(_headed("Created"), (Run(f'<row>{_ONE}<c s="1"><v>46000.5</v></c></row>'),)),
    Pattern(_headed("Title", "a " * 500), (Run(f"<row>{_ONE}{_SHARED}</row>"),)),
    Pattern(_headed("Depends on", ",".join(map(str, range(30)))), (Run(f"<row>{_ONE}{_SHARED}</row>"),)),
    *(
        Pattern(_headed(heading, text, first="Title"), (Run(f"<row>{_ONE}{_SHARED}</row>"),))
        for heading in ("Description", "Other")
        for text in ("-" * 20_000, " " + "a_x000D_\n" * 5_000)
    ),
    Pattern(_headed("Title") + '<row><c t="str"><v>', (Run("_x0041_", "</v></c></row>"),)),
    Pattern(_headed("Title"), (Run("<row><c><f/></c></row>"),)),
    Pattern(_headed("Title"), (Run(f"<row>{_ONE}{_ONE}</row>"), Run('<mergeCell ref="B2:B99"/>'))),
    Pattern("", (Run("<si/>", f"<row>{_SHARED}</row>"),)),
)


def ordinary_xml(size: int) -> str:
    """The rows of the ordinary CSV export, as Excel stores them."""
    strings: dict[str, int] = {}
    shared = rows = ""
    for number in count(1):
        item = (
            f"SHOP-{number}",
            f"Pay for order {number}",
            "To Do",
            "Dana Kim",
            3,
            46083.38,
            "web",
            "SHOP-1",
        )
        cells = ""
        for letter, value in zip("ABCDEFGH", item if rows else _HEADINGS, strict=True):
            if isinstance(value, str):
                shared += "" if value in strings else f"<si><t>{value}</t></si>"
                kind, value = 't="s"', strings.setdefault(value, len(strings))
            else:
                kind = f's="{int(isinstance(value, float))}"'
            cells += f'<c r="{letter}{number}" {kind}><v>{value}</v></c>'
        rows += f'<row r="{number}">{cells}</row>'
        if len(shared + rows) > size:
            break
    return shared + rows


def workbook_of(xml: str, ballast: int = 0) -> bytes:
    """`ballast` is a number of bytes that make it larger, and that nothing reads."""
    shared, first_row, rows = xml.partition("<row")
    parts = _FIXED_PARTS | {
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{shared}</sst>",
        "xl/a.xml": f"<worksheet {_MAIN}><sheetData>{first_row}{rows}</sheetData></worksheet>",
    }
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
        archive.writestr("ballast", bytes(ballast), ZIP_STORED)
    return file.getvalue()


def smallest_workbook(xml: str) -> bytes:
    """Only just large enough to be read to its end, which is when it costs the most for its size."""
    allowance = Allowance(_ROOM_FOR_ANY_WORK)
    # Most of the search's texts are not well formed. They cost what is read before the fault.
    with suppress(Exception):
        table = read_workbook(workbook_of(xml), allowance)
        Reading(table, choose_columns(table, {}), answers={})
    return workbook_of(xml, max(0, allowance.work // WORK_PER_BYTE + 1 - len(workbook_of(xml))))
