"""Every Kanban by touch. The touches go in at the browser's own input layer, as a screen's would."""

import pytest
from playwright.sync_api import expect

from tests.browser.launching import IS_FIREFOX
from tests.browser.steps import at_step, sign_in
from tests.support import Imported

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(IS_FIREFOX, reason="Playwright can hold a finger down only in Chromium."),
]


class Finger:
    def __init__(self, page):
        self.page, self.screen = page, page.context.new_cdp_session(page)
        self.screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(self, kind, *point):
        self.point = point
        points = [{"x": point[0], "y": point[1]}] if point else []
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def slide(self, x, y):
        from_x, from_y = self.point
        for share in (0.3, 0.6, 1):
            self.touch("touchMove", from_x + (x - from_x) * share, from_y + (y - from_y) * share)

    def lift(self, card):
        card.evaluate("card => card.scrollIntoView({ block: 'center' })")
        self.touch("touchStart", *middle(card))
        expect(self.page.locator(".carried")).to_be_visible()

    def drag(self, card, target):
        self.lift(card)
        self.slide(*middle(target))
        self.touch("touchEnd")

    def in_tray(self, lane):
        return self.page.locator(".tray").get_by_text(lane)


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def finger(page):
    page.set_viewport_size({"width": 390, "height": 800})
    return Finger(page)


def begin(page, game):
    page.goto(f"/games/{game}/")
    page.check("[name=mode][value=practice]")
    page.get_by_role("button", name="Play", exact=True).click()
    at_step(page, 0)


def test_a_swipe_scrolls_and_a_held_card_is_dragged(page, finger):
    begin(page, "grooming")
    card = page.locator('[data-card="1"]')
    card.scroll_into_view_if_needed()
    scrolled, (x, y) = page.evaluate("scrollY"), middle(card)
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # Or a slow machine would make the swipe a hold.
    finger.touch("touchStart", x, y)
    finger.slide(x, y + 120)
    page.clock.resume()
    page.wait_for_function("before => scrollY < before", arg=scrolled)
    expect(page.locator(".carried")).to_have_count(0)
    finger.touch("touchCancel")

    finger.drag(card, finger.in_tray("Closed"))
    expect(page.locator("#log code")).to_have_text("CLOSE 1")
    expect(page.locator(".carried, .tray, .lifted, :popover-open")).to_have_count(0)


def test_a_card_held_at_the_screens_edge_scrolls_to_its_lane(page, finger):
    begin(page, "sprint")
    card = page.locator('[data-zone^="to "] [data-card]').first
    key = card.get_attribute("data-card")
    finger.lift(card)
    scrolled = page.evaluate("scrollY")
    finger.slide(4, 796)
    page.wait_for_function("before => scrollY > before + 100", arg=scrolled)
    finger.slide(*middle(finger.in_tray("Backlog")))
    finger.touch("touchEnd")
    expect(page.locator(f'#backlog [data-card="{key}"]')).to_be_attached()


def test_a_campaigns_backlog_is_reordered_and_a_card_sent_to_a_hidden_lane(page, finger):
    begin(page, "campaign")
    second = page.locator("[data-place='2']")
    key = second.get_attribute("data-card")
    finger.drag(second, page.locator("[data-place='1']"))
    expect(page.locator("#log code").first).to_have_text(f"RANK {key}")
    page.check("#show-planned")
    name = page.locator(".seat").first.get_attribute("aria-label")
    finger.drag(page.locator("#planned .card").first, finger.in_tray(name))
    expect(page.locator("#log code").first).to_contain_text("ASSIGN")


def test_a_real_boards_card_goes_straight_to_a_lane_on_a_tablet(page, server, finger):
    board = Imported(server, {"Authorization": f"Bearer {server.token('admin')}"}, "by touch").with_team()
    page.set_viewport_size({"width": 1024, "height": 1300})
    sign_in(page, server)
    page.goto(f"/boards/{board.id}/")
    finger.drag(page.locator('[data-card="CAFE-7"]'), page.locator('[data-zone="to Ines Costa"] h2').first)
    expect(page.locator("#said")).to_have_text("CAFE-7 goes to Ines Costa and joins the sprint.")
