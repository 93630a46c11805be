"""`python -m tests.browser.pictures` retakes docs/images/campaign.png. It looks best with the Inter font.

The reference agent's moves are typed into the real page, so every figure in it is real.
"""

import shutil
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.steps import at_step
from tests.support import ROOT, Server, solved

TASK = "quarter"
PICTURED_ON_DAY = 25
SCREEN = {"width": 1400, "height": 900}


def play_to_the_day(page):
    page.goto(f"/games/campaign/?task={TASK}")
    page.get_by_role("button", name="Play", exact=True).click()
    for number, action in enumerate(solved("campaign", TASK).actions):
        at_step(page, number)
        if int(page.get_attribute("#campaign", "data-day")) >= PICTURED_ON_DAY:
            return
        page.fill("#command", action["command"])
        page.keyboard.press("Enter")


def save_board(page):
    page.evaluate("scrollTo(0, 0)")
    board = page.locator(".campaign-board").bounding_box()
    area = {"x": 0, "y": 0, "width": SCREEN["width"], "height": board["y"] + board["height"] + 7}
    page.screenshot(path=ROOT / "docs/images/campaign.png", full_page=True, clip=area)


if __name__ == "__main__":
    with TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            base_url=server.url, viewport=SCREEN, device_scale_factor=1.5, reduced_motion="reduce"
        )
        play_to_the_day(page)
        save_board(page)
