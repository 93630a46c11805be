"""A person plans a product in Chromium. No test here types an id."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.steps import HOSTILE, accessible, at_step, confirm

pytestmark = pytest.mark.browser

SUBJECTS = ("password reset", "session timeout", "device list")
PHONE = {"width": 390, "height": 800}


def begin(page, variant="team", idea=""):
    page.goto("/games/product/?task=easy_user_authentication")
    page.check("[name=mode][value=exam]")
    page.select_option("[name=variant]", variant)
    page.fill("[name=task_description]", idea)
    page.get_by_role("button", name="Play", exact=True).click()
    at_step(page, 0)


def rows(page):
    return page.locator("#items .item")


def write_row(page, text):
    """Writes in the blank row that a new document starts with, or else in a new one."""
    if not rows(page).count() or rows(page).last.locator("textarea").input_value():
        page.get_by_role("button", name="Add a ").click()
    row = rows(page).nth(rows(page).count() - 1)
    row.locator("textarea").fill(text)
    return row


def tick(row, picker_name, *labels):
    picker = row.get_by_role("group", name=picker_name)
    if picker.get_by_role("button").get_attribute("aria-expanded") == "false":
        picker.get_by_role("button").click()
    for label in labels:
        picker.get_by_role("checkbox", name=label).check()


def choose(row, label):
    row.locator("select").select_option(row.locator("option", has_text=label).get_attribute("value"))


def submit(page, button="Submit"):
    step = int(page.locator("#episode").get_attribute("data-step"))
    page.locator("#editor").get_by_role("button", name=button).click()
    if button == "Approve":
        confirm(page)
    page.wait_for_selector(f'#episode[data-step="{step + 1}"], #score')
    page.wait_for_load_state()


def score(page):
    return float(page.locator("#score").get_attribute("data-score"))


def fits_a_phone(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_whole_easy_brief_is_played_from_lists(page):
    begin(page)
    tick(write_row(page, "Forgetful members ring the secretary."), "Evidence", "29% of 851", "60% of 110")
    tick(write_row(page, "Shared laptops stay signed in."), "Evidence", "73% of 538", "73% of 112")
    tick(write_row(page, "Old phones worry people."), "Evidence", "57% of 281")
    page.fill("#content", "## Overview\nUser authentication: the login, and its password.")
    expect(page.locator("#episode")).to_have_attribute("data-step", "0")
    accessible(page)
    submit(page)
    expect(page.locator("#said")).to_contain_text("NEED-2 (session timeout) cites EV-4, EV-8")

    for subject in SUBJECTS:
        tick(write_row(page, f"Offer {subject}."), "Needs", subject)
    submit(page)

    for name, subject in zip(("Heron Hub", "Kestrel Hub", "Dunlin Kit"), SUBJECTS, strict=True):
        row = write_row(page, "The cheapest that will do.")
        choose(row, name)
        tick(row, "Requirements", subject)
    expect(page.locator("#editor")).to_contain_text("The stack costs $420 a month.")
    submit(page)

    row = write_row(page, "One account service.")
    tick(row, "Requirements", *SUBJECTS)
    tick(row, "Technologies", "Heron Hub", "Kestrel Hub", "Dunlin Kit")
    submit(page)

    for subject, points in zip(SUBJECTS, "535", strict=True):
        row = write_row(page, f"Build {subject}.")
        row.get_by_label("Points", exact=True).fill(points)
        tick(row, "Requirements", subject)
        tick(row, "Components", "One account service")
    tick(row, "Waits for", "Build session timeout")
    submit(page)

    row = write_row(page, "Safer sessions.")
    tick(row, "Tasks", "session timeout", "device list")
    expect(row).to_contain_text("8 of 11 points")
    tick(write_row(page, "Fewer phone calls."), "Tasks", "password reset")
    submit(page)

    submit(page)
    submit(page, "Approve")
    assert score(page) == 1
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the documents").click()
    files = zipfile.ZipFile(download.value.path())
    assert len(files.namelist()) == 8
    assert "[points: 5] [after: TASK-2]" in files.read("5-TASKS.md").decode()
    page.get_by_role("button", name="Open it as a sprint board").click()
    expect(page.locator('#backlog [data-card^="TASK-"]')).to_have_count(3)


def test_taylor_finds_the_gap_and_a_refusal_keeps_what_was_entered(page):
    begin(page, "taylor")
    gap = page.locator("#trace tr", has_text="gap")
    requirement = gap.locator("td").nth(2).inner_text()
    prose = f"\n{HOSTILE} [a](javascript:alert(1)) [kind of odd]"
    choose(write_row(page, f"Nobody is building this. {HOSTILE}"), "No task")
    page.fill("#content", prose)
    submit(page)

    expect(page.locator("#refusal")).to_contain_text("which item it is about")
    expect(page.locator("#refusal")).to_be_focused()
    expect(page.locator("#content")).to_have_value(prose)
    expect(rows(page).locator("textarea")).to_have_value(f"Nobody is building this. {HOSTILE}")
    expect(rows(page).locator("select")).to_have_value("no_task")
    tick(rows(page), "About", requirement)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview .decision")).to_have_text([f"about {requirement}", "kind no task"])
    expect(page.locator("#preview")).to_contain_text(HOSTILE)
    expect(page.locator("#preview a, main img, main script")).to_have_count(0)
    accessible(page)
    submit(page)

    expect(page.locator("#feedback li").first).to_contain_text("resolved")
    expect(gap).to_have_count(0)
    expect(rows(page)).to_have_count(0)
    submit(page)
    assert score(page) == 1


def test_sam_adopts_a_finding_and_then_approves(page):
    begin(page, "sam")
    page.get_by_role("button", name="Adopt").click()
    expect(page.get_by_role("button", name="Adopt")).to_be_disabled()
    expect(rows(page).locator("select")).to_have_value("no_task")
    expect(rows(page).get_by_role("checkbox").first).to_be_checked()
    submit(page, "Request revision")
    expect(rows(page)).to_have_count(0)
    submit(page, "Approve")
    assert score(page) == 1


def test_a_revision_starts_from_the_last_version_and_keeps_its_ids(page):
    begin(page, "maya")
    tick(write_row(page, "Resets."), "Evidence", "29% of 851", "60% of 110")
    tick(write_row(page, "Signing up."), "Evidence", "62% of 719")
    tick(write_row(page, "Idle browsers."), "Evidence", "73% of 538", "73% of 112")
    page.fill("#content", "My first thoughts.")
    submit(page)

    expect(page.locator("#content")).to_have_value("My first thoughts.")
    expect(rows(page).nth(1)).to_contain_text("Taylor")
    for button in ("Remove", "Restore"):
        rows(page).nth(0).get_by_role("button", name=button).click()
    rows(page).nth(1).get_by_role("button", name="Remove").click()
    tick(write_row(page, "Old phones."), "Evidence", "57% of 281")
    submit(page)

    expect(page.locator("#trace tbody td:first-child")).to_have_text(
        ["NEED-1 password reset", "NEED-3 session timeout", "NEED-4 device list"]
    )


def test_an_idea_of_ones_own_is_planned_by_keyboard_on_a_phone(page):
    page.set_viewport_size(PHONE)
    begin(page, idea="A rota for allotment watering.")
    expect(page.locator(".picker")).to_have_count(0)
    rows(page).get_by_role("button", name="Remove").press("Enter")
    page.keyboard.press("a")
    page.keyboard.type("Holiday cover.")
    submit(page)

    rows(page).locator("textarea").focus()
    page.keyboard.type("Swap a day.")
    for key in ("Tab", "Tab", "Space", "Enter", "Escape"):
        page.keyboard.press(key)
    expect(rows(page).get_by_role("button", name="Choose needs")).to_be_focused()
    expect(rows(page).get_by_role("checkbox", name="Holiday cover")).to_be_checked()
    expect(page.locator("#episode")).to_have_attribute("data-step", "1")
    accessible(page)
    submit(page)

    tick(write_row(page, "A shared calendar."), "Requirements", "Swap a day")
    submit(page)
    row = write_row(page, "The swap page.")
    tick(row, "Requirements", "Swap a day")
    tick(row, "Technologies", "A shared calendar")
    submit(page)
    row = write_row(page, "Build it.")
    row.get_by_label("Points", exact=True).fill("2.5")
    tick(row, "Requirements", "Swap a day")
    assert fits_a_phone(page)
    submit(page)
    tick(write_row(page, "All of it."), "Tasks", "Build it")
    submit(page)
    submit(page)
    assert fits_a_phone(page)
    submit(page, "Approve")
    assert score(page) == 1
