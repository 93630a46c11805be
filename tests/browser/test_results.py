import pytest
from playwright.sync_api import expect

from sprintboard.games.grooming.actions import action
from tests.browser.steps import accessible

pytestmark = pytest.mark.browser


def open_after(page, server, game, actions=(), **settings):
    url = server.begin(game, **settings)
    for move in actions:
        server.http.post(f"{url}steps/", json={"action": move}).raise_for_status()
    page.goto(url.replace("/api/v1/episodes/", "/play/"))


def test_a_hint_is_in_view_wherever_the_page_is_scrolled(page, server):
    page.set_viewport_size({"width": 390, "height": 600})
    open_after(page, server, "sprint", task_id="sprint_rescue", seed=420372, mode="practice")
    page.evaluate("scrollTo(0, 500)")
    page.keyboard.press("h")
    hint = page.locator("#hint")
    expect(hint).to_have_text("655 is in the sprint with no estimate. Try: ESTIMATE 655 5")
    for top in (500, 0, 100_000):
        page.evaluate("top => scrollTo(0, top)", top)
        expect(hint).to_be_in_viewport(ratio=0.99)


def test_a_correction_and_a_miss_explain_themselves(page, server):
    first_answer = action("triage_item", item_id=3, decision="close")
    open_after(page, server, "grooming", [first_answer], task_id="medium", mode="train")
    page.click("#card-3")
    expect(page.locator("#panel-3")).to_contain_text("your first answer counts")
    page.locator("#panel-3").get_by_role("button", name="Need info").click()
    expect(page.locator("#hint")).to_contain_text("#3 is still graded as close")
    expect(page.locator("#hint")).to_be_in_viewport()

    open_after(page, server, "grooming", [action("done")], task_id="easy")
    expect(page.locator("#score-note")).to_contain_text("only what lies above that counts")
    miss = page.locator("#miss-10")
    expect(miss).to_contain_text("It does not give the version.")
    miss.get_by_text("Read the report").click()
    expect(miss.get_by_text("The aisles come out shuffled")).to_be_visible()
    accessible(page)


def test_a_cut_log_leads_to_every_move(page, server):
    moves = [{"command": "SEARCH_BACKLOG zebra"}] + [{"command": "VIEW_TEAM"}] * 60
    open_after(page, server, "sprint", moves, mode="practice")
    expect(page.locator("#more-moves")).to_contain_text("the latest 60 of 61 moves")
    page.get_by_role("link", name="See them all").click()
    expect(page.locator("#log code").first).to_have_text("SEARCH_BACKLOG zebra")
