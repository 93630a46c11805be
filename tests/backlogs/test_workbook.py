import io
from datetime import date, datetime, time, timedelta
from zipfile import ZIP_BZIP2, ZipFile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from sprintboard.backlogs.formats.rows import rows_from_xlsx
from sprintboard.backlogs.reader import read_backlog
from sprintboard.errors import InvalidInput
from sprintboard.site.benchmarks.workbooks import workbook_of

HEADING = '<row><c t="str"><v>Title</v></c></row>'
SHARED = '<row><c t="s"><v>0</v></c></row>'


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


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
    assert list(rows_from_xlsx(saved(book), [])) == [(1, list(cells))]


def test_inline_text_is_read_under_any_prefix_and_without_its_pronunciation():
    text = "<x:r><x:t>東</x:t></x:r><x:r><x:t>京</x:t></x:r><x:rPh><x:t>トウキョウ</x:t></x:rPh>"
    xml = (
        f'<row r="3"><x:c t="inlineStr"><x:is>{text}</x:is></x:c><x:c><x:f>1+1</x:f><x:v>2</x:v></x:c></row>'
    )
    assert list(rows_from_xlsx(workbook_of(xml), [])) == [(3, ["東京", "2"])]


def test_far_away_cells_cost_nothing_for_the_space_between():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet["A1"], sheet["A2"], sheet["C2"], sheet["A1048576"] = "Title", "Near", "a note", "Far"
    sheet["XFD1048576"].number_format = "0.00"
    backlog = read_backlog(saved(book))
    assert [item.title for item in backlog.items] == ["Near", "Far"]
    assert list(backlog.columns) == ["Title", "(column 3)"]


def test_a_long_template_on_every_row_is_read():
    book = openpyxl.Workbook()
    book.active.append(["ID", "Title", "Description"])
    for number in range(500):
        book.active.append([number, f"Story {number}", "As a guest, I want to pay, so that I can go.\n" * 10])
    assert len(read_backlog(saved(book)).items) == 500


@pytest.mark.parametrize(
    "xml",
    [
        pytest.param(HEADING + "<row/>" * 100_000, id="empty rows"),
        pytest.param(HEADING + " " * 5_000_000, id="spaces"),
        pytest.param(HEADING + '<row><c r="XFD1"><v>1</v></c></row>' * 100, id="far cells"),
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
