import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from planning.boards.models import Board
from tests.episodes.pages.steps import HTMX, count_queries, page_text
from tests.planning.boards.lead import SHOP
from tests.planning.boards.test_query_counts import fill


def board_of(owner, size):
    return Board.objects.get(pk=fill(owner, size)["board"])


@pytest.mark.parametrize("page", ["", "?q=Story", "team/", "plan/", "share/", "history/", "remove/?q=Story"])
def test_a_pages_queries_do_not_grow_with_the_board(admin_client, admin_user, page):
    small, large = (board_of(admin_user, size).get_absolute_url() + page for size in (1, 5))
    assert count_queries(admin_client.get, small) == count_queries(admin_client.get, large)


def test_a_moves_queries_do_not_grow_with_the_board(admin_client, admin_user):
    counts = []
    for size in (1, 5):
        board = board_of(admin_user, size)
        move = {"command": "FLAG_RISK 0", "text": "It may slip.", "expected_step": board.revision}
        counts.append(count_queries(admin_client.post, board.get_absolute_url(), move, headers=HTMX))
        assert board.items.get(key="0").flag == "It may slip."
    assert counts[0] == counts[1]


def test_htmx_gets_only_the_kanban(admin_client, admin_user):
    url = board_of(admin_user, 1).get_absolute_url()
    page, fragment = admin_client.get(url), admin_client.get(url, headers=HTMX)
    assert "<html" in page.text
    assert "<html" not in fragment.text
    assert "HX-Request" in page["Vary"]
    assert "HX-Request" in fragment["Vary"]


def test_a_card_has_a_real_boards_actions_and_none_of_the_games(admin_client, admin_user):
    url = board_of(admin_user, 1).get_absolute_url()
    assert "Pin into the plan" in page_text(admin_client, url)
    admin_client.post(url, {"pin": "out 0"})
    text = page_text(admin_client, url)
    assert "pinned out" in text
    assert "Unpin" in text
    assert "Pin into the plan" not in text
    assert "CHECK_DEPS" not in text


def test_a_cards_buttons_follow_its_place_and_its_team(admin_client, admin_user):
    """They come from the fragment cache, and both boards have a story '0' that P0 holds."""

    def destinations(response):
        return re.findall(r'value="((?:ASSIGN|UNASSIGN|ADD_TO_SPRINT) 0[^"]*)"', response.text)

    def move(board, command):
        board.refresh_from_db()
        form = {"command": command, "expected_step": board.revision}
        return admin_client.post(board.get_absolute_url(), form)

    alone, pair = board_of(admin_user, 1), board_of(admin_user, 2)
    assert destinations(admin_client.get(alone.get_absolute_url())) == ["UNASSIGN 0"]
    assert destinations(admin_client.get(pair.get_absolute_url())) == ["UNASSIGN 0", "ASSIGN 0 P1"]
    assert destinations(move(pair, "ASSIGN 0 P1")) == ["UNASSIGN 0", "ASSIGN 0 P0"]
    assert destinations(move(alone, "UNASSIGN 0")) == ["ASSIGN 0 P0"]
    assert destinations(move(alone, "REMOVE_FROM_SPRINT 0")) == ["UNASSIGN 0", "ASSIGN 0 P0"]


def test_the_plan_page_leads_to_the_team_until_it_is_saved(lead):
    lead.load(SHOP)
    assert "Check and save the team" in lead.page("plan/").text
    lead.set_team()
    assert "Check and save the team" not in lead.page("plan/").text


def test_an_import_is_offered_to_the_workspace_that_was_meant_and_its_preview_names_it(lead):
    def offered(query=""):
        return re.findall(r'<option value="([^"]+)"\s+selected', lead.page(f"/boards/{query}").text)

    shared = lead.api("POST", "/api/v1/workspaces/", {"name": "Payments"})["id"]
    assert offered() == [shared]
    lead.load(SHOP)
    assert offered() == []
    assert f"/boards/?workspace={shared}" in lead.page(f"/workspaces/{shared}/").text
    assert offered(f"?workspace={shared}") == [shared]

    form = {"file": SimpleUploadedFile("shop.csv", SHOP.encode()), "workspace": shared}
    assert "It goes to the workspace “Payments”." in lead.page(reverse("import"), form).text
