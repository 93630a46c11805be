"""The triage board that the grooming game and real trackers share, by mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import at_step, drag, sign_in
from tests.support import Imported

pytestmark = pytest.mark.browser


@pytest.fixture(autouse=True)
def tall_window(page):
    # Scrolling between the press and the move would make a drag start on another card.
    page.set_viewport_size({"width": 1440, "height": 1300})


def move(page, key, lane):
    drag(page.locator(f'[data-card="{key}"]'), page.locator(f"#lane-{lane}"))


def test_a_game_card_dropped_on_the_duplicates_asks_for_its_original(page):
    page.goto("/")
    page.get_by_role("button", name="A tidy tracker").click()
    at_step(page, 0)
    move(page, 3, "duplicate")
    page.get_by_role("radio", name="#2 ").check()
    expect(page.locator("[data-earlier]")).to_contain_text("A5 paper")
    page.get_by_role("button", name="Mark as duplicate").click()
    expect(page.locator("#lane-duplicate")).to_contain_text("of #2")


def test_a_trackers_suggestions_arrive_and_a_card_goes_back_to_the_inbox(page, server):
    board = Imported(server, {"Authorization": f"Bearer {server.token('admin')}"}, "by mouse")
    sign_in(page, server)
    page.goto(f"/boards/{board.id}/groom/?item=CAFE-13")
    expect(page.locator("#lookalikes summary:has(.badge)").first).to_contain_text("CAFE-7", timeout=60_000)
    move(page, "CAFE-3", "duplicate")
    expect(page.locator("p.toast")).to_have_text("Open the card, and name its original.")
    move(page, "CAFE-3", "close")
    expect(page.locator("#lane-close")).to_contain_text("CAFE-3")
    move(page, "CAFE-3", "inbox")
    expect(page.locator("#said")).to_have_text("CAFE-3: Inbox.")


def test_a_page_of_pairs_is_ticked_marked_and_undone(page, server):
    rows = ["Crash,Closed,Duplicate", *(f"{title},Open," for title in ("Crash", *["Jam", "Leak"] * 2))]
    export = "ID,Title,Status,Resolution\n" + "\n".join(f"A-{n},{row}" for n, row in enumerate(rows))
    board = Imported(server, {"Authorization": f"Bearer {server.token('admin')}"}, "in pairs", export)
    sign_in(page, server)
    page.goto(f"/boards/{board.id}/groom/pairs/")
    expect(page.locator("[data-pair]")).to_have_count(3, timeout=60_000)
    page.get_by_label("All on this page").check()
    expect(page.locator("[data-tick-count]")).to_have_text("2 ticked")
    page.get_by_role("button", name="Mark as duplicates").click()
    expect(page.locator("[data-pair]")).to_have_count(1)
    expect(page.locator("[data-pair]")).to_contain_text("A-0 was itself closed as a duplicate")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("[data-pair]")).to_have_count(3)
