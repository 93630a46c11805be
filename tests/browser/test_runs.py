"""A run's pages say what is true of it, where a reader is looking."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import accessible, sign_in
from tests.support import eventually

pytestmark = pytest.mark.browser


def test_a_run_is_cancelled_only_when_meant_and_is_described_truly(page, server):
    admin = {"Authorization": f"Bearer {server.token('admin')}"}

    def post(path, **body):
        return server.http.post(f"/api/v1/runs/{path}", json=body, headers=admin).raise_for_status().json()

    alike = [post("", game="product", agent="noop", tasks=["easy"], seeds=1)["id"] for _ in range(2)]
    outside = post("", game="product", agent="quitter", outside=True)["id"]
    sign_in(page, server)
    page.set_viewport_size({"width": 390, "height": 800})

    page.goto(f"/runs/{outside}/")
    expect(page.locator("#standing")).to_contain_text("listed once its first episode starts")
    page.click("#cancel")
    expect(page.locator("#confirm")).to_contain_text("counts as 0")
    # The page refreshes under the open question, whose answer must still count.
    post(f"{outside}/next/")
    expect(page.locator("#standing")).to_contain_text("It counts toward")
    page.locator("#confirm").get_by_role("button", name="Stop the run").click()
    expect(page.locator("#run header")).to_contain_text("0 of 15 scored. 15 abandoned")
    expect(page.locator("#run header .badge")).to_have_text(["stopped", "ranked"])
    page.locator("#standing a").click()
    expect(page.get_by_role("row", name="admin/quitter")).to_contain_text("0.000")

    for run in alike:
        eventually(
            lambda run=run: server.http.get(f"/api/v1/runs/{run}/", headers=admin).json()["status"] == "done"
        )
    page.goto(f"/runs/{alike[1]}/")
    expect(page.locator("#standing")).to_contain_text("Only secret test seeds")
    page.get_by_role("link", name=f"Compare with noop, run {alike[0][:8]}").click()
    expect(page.locator("#comparison")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    accessible(page)
