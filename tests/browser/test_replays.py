import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_in

pytestmark = pytest.mark.browser

JSON = {"Content-Type": "application/json"}


def at_frame(page, number):
    expect(page.locator("#replay")).to_have_attribute("data-step", str(number))


def test_auto_solve_plays_move_by_move_with_pause_speed_and_keys(page, server):
    sign_in(page, server)
    page.goto("/games/grooming/")
    page.get_by_role("button", name="Auto-solve it").click()
    at_frame(page, 1)
    assert page.locator("#lanes").evaluate("lanes => lanes.scrollWidth - lanes.clientWidth") == 0
    expect(page.locator("#score")).to_be_visible()
    page.keyboard.press("s")
    at_frame(page, 0)
    expect(page.locator("#watch")).to_have_text("Play")
    for key in ("ArrowRight",) * 3 + ("ArrowLeft",):
        page.keyboard.press(key)
    at_frame(page, 2)

    page.keyboard.press("e")
    for key in ("ArrowLeft",) * 3 + ("+", "+"):
        page.keyboard.press(key)
    expect(page.locator("#pace option:checked")).to_have_text("Fastest")
    page.click("#watch")
    expect(page.locator("#watch")).to_have_text("Play again")
    expect(page.locator("#watch")).to_be_focused()
    expect(page.locator("#result")).to_contain_text("Why it scored")
    assert page.locator("#moves").evaluate("list => list.scrollTop") > 0
    expect(page.locator("#moves [aria-current]")).to_be_in_viewport()


def post(page, path, **fields):
    """Calls the API as the page's own user."""
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    response = page.request.post(
        f"/api/v1/{path}", data=json.dumps(fields), headers=JSON | {"X-CSRFToken": token}
    )
    assert response.ok, response.text()
    return response.json()


def test_a_live_replay_leaves_its_reader_where_they_are(page, server):
    sign_in(page, server)
    run = post(page, "runs/", game="sprint", tasks=["sprint_rescue"], seeds=1, agent="mine", outside=True)[
        "id"
    ]
    episode = post(page, f"runs/{run}/next/")["episode"]
    card = next(card for card in episode["observation"]["board"]["cards"] if card["assignee"])
    page.set_viewport_size({"width": 1280, "height": 500})
    page.goto(f"/runs/{run}/")
    page.locator(".heat a").click()
    page.select_option("#pace", label="Fastest")

    page.click(f"#card-{card['key']}")
    panel = page.locator(f"#panel-{card['key']}")
    expect(panel).to_contain_text(card["assignee"])
    panel.get_by_role("button", name="Close").focus()
    scrolled = page.evaluate("scrollTo(0, 120), scrollY")
    assert scrolled > 0

    for command in ("VIEW_TEAM", f"REMOVE_FROM_SPRINT {card['key']}"):
        post(page, f"episodes/{episode['id']}/steps/", action={"command": command})
    at_frame(page, 2)
    expect(panel).to_be_visible()
    expect(panel).to_contain_text("No owner")
    expect(panel.get_by_role("button", name="Close")).to_be_focused()
    expect(page.locator("#moves [aria-current]")).to_contain_text("REMOVE_FROM_SPRINT")
    assert page.evaluate("scrollY") == scrolled
    post(page, f"runs/{run}/cancel/")
