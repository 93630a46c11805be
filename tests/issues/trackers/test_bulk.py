"""The queue of pairs, the list of items, and deciding many things at once."""

import json
import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from issues.trackers import duplicates
from tests.planning.boards.lead import Lead, text_of

TITLES = {
    1: "Receipt prints twice",
    2: "Dark theme <b>everywhere</b>",
    3: "Receipt prints twice",
    4: "Receipt prints twice sometimes",
    5: "Dark theme <b>everywhere</b>",
    6: "Printer jams on a long receipt",
}


def github_export(closed=(2,)):
    """Newest first, as `gh` writes it."""
    issues = [
        {
            "number": number,
            "title": title,
            "url": f"https://github.com/cafe/till/issues/{number}",
            "state": "CLOSED" if number in closed else "OPEN",
            "stateReason": "DUPLICATE" if number in closed else "",
            "createdAt": f"2024-05-0{number}T12:00:00Z",
            "labels": [{"name": "Printing"}] if "eceipt" in title else [],
        }
        for number, title in reversed(TITLES.items())
    ]
    return json.dumps(issues)


def search(board):
    duplicates.request_search(board)
    for due in duplicates.due_searches():
        duplicates.run_search(due)


@pytest.fixture
def lead(admin_client):
    lead = Lead(admin_client)
    lead.load(github_export(), filename="issues.json")
    search(lead.board)
    return lead


def queue(lead, query=""):
    pairs = lead.api("GET", f"duplicates/pairs/?{query}")["results"]
    return [f"{pair['item']['key']}>{pair['original']['key']}" for pair in pairs]


def judge(lead, verdict, *pairs, status=None):
    named = [dict(zip(("key", "duplicate_of"), pair.split(">"), strict=True)) for pair in pairs]
    return lead.api("POST", "duplicates/pairs/", {"verdict": verdict, "pairs": named}, status)


def decided(lead):
    return {
        row["key"]: row["duplicate_of"] or row["outcome"] for row in lead.api("GET", "decisions/")["results"]
    }


def test_each_item_is_queued_once_and_the_likeliest_come_first(lead):
    assert queue(lead) == ["3>1", "5>2", "4>3"]
    pairs = lead.api("GET", "duplicates/pairs/?cut_off=0.2")["results"]
    figures = [pair["likeness"] for pair in pairs]
    assert figures == sorted(figures, reverse=True)
    suggestions = lead.api("GET", "duplicates/?key=6")["items"]
    assert {suggestion["likely"] for suggestion in suggestions} == {False}


def test_the_queue_is_filtered(lead):
    assert queue(lead, "cut_off=1") == ["3>1", "5>2"]
    assert queue(lead, "original=closed") == queue(lead, "q=dark&cut_off=") == ["5>2"]
    assert queue(lead, "original=open") == ["3>1", "4>3"]
    assert queue(lead, "q=%231") == ["3>1", "4>1"]


@pytest.mark.parametrize("query", ["cut_off=nan", "cut_off=70", "original=maybe"])
def test_a_bad_filter_is_named(lead, query):
    assert query.partition("=")[0] in str(lead.api("GET", f"duplicates/pairs/?{query}", status=400))
    assert "The filters were not applied." in lead.page(f"groom/pairs/?{query}").text


@pytest.mark.parametrize("pair", ["4>3", "3>4"])
def test_a_dismissed_pair_makes_way_for_the_next_and_outlasts_an_import(lead, pair):
    judge(lead, "dismiss", pair)
    judge(lead, "dismiss", "4>3")
    lead.load(github_export(closed=(2, 5)), filename="issues.json")
    search(lead.board)
    assert (queue(lead), queue(lead, "dismissed=true")) == (["3>1", "4>1"], ["4>3"])
    assert not lead.api("GET", "duplicates/?key=4")["items"][0]["likely"]
    judge(lead, "restore", "4>3")
    assert queue(lead) == ["3>1", "4>3"]


@pytest.mark.parametrize(
    ("verdict", "decisions"),
    [("duplicate", {"3": "1", "5": "2"}), ("reversed", {"1": "3", "2": "5"}), ("dismiss", {})],
)
def test_a_verdict_on_many_pairs_is_one_change(lead, verdict, decisions):
    judge(lead, verdict, "3>1", "5>2")
    assert (decided(lead), queue(lead)) == (decisions, ["4>3"])
    lead.api("POST", "undo/")
    assert (decided(lead), queue(lead)) == ({}, ["3>1", "5>2", "4>3"])


@pytest.mark.parametrize(("removed", "left"), [("1", ["5>2", "4>3"]), ("2", ["4>3"]), ("3", ["5>2", "4>1"])])
def test_pairs_and_dismissals_come_back_with_a_removed_item(lead, removed, left):
    judge(lead, "dismiss", "3>1")
    lead.api("POST", "removals/", {"keys": [removed]})
    assert queue(lead) == left
    lead.api("POST", "undo/")
    search(lead.board)
    assert (queue(lead), queue(lead, "dismissed=true")) == (["5>2", "4>3"], ["3>1"])


def test_one_refusal_stores_none_of_the_batch(lead):
    for verdict, pairs, reason in (
        ("duplicate", ("5>2", "9>1"), "There is no item '9'"),
        ("duplicate", ("3>1", "4>3", "1>4"), "a duplicate of itself"),
        ("duplicate", ("4>1", "#4>3"), "4 is decided twice"),
        ("dismiss", ("5>2", "3>3"), "two different items"),
        ("dismiss", ("5>2",) * 501, "500"),
    ):
        assert reason in judge(lead, verdict, *pairs, status=400)["error"]["message"]
    assert (decided(lead), queue(lead)) == ({}, ["3>1", "5>2", "4>3"])


def test_items_are_listed_by_filter_and_decided_together(lead):
    def listed(query):
        return [item["key"] for item in lead.api("GET", f"decisions/items/?{query}")["results"]]

    assert listed("label=printing&before=2024-05-04") == ["1", "3"]
    assert listed("type=Epic") == []
    posted = [{"key": "1", "outcome": "backlog"}, {"key": "3", "outcome": "duplicate", "duplicate_of": "1"}]
    lead.api("POST", "decisions/bulk/", {"decisions": posted})
    assert (listed("label=printing"), listed("outcome=duplicate")) == (["4", "6"], ["3"])


def test_the_page_of_pairs_takes_ticks_or_one_pairs_button(lead):
    page = lead.page("groom/pairs/")
    assert "<b>everywhere" not in page.text
    assert "2 was itself closed as a duplicate, perhaps of 5." in text_of(page)
    first, second, third = map(unescape, re.findall(r'name="ticked"\s+value="([^"]+)"', page.text))
    lead.page("groom/pairs/", {"verdict": f"dismiss {second}", "ticked": [first]})
    done = lead.page("groom/pairs/", {"verdict": "duplicate", "ticked": [first, third]})
    assert decided(lead) == {"3": "1", "4": "3"}
    assert "No pair is left at a likeness of 70% or more." in text_of(done)


def test_a_filter_that_finds_nothing_does_not_say_that_the_queue_is_empty(lead):
    assert "No pair matches these filters" in text_of(lead.page("groom/pairs/?q=zebra"))


def test_an_empty_queue_offers_the_first_cut_off_that_has_a_pair(lead):
    judge(lead, "duplicate", "3>1", "4>1", "5>2")
    lead.load(github_export().replace(TITLES[6], "Receipt prints blank"), filename="issues.json")
    search(lead.board)
    assert queue(lead, "cut_off=0.4") == []
    [pair] = lead.api("GET", "duplicates/pairs/?cut_off=0.2")["results"]
    offered = lead.page("groom/pairs/").context["lower_cut_off"]
    assert offered <= pair["likeness"] < offered + 0.1
    assert "Lower the cut-off" not in lead.page("groom/pairs/?q=dark").text


def test_a_refused_form_keeps_its_ticks(lead):
    page = lead.page("groom/list/", {"outcome": "duplicate", "duplicate_of": "99", "ticked": ["3", "4"]})
    assert "There is no item '99'" in text_of(page)
    assert re.findall(r'aria-label="Tick (\d)"\s+checked', page.text) == ["3", "4"]


@pytest.mark.parametrize(
    "path",
    [
        "/boards/{}/groom/pairs/?cut_off=0.2",
        "/boards/{}/groom/list/",
        "/api/v1/boards/{}/duplicates/pairs/?cut_off=0.2",
        "/api/v1/boards/{}/decisions/items/",
    ],
)
def test_queries_do_not_grow_with_the_page(admin_client, import_board, path):
    counts = []
    for items in (3, 30):
        board = import_board(items, name=f"{items} items")
        search(board)
        with CaptureQueriesContext(connection) as queries:
            assert "SHOP-2" in admin_client.get(path.format(board.pk)).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_pages_of_pairs_keep_their_filters_and_skip_nothing(admin_client, import_board):
    board = import_board(30)
    search(board)
    url = f"/boards/{board.pk}/groom/pairs/?cut_off=0.2"
    first, second = admin_client.get(url), admin_client.get(f"{url}&page=2")
    assert "?cut_off=0.2&amp;page=2" in first.text
    keys = [row["item"].key for page in (first, second) for row in page.context["rows"]]
    assert sorted(keys) == sorted(f"SHOP-{number}" for number in range(2, 31))


def test_the_script_is_for_the_boards_repository_and_its_open_issues(lead):
    judge(lead, "duplicate", "3>1", "5>2")
    lead.load(github_export(closed=(2, 5)), filename="issues.json")
    script = lead.api("GET", "decisions.sh").text
    assert [line for line in script.splitlines() if line.startswith("gh ")] == [
        "gh issue close 3 --reason 'not planned' --comment 'Duplicate of #1' --repo cafe/till"
    ]
    assert lead.page("decisions.sh").text == script
