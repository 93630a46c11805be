import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_guest_goes_from_the_home_page_to_a_forecast_and_estimates_by_alike_stories(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/")
    page.get_by_role("button", name="Open the demo").click()
    expect(page.get_by_role("img", name="Burndown")).to_be_visible()

    page.get_by_role("link", name="Sprint", exact=True).click()
    page.wait_for_load_state()
    page.locator("#backlog [data-card] button").first.click()
    panel = page.locator(":popover-open")
    expect(panel.locator(".alike tbody tr")).to_have_count(5)
    panel.get_by_role("button", name="13", exact=True).click()
    expect(page.locator("#said")).to_contain_text("13")

    page.get_by_role("link", name="New story").click()
    page.wait_for_load_state()
    page.get_by_label("Title").fill("Fix a crash in receipts")
    expect(page.locator(".alike tbody tr").first).to_contain_text("Fix a crash")
