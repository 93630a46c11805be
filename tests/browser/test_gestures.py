"""No gesture does what was not meant, and nothing that was written is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.launching import IS_FIREFOX
from tests.browser.steps import accessible, at_step, confirm, sign_in

pytestmark = pytest.mark.browser


def begin(page, game, mode="exam", task=""):
    page.goto(f"/games/{game}/?task={task}")
    page.check(f"[name=mode][value={mode}]")
    page.get_by_role("button", name="Play", exact=True).click()
    at_step(page, 0)


def moves(page):
    """Oldest first."""
    return page.locator("#log code").all_text_contents()[::-1]


class SlowNetwork:
    """Holds the first move back until the block ends, so that all else is typed while it is on its way."""

    def __init__(self, page):
        self.page, self.held = page, []

    def __enter__(self):
        self.page.route("**/step/", lambda route: route.continue_() if self.held else self.held.append(route))

    def __exit__(self, *error):
        while not self.held:
            self.page.wait_for_timeout(20)
        self.held[0].continue_()


def lose_reply(route):
    route.fetch()
    route.abort()


def test_keys_decide_only_the_item_in_view_and_in_order(page):
    begin(page, "grooming")
    with SlowNetwork(page):
        page.keyboard.type("y1y2nc")
    at_step(page, 6)
    items = [int(move.split()[1].lstrip("#")) for move in moves(page)]
    assert items == [1, 1, 2, 2, 3, 4]

    page.keyboard.type("2jjc")
    expect(page.locator("p.toast")).to_contain_text("Nothing was changed")
    page.keyboard.press("Escape")
    page.keyboard.press("y")
    at_step(page, 7)
    assert moves(page)[-1].split()[1].lstrip("#") == "5"


def test_quick_commands_and_undos_are_all_applied(page):
    begin(page, "sprint", "practice", "scope_creep")
    with SlowNetwork(page):
        page.keyboard.press("/")
        page.keyboard.type("ADD_NOTE 403 one\nADD_NOTE 403 two\nADD_NOTE 403 three\nADD_N")
    at_step(page, 3)
    assert [move.split()[-1] for move in moves(page)] == ["one", "two", "three"]
    expect(page.locator("#command")).to_have_value("ADD_N")
    page.click("#undo", click_count=3)
    at_step(page, 6)
    assert moves(page)[3:] == ["UNDO"] * 3


def test_what_cannot_be_taken_back_asks_first(page):
    begin(page, "sprint", task="scope_creep")
    page.keyboard.type("Fix it")
    expect(page.get_by_role("alertdialog")).to_have_count(0)
    page.click("#card-403")
    remark = page.locator("#panel-403").get_by_label("The risk or the note")
    remark.fill("Ask Dana")
    page.click("#flag-403")
    accessible(page)
    page.keyboard.press("Escape")
    remark.press("Enter")
    expect(page.locator("#log code").first).to_have_text("ADD_NOTE 403 Ask Dana")
    page.keyboard.press("F")
    confirm(page)
    expect(page.locator("#score")).to_be_visible()


def test_a_typed_command_that_ends_the_game_asks_even_after_waiting_its_turn(page):
    question = page.get_by_role("alertdialog")
    begin(page, "sprint", task="scope_creep")
    with SlowNetwork(page):
        page.keyboard.type("/view_team\n drop_all\n")
    expect(question).to_contain_text("a score of 0")
    page.keyboard.press("Enter")
    expect(page.locator("#command")).to_have_value(" drop_all")
    page.fill("#command", "fin")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(question).to_contain_text(page.get_attribute("#finish", "data-confirm"))
    assert moves(page) == ["view_team"]

    begin(page, "campaign")
    page.keyboard.press(">")
    expect(page.locator("#panel-forecast")).to_be_visible()
    page.keyboard.press("Escape")
    page.fill("#command", "NOTE the end\nautopilot")
    page.keyboard.press("Enter")
    confirm(page)
    expect(page.locator("#score")).to_be_visible()


def test_a_form_makes_one_thing_however_it_is_sent_again(page, server):
    sign_in(page, server)
    page.goto("/tokens/")
    page.get_by_label("What the token is for").fill("Pressed twice")
    page.get_by_role("button", name="Make a token").dblclick()
    expect(page.locator("#secret")).to_be_visible()
    page.wait_for_load_state()
    page.reload()
    expect(page.get_by_role("cell", name="Pressed twice")).to_have_count(1)

    begin(page, "sprint")
    started = page.url
    page.go_back()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_text("not done twice")).to_be_visible()
    assert page.url == started


@pytest.mark.skipif(IS_FIREFOX, reason="Playwright cannot pass on a request's body in Firefox.")
def test_a_draft_survives_a_reload_a_lost_reply_an_undo_and_a_sign_in(page, server, errors):
    content, row = page.locator("#content"), page.locator("#items .item").last

    def expect_first_draft():
        expect(content).to_have_value("My research")
        expect(row.locator("textarea")).to_have_value("Forgotten passwords")
        expect(row.get_by_role("checkbox", name="29% of 851")).to_be_checked()

    begin(page, "product", "practice")
    address = page.url
    page.click("#submit")
    expect(page.locator("p.toast")).to_contain_text("no step was spent")
    at_step(page, 0)
    page.get_by_role("button", name="Add a need").click()
    row.locator("textarea").fill("Forgotten passwords")
    row.get_by_role("checkbox", name="29% of 851").check()
    content.fill("My research")
    page.reload()
    expect_first_draft()

    page.route("**/step/", lose_reply, times=1)
    page.click("#submit")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#saved")).to_be_visible()
    expect(content).not_to_have_value("My research")
    content.fill("My requirements")
    page.click("#undo")
    expect_first_draft()

    page.get_by_role("link", name="Sign in").click()
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", server.password)
    page.keyboard.press("Enter")
    page.wait_for_url(address)
    expect_first_draft()
    page.click("#submit")
    expect(content).to_have_value("My requirements")

    page.context.clear_cookies(name="sessionid")
    page.click("#submit")
    expect(page.locator("#failure").get_by_role("link", name="Sign in")).to_be_visible()
    errors.clear()


def test_a_draft_is_its_writers_alone_and_goes_once_it_is_sent(page, server):
    idea = page.locator("[name=task_description]")
    sign_in(page, server)
    signed_in = page.context.cookies()
    page.goto("/games/product/")
    idea.fill("A rota for watering")
    page.context.clear_cookies()
    page.goto("/games/product/?as=guest")
    expect(idea).to_have_value("")

    page.context.add_cookies(signed_in)
    page.goto("/games/product/?board=ranked")
    expect(idea).to_have_value("A rota for watering")
    expect(page.locator("#replacement")).to_contain_text("Your own idea will be played", use_inner_text=True)
    expect(page.locator("[name=task_id]")).to_be_disabled()
    page.get_by_role("button", name="Discard the draft").click()
    page.get_by_role("alertdialog").get_by_role("button", name="Cancel").click()
    expect(idea).to_have_value("A rota for watering")
    page.get_by_role("button", name="Discard the draft").click()
    confirm(page)
    expect(page.locator("#replacement")).to_be_hidden()
    expect(page.locator("[name=task_id]")).to_be_enabled()
    idea.fill("A rota for watering")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#episode h1")).to_have_text("A rota for watering")
    page.wait_for_load_state()
    page.goto("/games/product/")
    expect(idea).to_have_value("")
