"""What the browser tests share."""

import os
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

IS_FIREFOX = os.environ.get("BROWSER") == "firefox"
HOSTILE = """<script>window.ran=1</script>'><img src=x onerror=window.ran=1>"""


def at_step(page, number):
    page.wait_for_selector(f'#episode[data-step="{number}"]')
    page.wait_for_load_state()


def confirm(page):
    """Answers yes to the question that has just been asked."""
    page.get_by_role("alertdialog").get_by_role("button").last.click()


def sign_in(page, server):
    page.goto("/sign-in/")
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", server.password)
    page.keyboard.press("Enter")
    page.wait_for_url("/")


@contextmanager
def dragging(card, target):
    """Holds the card over the target, and drops it on leaving."""
    page = card.page
    if not IS_FIREFOX:
        card.hover()
        page.mouse.down()
        # The first move only starts the drag.
        for _ in range(2):
            target.hover()
        yield
        page.mouse.up()
        return
    # Firefox's driver starts a drag but never ends it, so the events are sent as Firefox would send them.
    details = {"dataTransfer": page.evaluate_handle("new DataTransfer()")}
    card.dispatch_event("dragstart", details)
    target.dispatch_event("dragover", details)
    yield
    target.dispatch_event("drop", details)
    page.dispatch_event("body", "dragend", details)


def drag(card, target):
    card.page.wait_for_load_state()
    if IS_FIREFOX:
        with dragging(card, target):
            return
    card.drag_to(target)


def accessible(page):
    """Asserts that axe finds no serious fault, in either theme."""
    # A click returns once the next page starts to arrive, which may be before it has a body.
    page.wait_for_load_state()
    for theme in ("dark", "light"):
        page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
        violations = Axe().run(page).response["violations"]
        serious = [
            (violation["id"], violation["nodes"][0]["html"])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        assert serious == [], f"{page.url}: {serious}"
