import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from sprintboard.backlogs.reader import read_backlog
from sprintboard.errors import InvalidInput
from tests.support import ROOT

SAMPLE = Path(__file__).with_name("jira.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(SAMPLE)))
EXPORTS = ROOT.parent / "shared/data/exports"


def delimited(delimiter, rows=ROWS):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(*, cover=False):
    book, file = Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    if cover:
        book.create_sheet("Cover", 0).append(["Summary", "The spring backlog"])
    book.save(file)
    return file.getvalue()


def test_a_jira_export_keeps_its_lists_points_and_links():
    backlog = read_backlog(SAMPLE.encode())
    assert [(item.points, item.labels, item.epic) for item in backlog.items] == [
        (0.5, ("web", "menu", "urgent"), ""),
        (5, (), "SHOP-3"),
        (13, (), ""),
    ]
    assert list(backlog.links) == [("SHOP-1", "SHOP-2"), ("BANK-9", "SHOP-3")]
    assert (backlog.format, backlog.summary()["unused_columns"]) == ("jira", ["Votes"])


FORMS = {
    "semicolons and decimal commas": delimited(";").replace("0.5", "0,5").encode("cp1252"),
    "tabs in UTF-16": delimited("\t").encode("utf-16"),
    "a title and blank rows": f"Sprint export\n\n{SAMPLE}\n,,,\n".encode("utf-8-sig"),
    "shouted and repeated headings": delimited(
        ",", [[h.upper() for h in ROWS[0]], ROWS[1], [h.upper() for h in ROWS[0]], *ROWS[2:]]
    ).encode(),
    "a total": f"{SAMPLE}Total,,,,,,,,18.5\n".encode(),
    "exponents": SAMPLE.replace("0.5", "5E-01").encode(),
    "xlsx": workbook(),
    "xlsx behind a cover sheet": workbook(cover=True),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it(form):
    assert read_backlog(FORMS[form]).items == read_backlog(SAMPLE.encode()).items


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (SAMPLE.replace("0.5", "XL"), "Row 2, column 'Custom field \\(Story Points\\)': 'XL'"),
        (SAMPLE.replace("0.5", "1.500"), "decimal or thousands"),
        (SAMPLE + 'a,"b', "Row 5"),
        ("one,two\n1,2", "heading such as"),
        ('[{"title": "No number"}]', "Record 1"),
        ("id,title\n" + "1,a\n" * 50_001, "50,000 items"),
    ],
    ids=["words", "ambiguous", "quotes", "headings", "json", "limit"],
)
def test_a_file_that_cannot_be_read_says_where(text, says):
    with pytest.raises(InvalidInput, match=says):
        read_backlog(text.encode())


def test_the_mapping_can_be_changed():
    assert read_backlog(SAMPLE.encode(), {"votes": "points"}).summary()["points"] == 3


@pytest.mark.skipif(not EXPORTS.exists(), reason="The public exports are not here.")
def test_real_exports_give_their_known_counts():
    for name, known in json.loads((EXPORTS / "expected.json").read_text()).items():
        found = read_backlog((EXPORTS / name).read_bytes()).summary()
        counts = [found[figure] for figure in ("items", "points", "assignees", "dependencies")]
        assert counts == [
            known[figure] for figure in ("items", "story_points_sum", "assignees", "dependency_links")
        ], name


@pytest.mark.parametrize(
    ("cells", "first", "warns"),
    [
        (["04/ago/26 11:30 PM"], "2026-08-04T23:30", False),
        (["Tue Aug 23 2022 13:54:01 GMT+0000 (GMT)"], "2022-08-23T13:54", False),
        (["46095.395833"], "2026-03-14T09:30", False),
        (["3/4/2026", "25/4/2026"], "2026-04-03T00:00", False),
        (["3/4/2026 12:05 AM"], "2026-03-04T00:05", True),
        (["2026-01-02T03:04:05Z", "soon"], "2026-01-02T03:04", True),
    ],
)
def test_a_column_of_dates_chooses_its_format(cells, first, warns):
    backlog = read_backlog(
        "\n".join(["ID,Title,Created", *(f"{n},T,{cell}" for n, cell in enumerate(cells))]).encode()
    )
    assert (backlog.items[0].created.isoformat()[:16], bool(backlog.warnings)) == (first, warns)


def test_repeated_ids_are_all_kept():
    backlog = read_backlog(b"ID,Title\na,One\na~2,Two\nA,Three\n")
    assert ([item.key for item in backlog.items], len(backlog.warnings)) == (["a", "a~2", "A~3"], 1)


def test_a_sheet_that_was_not_read_is_named():
    assert read_backlog(workbook(cover=True)).warnings == [
        "The sheet 'Cover' was not read; only 'Sheet' was."
    ]


def test_github_links_and_types_are_kept():
    issue = {"number": 2, "title": "T", "issueType": {"name": "Bug"}, "blockedBy": {"nodes": [{"number": 1}]}}
    backlog = read_backlog(json.dumps([issue]).encode())
    assert (backlog.items[0].type, list(backlog.links)) == ("Bug", [("1", "2")])
