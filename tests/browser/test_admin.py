"""The admin in a browser: no edit is lost, none breaks a scenario, and it looks like the site."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import COLOUR_RULES, at_step, serious_faults, sign_in

pytestmark = pytest.mark.browser


def make_draft(page, server, model, task):
    sign_in(page, server)
    page.goto(f"/admin/{model}/generate/")
    page.select_option("[name=task]", task)
    page.get_by_role("button", name="Make the draft").click()
    expect(page.locator("#scenario-status")).to_contain_text("This is a draft.")


def retype(page, field, text):
    """In Firefox, `fill` adds to a number instead of replacing it."""
    page.press(field, "ControlOrMeta+a")
    page.keyboard.press("Backspace")
    page.keyboard.type(text)


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Save and continue editing").click()


def test_a_stale_edit_conflicts_and_loses_nothing(page, server):
    make_draft(page, server, "products/brief", "easy_user_authentication")
    other = page.context.new_page()
    other.goto(page.url)
    retype(other, "#id_users", "4321")
    save(other)
    page.fill("#id_title", "From the second tab")
    save(page)
    expect(page.locator("#refusal li")).to_have_text([re.compile("Users is now “4321”")])
    expect(page.locator("#id_title")).to_have_value("From the second tab")
    save(page)
    expect(page.locator(".messagelist")).to_contain_text("was changed successfully")
    expect(page.locator("#id_users")).to_have_value("4321")
    expect(page.locator("#id_title")).to_have_value("From the second tab")


def test_lists_need_no_sideways_scrolling_on_a_phone(page, server):
    server.token("admin")
    sign_in(page, server)
    page.set_viewport_size({"width": 390, "height": 800})
    for path, box in (("/admin/sprints/sprint/", ".results"), ("/tokens/", ".table")):
        page.goto(path)
        assert page.locator(box).evaluate("box => box.scrollWidth <= box.clientWidth"), path


def test_a_bad_edit_leaves_a_published_scenario_in_play(page, server):
    make_draft(page, server, "sprints/sprint", "velocity_overload")
    page.fill("#id_title", "The good version")
    page.get_by_role("button", name="Save and publish").click()
    expect(page.locator("#scenario-status")).to_contain_text("It is published")
    page.fill("#id_title", "The bad version")
    page.fill("#id_team-0-velocity", "20 20 20")
    save(page)
    expect(page.locator(".field-velocity .errorlist")).to_have_text("'20 20 20' is not a number.")
    expect(page.locator("#id_team-0-velocity")).to_be_focused()
    # Each field is sound, but a share of no velocity is not.
    retype(page, "#id_team-0-velocity", "")
    retype(page, "#id_team-0-debt_share", "0.5")
    save(page)
    expect(page.locator("#scenario-status")).to_contain_text("players still get the last good version")
    page.locator("a.brand").click()
    page.get_by_role("button", name="The good version").click()
    at_step(page, 0)


@pytest.mark.slow
def test_each_kind_of_page_passes_axe_and_fits_a_phone(page, server):
    """With SCREENSHOTS=FOLDER, each is also pictured there."""
    faults = []

    def inspect(name):
        page.wait_for_load_state()
        for theme, width, rules in (("light", 1280, None), ("dark", 390, COLOUR_RULES)):
            page.set_viewport_size({"width": width, "height": 900})
            faults.extend(f"{name}: {fault}" for fault in serious_faults(page, theme, rules))
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append(f"{name} is wider than {width}")
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/admin-{name}-{width}.png")

    page.goto("/admin/login/")
    inspect("sign-in")
    make_draft(page, server, "products/brief", "easy_user_authentication")
    page.get_by_role("heading", name="Subjects", exact=True).click()
    page.check("#id_subjects-0-DELETE")
    save(page)
    inspect("confirmation")
    page.goto(page.url.replace("/change/", "/delete/"))
    inspect("delete")
    pages = {
        "index": "",
        "list": "sprints/sprint/",
        "tool": "sprints/sprint/generate/",
        "table": "campaigns/developer/1/change/",
        "user": "auth/user/1/change/",
    }
    for name, address in pages.items():
        page.goto(f"/admin/{address}")
        inspect(name)
    assert not faults, "\n".join(faults)
