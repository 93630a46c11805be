"""A board made into a pack, and an inbox from it played on the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import HOSTILE, accessible, at_step, sign_in
from tests.games.grooming.inbox.trackers import LINK, as_csv, pairs_csv, rows, topic
from tests.support import Imported

pytestmark = pytest.mark.browser


def test_a_pack_is_made_from_a_board_and_an_inbox_is_searched_and_decided(page, server):
    records = rows()
    records[5]["Resolution"] = "Parked"
    records[0]["Description"] += HOSTILE
    admin = {"Authorization": f"Bearer {server.token('admin')}"}
    board = Imported(server, admin, "to be packed", as_csv(records, without=[LINK]))
    sign_in(page, server)
    page.goto(f"/boards/{board.id}/groom/pack/")
    page.click("#make-pack")
    expect(page.locator("#refusal")).to_contain_text("needs 10 duplicates (it has 0)")
    page.set_input_files(
        "[name=duplicates]", {"name": "p.csv", "mimeType": "text/csv", "buffer": pairs_csv()}
    )
    page.get_by_label("Parked").select_option("close")
    page.click("#make-pack")
    expect(page.locator("#pack-title")).to_have_text("108 of 120 issues are labelled")
    expect(page.get_by_label("Parked")).to_have_value("close")

    page.click("#play-pack")
    at_step(page, 0)
    page.keyboard.press("y")
    at_step(page, 1)
    page.get_by_label("Search the earlier issues").fill(topic(1))
    page.keyboard.press("Enter")
    page.get_by_role("button", name="View #1", exact=True).click()
    expect(page.locator("#opened")).to_contain_text(HOSTILE)
    accessible(page)
    page.locator("#opened").get_by_role("button", name="Duplicate of #1").click()
    at_step(page, 4)
    expect(page.locator("#queue .badge")).to_have_text(["keep", "duplicate of #1"])
    assert page.evaluate("window.ran") is None
