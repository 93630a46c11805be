import io
import json
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command

from sprintboard.errors import InvalidInput

HEADINGS = "Issue key,Summary,Issue Type,Status,Resolution,Parent,Resolved"
DAYS = [date(2025, 6, 29) - timedelta(days) for days in range(56)]
ROWS = [
    *(f"A-{number},Work,Story,Done,Done,E-1,{day} 23:30" for number, day in enumerate(DAYS)),
    *(f"B-{number},Work,Story,To Do,,E-1," for number in range(7)),
    "E-1,Checkout,Epic,To Do,,,",
    "C-1,Twice,Bug,Done,Duplicate,,2025-06-28",
    "C-2,A part,Sub-task,Done,Done,A-1,2025-06-28",
    "C-3,A part,Sub-task,To Do,,B-1,",
]


@pytest.fixture
def forecast(tmp_path):
    def run(*flags, headings=HEADINGS):
        path, output = tmp_path / "export.csv", io.StringIO()
        path.write_text("\n".join([headings, *ROWS]))
        call_command("forecast", path, *flags, stdout=output)
        return json.loads(output.getvalue()) if "--json" in flags else output.getvalue()

    return run


def test_only_delivered_stories_are_history_and_only_open_ones_remain(forecast):
    report = forecast("--json", "--weeks", "2")
    assert (report["history"], report["backlog"]["remaining"]) == ([7] * 8, 7)
    assert (report["amount"]["by"], report["amount"]["median"]) == ("2025-07-13", 14)


def test_it_speaks_in_sentences_with_the_record(forecast):
    text = forecast("--by", "2025-07-04")
    assert "By 4 Jul 2025: 85% sure of at least" in text
    assert "the 90% band for 1 week ahead held 2 of 2 times." in text
    assert "Epic Checkout, 7 open: 85% likely by" in text


def test_a_date_column_with_an_unknown_heading_is_named_and_can_be_mapped(forecast):
    headings = HEADINGS.replace("Resolved", "Shipped at last")
    report = forecast("--json", headings=headings)
    assert report["amount"] is None
    assert "Shipped at last" in report["warnings"][0]
    assert forecast("--json", "--map", "Shipped at last=finished", headings=headings)["history"] == [7] * 8


@pytest.mark.parametrize(
    ("flags", "message"), [(("--weeks", "105"), "from 1 to 104"), (("--by", "2025-01-01"), "from 2025-06-30")]
)
def test_a_horizon_out_of_range_is_refused(forecast, flags, message):
    with pytest.raises(InvalidInput, match=message):
        forecast(*flags)


def test_a_date_in_another_form_is_refused_with_an_example(forecast):
    with pytest.raises(CommandError, match="'31/03/2027' is not a date such as 2027-03-31"):
        forecast("--by", "31/03/2027")
