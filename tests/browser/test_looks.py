"""What has to stay in view, and times."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import at_step

pytestmark = pytest.mark.browser


@pytest.fixture
def page(browser, server):
    context = browser.new_context(
        base_url=server.url, viewport={"width": 1280, "height": 800}, timezone_id="Asia/Kolkata"
    )
    opened = context.new_page()
    opened.goto("/games/grooming/?task=hard")
    opened.check("[name=mode][value=practice]")
    opened.get_by_role("button", name="Play", exact=True).click()
    at_step(opened, 0)
    yield opened
    context.close()


def test_every_lane_fits_a_laptop_and_keeps_its_scroll_after_a_move(page):
    assert page.locator("#lanes").evaluate("lanes => lanes.scrollWidth - lanes.clientWidth") == 0
    inbox = page.locator("#lane-inbox")
    inbox.evaluate("lane => lane.scrollTo(0, 150)")
    page.keyboard.press("y")
    at_step(page, 1)
    assert inbox.evaluate("lane => lane.scrollTop") == 150
    inbox.locator(".title").nth(4).click()
    scrolled = inbox.evaluate("lane => lane.scrollTop")
    page.locator(":popover-open").get_by_role("button", name="Keep").click()
    at_step(page, 2)
    assert inbox.evaluate("lane => lane.scrollTop") == scrolled > 0
    page.reload()
    expect(inbox).to_have_js_property("scrollTop", scrolled)


def test_on_a_phone_the_duplicate_dialog_has_whole_titles_and_can_be_cancelled(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator("#lane-inbox .title").last.click()
    page.locator(":popover-open").get_by_role("button", name="Duplicate").click()
    titles = page.locator("[data-originals]")
    expect(titles).to_contain_text("gc removes blobs that are still being uploaded")
    assert titles.evaluate("list => list.scrollWidth - list.clientWidth") == 0
    page.locator("#compare").get_by_role("button", name="Cancel").click()
    expect(page.locator("#compare")).to_be_hidden()
    at_step(page, 0)


def test_an_original_is_chosen_by_keys_that_wait_for_a_move(page):
    page.keyboard.press("c")
    at_step(page, 1)
    held = []
    page.route("**/step/", lambda route: held.append(route), times=1)
    for key in ("c", "d", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator("#lane-duplicate")).to_contain_text("of #2")


def test_on_a_phone_the_history_has_room_for_the_score(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/history/")
    expect(page.get_by_role("cell", name="unfinished")).to_be_in_viewport(ratio=0.99)
    assert page.locator(".table").evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_times_are_in_the_readers_zone(page):
    page.goto("/")
    time = page.locator("time").first
    expect(time).to_have_text(re.compile(r", \d\d:\d\d GMT\+5:30$"))
    expect(time).to_have_attribute("title", re.compile(" UTC$"))
