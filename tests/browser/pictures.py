"""`python -m tests.browser.pictures` retakes each picture of a page in docs/images.

Moves are typed into the real pages, so every figure is real. The pictures look best with the Inter font.
"""

import shutil
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.steps import at_step
from tests.support import ROOT, Server, solved

IMAGES = ROOT / "docs/images"
SCREEN = {"width": 1400, "height": 900}
CAMPAIGN_TASK = "quarter"
PICTURED_ON_DAY = 25
SPRINT_COMMANDS = ("VIEW_SPRINT", "VIEW_TEAM", "VIEW_VELOCITY", "LIST_BACKLOG")


def begin(page, game, task):
    page.goto(f"/games/{game}/?task={task}")
    page.get_by_role("button", name="Play", exact=True).click()
    at_step(page, 0)


def run(page, command, step):
    page.fill("#command", command)
    page.keyboard.press("Enter")
    at_step(page, step)


def save_down_to(page, selector, name):
    page.evaluate("scrollTo(0, 0)")
    page.mouse.move(0, 0)
    last = page.locator(selector).bounding_box()
    area = {"x": 0, "y": 0, "width": SCREEN["width"], "height": last["y"] + last["height"] + 7}
    page.screenshot(path=IMAGES / name, full_page=True, clip=area)


def picture_campaign(page):
    begin(page, "campaign", CAMPAIGN_TASK)
    for step, action in enumerate(solved("campaign", CAMPAIGN_TASK).actions, start=1):
        run(page, action["command"], step)
        if int(page.get_attribute("#campaign", "data-day")) >= PICTURED_ON_DAY:
            break
    save_down_to(page, ".campaign-board", "campaign.png")


def picture_sprint(page):
    begin(page, "sprint", "sprint_rescue")
    for step, command in enumerate(SPRINT_COMMANDS, start=1):
        run(page, command, step)
    save_down_to(page, ".console", "board.png")


if __name__ == "__main__":
    with TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            base_url=server.url, viewport=SCREEN, device_scale_factor=1.5, reduced_motion="reduce"
        )
        picture_campaign(page)
        picture_sprint(page)
