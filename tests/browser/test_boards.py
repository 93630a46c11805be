import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sprintboard.backlogs.spreadsheet import write_csv
from tests.browser.steps import HOSTILE, accessible, drag, sign_in
from tests.support import EXPORT, TEAM

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def upload(page, server, name, content):
    sign_in(page, server)
    page.get_by_role("link", name="Boards").click()
    page.set_input_files("[name=file]", {"name": name, "mimeType": "text/csv", "buffer": content.encode()})
    press(page, "Preview the import")
    page.wait_for_load_state()
    press(page, "Import")
    page.wait_for_url("**/team/", timeout=60_000)


def test_a_jira_export_is_planned_and_exported(page, server):
    upload(page, server, "cafe.csv", EXPORT)
    for member in TEAM:
        page.get_by_label(f"Capacity: {member['name']}").fill("9")
        page.get_by_label(f"Skills: {member['name']}").fill(", ".join(member["skills"]))
    press(page, "Save the team")
    expect(page.locator("#audit")).to_contain_text("Zoë Hart holds 13 points but has room for 9.")
    page.wait_for_load_state()
    drag(page.locator('[data-card="CAFE-7"]'), page.locator('[data-zone="to Ines Costa"]'))
    expect(page.locator("#said")).to_have_text("CAFE-7 goes to Ines Costa and joins the sprint.")
    page.click("#undo")
    expect(page.locator("#audit")).to_contain_text("CAFE-7 is P0")

    press(page, "Suggest a plan")
    page.get_by_role("row", name="CAFE-4 Basket").get_by_role("button", name="Pin out").click()
    expect(page.get_by_label("Changes")).to_contain_text("It needs CAFE-4, which is left out.")
    press(page, "Unpin CAFE-4")
    expect(page.get_by_label("Changes")).not_to_contain_text("It needs CAFE-4")
    press(page, "Apply the ticked changes")
    expect(page.locator("#audit")).to_have_text("The audit finds nothing wrong.")
    planned = page.locator('[data-zone^="to "] [data-card]').evaluate_all(
        "all => all.map(c => c.dataset.card)"
    )

    page.get_by_role("link", name="Export and more").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export the plan").click()
    rows = csv.DictReader(Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines())
    joined = {row["Issue key"] for row in rows if row["Sprint"] == "Sprint 4"}
    assert joined == set(planned) - {"CAFE-3", "CAFE-5", "CAFE-6", "CAFE-8", "CAFE-9", "CAFE-10"} > {"CAFE-7"}


def test_a_tracker_is_groomed_by_keys_and_dragging(page, server):
    # Scrolling between the press and the move would make the drag start on another card.
    page.set_viewport_size({"width": 1440, "height": 1300})
    upload(page, server, "groomed.csv", EXPORT)
    page.get_by_role("link", name="Grooming").click()
    page.get_by_role("link", name="Duplicate receipts").click()
    page.locator("#less-alike > summary").click(timeout=60_000)
    page.locator("#less-alike details summary", has_text="CAFE-7").click()
    accessible(page)
    press(page, "Mark as a duplicate of CAFE-7")
    expect(page.locator("#lane-duplicate")).to_contain_text("of CAFE-7")
    page.keyboard.press("2")
    expect(page.locator("#lane-backlog")).to_contain_text("CAFE-1")
    drag(page.locator('[data-card="CAFE-4"]'), page.locator("#lane-next_release"))
    press(page, "Send 1 to this backlog")
    expect(page.locator("#backlog [data-card]")).to_have_attribute("data-card", "CAFE-4")


def test_hostile_text_stays_text_in_every_field(page, server):
    headings = ("ID", "Title", "Description", "Assignee", "Labels", "Status", "Sprint", "Epic", HOSTILE)
    upload(page, server, "<b>hostile.csv", write_csv(headings, [[HOSTILE] * len(headings)]))
    press(page, "Save the team")
    press(page, "Suggest a plan")
    for tab in ("Sprint", "Grooming", "Team"):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator("main")).to_contain_text(HOSTILE)
        assert page.locator("main img, main script:not([src]), main b").count() == 0
        assert page.evaluate("window.ran") is None
