import pytest
from playwright.sync_api import expect

from tests.browser.steps import accessible, sign_in
from tests.browser.test_boards import press

pytestmark = pytest.mark.browser

FIRST = """Issue key,Summary,Status,Assignee,Doer,Story Points,Real size,Sprint,Blocked by
R-1,Order by phone,To Do,Reporter,Al,1,5,S1,
R-2,Pay by card,To Do,Reporter,Bo,1,3,S1,BANK-9
R-3,Print a receipt,To Do,Reporter,Al,1,2,,
R-4,Loyalty stamps,Someday,Reporter,Bo,1,21,,
"""
NEWER = """Issue key,Summary,Status,Assignee,Doer,Story Points,Real size,Sprint,Votes
R-1,Order by telephone,To Do,Reporter,Al,1,8,S1,4
R-2,Pay by card,To Do,Reporter,Bo,1,3,S1,2
R-3,Print a receipt,To Do,Reporter,Al,1,2,,7
R-5,Gift cards for the café,Zorblat,Reporter,Bo,1,13,,1
"""


def preview(page, content):
    page.set_input_files("[name=file]", {"name": "shop.csv", "mimeType": "text/csv", "buffer": content})
    press(page, "Preview the import")


def holders(page):
    return page.locator('[data-zone^="to "] [data-card]').evaluate_all(
        "all => all.map(card => `${card.dataset.card} ${card.closest('[data-zone]').dataset.zone}`)"
    )


def test_a_corrected_mapping_and_a_plan_outlast_a_newer_file(page, server):
    sign_in(page, server)
    page.get_by_role("link", name="Boards").click()
    preview(page, FIRST.encode())
    page.locator("summary", has_text="Not used").click()
    page.get_by_role("combobox", name="Doer").select_option("assignees")
    page.get_by_role("combobox", name="Real size").select_option("points")
    press(page, "Import")
    page.wait_for_url("**/team/", timeout=60_000)
    press(page, "Save the team")
    press(page, "Suggest a plan")
    press(page, "Apply the ticked changes")
    page.locator("[name=command]:visible").last.fill("ESTIMATE R-1 3")
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_have_text("R-1 is estimated at 3.")
    planned = holders(page)
    assert {"R-1 to Al", "R-3 to Al"} & set(planned)

    page.get_by_role("link", name="Export and more").click()
    preview(page, NEWER.encode("cp1252"))
    expect(page.get_by_label("Keep yours: 3")).to_be_checked()
    expect(page.get_by_role("list", name="Items that the file lacks")).to_contain_text("R-4 Loyalty stamps")
    accessible(page)
    page.set_viewport_size({"width": 375, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.set_viewport_size({"width": 1280, "height": 900})
    press(page, "Update the board")
    expect(page.locator('[data-card="R-1"]')).to_contain_text("Order by telephone", timeout=60_000)
    assert holders(page) == planned

    page.wait_for_load_state()
    page.click("#undo")
    expect(page.locator('[data-card="R-1"]')).to_contain_text("Order by phone")
    page.click("#redo")
    expect(page.locator('[data-card="R-5"]')).to_be_visible()
    assert holders(page) == planned

    page.get_by_role("link", name="choose what to remove").click()
    page.get_by_label("R-4 Loyalty stamps").check()
    accessible(page)
    press(page, "Remove what is ticked")
    page.get_by_role("link", name="Changes").click()
    expect(page.get_by_role("list", name="Changes")).to_contain_text("Removed R-4.")
