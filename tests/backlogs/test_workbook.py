import io
import re
from datetime import date, datetime, time, timedelta
from zipfile import ZIP_BZIP2, ZipFile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from sprintboard.backlogs.allowance import Allowance
from sprintboard.backlogs.formats.sheets import rows_from_xlsx
from sprintboard.backlogs.packing import read_pairs
from sprintboard.backlogs.reader import read_backlog
from sprintboard.backlogs.spreadsheet import write_csv
from sprintboard.errors import InvalidInput
from sprintboard.site.benchmarks.workbooks import workbook_of

HEADING = '<row><c t="str"><v>Title</v></c></row>'
SHARED = '<row><c t="s"><v>0</v></c></row>'


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def rows_of(content):
    return list(rows_from_xlsx(content, [], Allowance(len(content))))


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def as_csv(headings, *rows):
    return read_backlog(write_csv(headings, rows).encode())


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_each_kind_of_cell_reads_as_text(epoch):
    cells = {
        " a < é\n": " a < é\n",
        "Pay now": CellRichText("Pay ", TextBlock(InlineFont(b=True), "now")),
        "": None,
        "7": 7.0,
        "2.500000": 2.5,
        "True": True,
        "#N/A": "#N/A",
        "2026-03-02 09:10:00": datetime.fromisoformat("2026-03-02 09:10"),
        "2026-03-03 00:00:00": date(2026, 3, 3),
        "09:30:00": time(9, 30),
        "1 day, 2:00:00": timedelta(hours=26),
    }
    book = openpyxl.Workbook()
    book.epoch = epoch
    book.active.append(list(cells.values()))
    assert rows_of(saved(book)) == [(1, list(cells))]


def test_inline_text_is_read_under_any_prefix_and_without_its_pronunciation():
    text = "<x:r><x:t>東</x:t></x:r><x:r><x:t>京</x:t></x:r><x:rPh><x:t>トウキョウ</x:t></x:rPh>"
    xml = (
        f'<row r="3"><x:c t="inlineStr"><x:is>{text}</x:is></x:c><x:c><x:f>1+1</x:f><x:v>2</x:v></x:c></row>'
    )
    assert rows_of(workbook_of(xml)) == [(3, ["東京", "2"])]


def test_far_away_cells_cost_nothing_for_the_space_between():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet["A1"], sheet["A2"], sheet["C2"], sheet["A1048576"] = "Title", "Near", "a note", "Far"
    sheet["XFD1048576"].number_format = "0.00"
    backlog = read_backlog(saved(book))
    assert [item.title for item in backlog.items] == ["Near", "Far"]
    assert list(backlog.columns) == ["Title", "(column 3)"]


@pytest.mark.parametrize("cell", [SHARED, '<row><c t="inlineStr"><is><t>{}</t></is></c></row>'])
@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("a_x000D_\nb", "a\r\nb"),
        ("a_x000d_b", "a\rb"),
        ("a_x005F_x000D_b", "a_x000D_b"),
        ("max005F_size _x12_", "max005F_size _x12_"),
        ("a _xD83D__xDE00_", "a \U0001f600"),
    ],
)
def test_escaped_text_reads_as_in_csv(cell, written, text):
    content = workbook_of(f"<si><t>{written}</t></si>{HEADING}{cell.format(written)}")
    assert read_backlog(content).items == as_csv(["Title"], [text]).items


def test_an_escaped_nul_is_refused_as_in_csv():
    with pytest.raises(InvalidInput, match="NUL character"):
        read_backlog(workbook_of(f"<si><t>a_x0000_</t></si>{HEADING}{SHARED}"))


def test_a_merged_cell_gives_its_value_to_each_item_beside_it():
    table = [("Title", "Priority"), *((f"Story {n}", "High" if n < 6 else "Low") for n in range(8))]
    book = book_of(*table)
    book.active.merge_cells("B2:B7")
    book.active.merge_cells("B9:B20")
    backlog = read_backlog(saved(book))
    assert backlog.items == as_csv(*table).items
    assert backlog.warnings == ["Each item beside these merged cells was given their value: 'B2:B7'."]


def test_a_heading_or_an_item_that_is_two_rows_tall_adds_no_item():
    book = book_of(["Title", "Points", "Notes"], ["", "", "if any"], ["Pay", 3, "one"], ["", "", "two"])
    for merged in ("A1:A2", "B1:B2", "A3:A4", "B3:B4"):
        book.active.merge_cells(merged)
    backlog = read_backlog(saved(book))
    assert [(item.title, item.points) for item in backlog.items] == [("Pay", 3)]
    assert "Row 4 names no work, so it is not an item." in backlog.warnings


def test_a_formula_with_no_result_is_named():
    backlog = read_backlog(saved(book_of(["Title", "Points"], ["Pay", "=4+4"], ["Order", 0])))
    assert [item.points for item in backlog.items] == [None, 0]
    assert backlog.warnings == [
        "These cells hold a formula with no saved result, and were read as empty: 'B2'. "
        "Recalculate the file in Excel or LibreOffice, save it, and import it again."
    ]


def test_a_workbook_of_duplicates_is_read_in_the_same_way():
    content = saved(book_of(["A-1", "A-2"], ["A-3", "=A1"]))
    pairs, warnings = read_pairs(content, ["A-1", "A-2", "A-3"])
    assert pairs == [("A-1", "A-2")]
    assert "no saved result, and were read as empty: 'B2'" in warnings[0]


def test_a_result_of_zero_or_empty_text_is_a_result():
    xml = HEADING + '<row><c><f>1-1</f><v>0</v></c><c t="str"><f>""</f><v/></c></row>'
    backlog = read_backlog(workbook_of(xml))
    assert ([item.title for item in backlog.items], backlog.warnings) == (["0"], [])


def test_the_zero_that_stands_in_until_a_workbook_is_calculated_is_no_estimate():
    file = io.BytesIO()
    content = saved(book_of(["Title", "Points"], ["Pay", "=4+4"]))
    with ZipFile(io.BytesIO(content)) as empty, ZipFile(file, "w") as zero:
        for name in empty.namelist():
            zero.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", empty.read(name)))
        assert b"<v>0</v>" in zero.read("xl/worksheets/sheet1.xml")
    backlog = read_backlog(file.getvalue())
    assert backlog.items[0].points is None
    assert "no saved result, and were read as empty: 'B2'" in backlog.warnings[0]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
@pytest.mark.parametrize(
    ("visible", "title", "says"),
    [
        ([["Key", "Title"], ["A-1", "New"]], "New", "The hidden sheet 'Archive' was not read"),
        ([["Title"], ["New"]], "New", "The hidden sheet 'Archive' was not read"),
        ([["Read me first"]], "Old", "The sheet 'Archive' is hidden, and was read because"),
    ],
)
def test_a_visible_sheet_goes_before_a_hidden_one(state, visible, title, says):
    book = book_of(*visible)
    hidden = book.create_sheet("Archive", 0)
    hidden.append(["Key", "Title", "Status"])
    hidden.append(["Z-1", "Old", "Done"])
    hidden.sheet_state, book.active = state, 1
    backlog = read_backlog(saved(book))
    assert [item.title for item in backlog.items] == [title]
    assert backlog.warnings[0].startswith(says)


def templated(count, length, *, shared):
    template = ("As a guest, I want to pay, so that I can go.\n" * length)[:length]
    table = [("ID", "Title", "Description"), *((n, f"Story {n}", template) for n in range(count))]
    if not shared:
        return table, saved(book_of(*table))
    numbers = {}
    rows = ""
    for row, texts in enumerate(table, start=1):
        cells = (
            f'<c r="{letter}{row}" t="s"><v>{numbers.setdefault(text, len(numbers))}</v></c>'
            for letter, text in zip("ABC", texts, strict=True)
        )
        rows += f'<row r="{row}">{"".join(cells)}</row>'
    return table, workbook_of("".join(f"<si><t>{text}</t></si>" for text in numbers) + rows)


@pytest.mark.parametrize(
    ("count", "length", "shared"), [(2_000, 4_000, True), (1_000, 6_000, True), (200, 6_000, False)]
)
def test_a_long_template_on_every_row_is_read(count, length, shared):
    table, content = templated(count, length, shared=shared)
    assert read_backlog(content).items == as_csv(*table).items


def test_a_template_may_be_left_out_but_costs_too_much_as_a_list():
    _, content = templated(300, 4_000, shared=True)
    assert len(read_backlog(content, {"Description": ""}).items) == 300
    with pytest.raises(InvalidInput, match="far more than its size warrants"):
        read_backlog(content, {"Description": "labels"})


@pytest.mark.parametrize(
    "xml",
    [
        pytest.param(HEADING + "<row/>" * 100_000, id="empty rows"),
        pytest.param(HEADING + " " * 5_000_000, id="spaces"),
        pytest.param(HEADING + '<row><c r="XFD1"><v>1</v></c></row>' * 100, id="far cells"),
        pytest.param(HEADING * 1_000 + '<mergeCell ref="A2:A999"/>' * 100, id="overlapping merged cells"),
        pytest.param(f"<si><t>{'a,' * 1_000}</t></si>{HEADING}{SHARED * 100}", id="one list on every row"),
    ],
)
def test_a_workbook_that_unpacks_out_of_all_proportion_is_refused(xml):
    with pytest.raises(InvalidInput, match=r"far more than its size warrants\. Save it as CSV"):
        read_backlog(workbook_of(xml))


def test_a_broken_workbook_is_named_as_such():
    def with_part(name, text, **options):
        file = io.BytesIO()
        with ZipFile(io.BytesIO(workbook_of(HEADING))) as sound, ZipFile(file, "w") as broken:
            for other in set(sound.namelist()) - {name}:
                broken.writestr(other, sound.read(other))
            broken.writestr(name, text, **options)
        return file.getvalue()

    for content, fault in (
        (with_part("xl/a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "DOCTYPE"),
        (with_part("xl/a.xml", "<a>" * 100), "nested too deeply"),
        (with_part("xl/a.xml", f"<worksheet><sheetData>{HEADING}"), "no element found"),
        (with_part("xl/a.xml", "<a/>", compress_type=ZIP_BZIP2), "not compressed as a workbook is"),
        (with_part("xl/workbook.xml", "<workbook/>"), "no sheet"),
    ):
        with pytest.raises(InvalidInput, match=f"not a readable xlsx workbook: .*{fault}"):
            read_backlog(content)
