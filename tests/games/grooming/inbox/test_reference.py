import pytest

from sprintboard.games.grooming.inbox.players.reference import _likely_original, query_for
from sprintboard.games.grooming.views import EarlierIssue, IssueView


def issue(title):
    return IssueView(id=9, title=title, body="Seen in 2.4.1", labels=(), age_days=0)


def found(*matches):
    return [
        EarlierIssue(id=number, title="No file is written", body="", labels=(), days_earlier=60, match=match)
        for number, match in enumerate(matches, start=1)
    ]


def test_a_query_keeps_version_numbers_whole():
    assert query_for(issue("Kiln 3.6.4")) == "Kiln 3.6.4 Kiln 3.6.4 Seen in 2.4.1"


@pytest.mark.parametrize(
    ("title", "matches", "is_duplicate"),
    [
        ("Export fails", (0.25, 0.1), True),
        ("Export fails", (0.25, 0.24), False),
        ("Export fails", (), False),
        ("[cli] Export fails", (0.25, 0.1), False),
        ("Export as PDF", (0.25, 0.1), False),
        ("Export as PDF", (0.6, 0.1), True),
    ],
)
def test_it_trusts_a_match_that_stands_out_and_asks_more_of_planned_work(title, matches, is_duplicate):
    assert (_likely_original(issue(title), found(*matches)) is not None) == is_duplicate
