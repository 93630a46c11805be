"""Two people, each in a browser of their own, run a sprint."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import HOSTILE, accessible, drag, dragging
from tests.planning.boards.lead import SHOP, TEAM
from tests.support import Imported, run

pytestmark = pytest.mark.browser

JOIN = """
from django.contrib.auth.models import User
from django.test import Client
from planning.boards.models import Board

workspace = Board.objects.get(pk="{board}").workspace
for name in ("olive", "milo"):
    user, _ = User.objects.get_or_create(username=name)
    workspace.memberships.get_or_create(user=user, defaults={{"role": "member"}})
    client = Client()
    client.force_login(user)
    print(client.cookies["sessionid"].value)
"""


class Person:
    def __init__(self, page):
        self.page = page

    def card(self, key, zone=None):
        return self.page.locator(f'[data-zone{f"={zone!r}" if zone else ""}] [data-card="{key}"]')

    def drag(self, key, zone):
        drag(self.card(key), self.page.locator(f'[data-zone="{zone}"] > header h2'))
        expect(self.card(key, zone)).to_be_visible()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()
        self.page.wait_for_load_state()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.page.wait_for_load_state()


@pytest.fixture
def board(server, owner):
    return Imported(server, owner, "together", SHOP).with_team(TEAM)


@pytest.fixture
def people(browser, server, board, errors):
    script = JOIN.format(board=board.id)
    sessions = run(server.home, "shell", "--no-imports", "-c", script, **server.variables).stdout.split()
    contexts = [
        browser.new_context(base_url=server.url, viewport={"width": 1280, "height": 1100}) for _ in sessions
    ]
    for context, session in zip(contexts, sessions, strict=True):
        context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(f"/boards/{board.id}/")
    yield [Person(context.pages[0]) for context in contexts]
    for context in contexts:
        context.close()


def test_two_people_plan_a_sprint_close_it_and_start_the_next(people, board, errors):
    olive, milo = people
    milo.page.evaluate("window.neverReloaded = true")

    # A change arrives while he types, and his typing goes on.
    milo.page.locator("#command").press_sequentially("ESTIMATE S-")
    olive.drag("S-8", "to Cy")
    expect(milo.card("S-8", "to Cy")).to_be_visible()
    expect(milo.page.locator("#live")).to_have_text("olive: S-8 goes to Cy.")
    milo.page.keyboard.type("8 5\n")
    expect(olive.card("S-8").locator(".points")).to_have_text("5")

    # A change waits while he drags, and his drop still counts.
    with dragging(milo.card("S-10"), milo.page.locator('[data-zone="sprint"] > header h2')):
        olive.follow("New story")
        olive.page.get_by_label("Title").fill(HOSTILE)
        olive.page.get_by_label("Where").select_option("Sprint, with Bo")
        olive.page.get_by_label("Points").fill("3")
        olive.press("Make the story")
        expect(milo.page.locator("#live")).to_contain_text("when you are done")
        expect(milo.card("NEW.1")).to_have_count(0)
    expect(milo.card("S-10", "sprint")).to_be_visible()
    expect(milo.card("NEW.1", "to Bo")).to_contain_text(HOSTILE)

    # It waits for an open panel too, and a note that he has not sent survives it.
    milo.card("S-7").get_by_role("button").click()
    note = milo.page.locator("#panel-S-7").get_by_label("The risk or the note")
    note.fill("Ask legal")
    olive.follow("Start the sprint")
    olive.page.get_by_label("Goal").fill("Take money")
    olive.press("Start the sprint")
    expect(milo.page.locator("#live")).to_contain_text("Sprint 3 has started, with 23 points.")
    expect(note).to_be_focused()
    milo.press("Close")
    expect(milo.page.locator("#sprint")).to_contain_text("Take money")
    expect(note).to_have_value("Ask legal")

    olive.follow("By state")
    olive.drag("S-8", "started")
    olive.drag("S-7", "finished")
    accessible(olive.page)
    expect(milo.page.locator("#sprint")).to_contain_text("2 of 23 points finished")

    olive.follow("Close the sprint")
    olive.page.get_by_label("Send S-10 to the backlog").check()
    olive.press("Close the sprint")
    expect(milo.page.locator("#sprint h2")).to_have_text("Sprint 4")
    for key, zone in {
        "S-5": "to Al",
        "S-6": "to Bo",
        "NEW.1": "to Bo",
        "S-8": "to Cy",
        "S-10": "backlog",
    }.items():
        expect(milo.card(key, zone)).to_be_visible()
    expect(milo.card("S-7")).to_have_count(0)
    assert milo.page.evaluate("[window.neverReloaded, window.ran]") == [True, None]

    olive.follow("Changes")
    milo.follow("Start the sprint")
    milo.press("Start the sprint")
    # 13 points were carried over, and the tracker already had 1 in this sprint.
    expect(olive.page.locator("#changes li").first).to_contain_text(
        "Sprint 4 has started, with 14 points. milo"
    )

    milo.page.close()
    board.call("DELETE", "")
    expect(olive.page.locator("#live")).to_contain_text("no longer open to you")
    errors[:] = [error for error in errors if "404" not in error]
