from itertools import cycle

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from issues.trackers import duplicates
from issues.trackers.decisions import decide
from sprintboard.domain.triage import OUTCOMES

HTMX = {"HX-Request": "true"}


def groom_half(board):
    """Fills every lane, and leaves the later half of the items in the inbox with their suggestions."""
    keys = list(board.items.values_list("key", flat=True))
    for key, outcome in zip(keys[1 : len(keys) // 2], cycle(OUTCOMES)):
        decide(board, key, outcome, keys[0] if outcome == "duplicate" else None)
    duplicates.request_search(board)
    duplicates.run_search(duplicates.due_searches().get())


@pytest.mark.parametrize(
    ("method", "path", "form"),
    [
        ("get", "/boards/{}/groom/?item=SHOP-12", None),
        ("get", "/boards/{}/groom/?q=receipt&item=SHOP-12", None),
        ("post", "/boards/{}/groom/", {"choice": "close SHOP-1"}),
        ("get", "/boards/{}/decisions.csv", None),
        ("get", "/boards/{}/decisions.sh", None),
        ("get", "/api/v1/boards/{}/decisions/", None),
    ],
)
def test_queries_do_not_grow_with_the_tracker(admin_client, import_board, method, path, form):
    counts = []
    for items in (16, 80):
        board = import_board(items, name=f"{items} items")
        groom_half(board)
        with CaptureQueriesContext(connection) as queries:
            response = getattr(admin_client, method)(path.format(board.pk), form)
            assert b"SHOP-3" in response.getvalue()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_htmx_gets_the_board_alone_and_a_browser_the_whole_page(admin_client, import_board):
    url = f"/boards/{import_board(2).pk}/groom/"
    fragment = admin_client.post(url, {"choice": "backlog SHOP-1"}, headers=HTMX).text
    assert "SHOP-1: Backlog." in fragment
    assert "<html" not in fragment
    assert "<html" in admin_client.get(url).text


def test_a_refused_decision_says_why_and_keeps_the_item_open(admin_client, import_board):
    url = f"/boards/{import_board(3).pk}/groom/?item=SHOP-3"
    response = admin_client.post(url, {"item": "SHOP-3", "duplicate_of": "SHOP-3"})
    assert "That would make SHOP-3 a duplicate of itself." in response.text
    assert response.context["current"].key == "SHOP-3"


def test_a_long_lane_shows_its_first_cards_and_its_full_count(admin_client, import_board):
    response = admin_client.get(f"/boards/{import_board(25).pk}/groom/?q=receipt")
    inbox = response.context["lanes"][0]
    assert (inbox.count, len(inbox.cards), inbox.cards[0].url) == (25, 20, "?q=receipt&item=SHOP-1")
    assert "List all 25" in response.text
    assert len(admin_client.get(inbox.list_url).context["items"]) == 25
