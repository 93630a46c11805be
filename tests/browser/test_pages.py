import pytest
from playwright.sync_api import expect

import sprintboard
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.scenario_files import dump_scenario
from tests.browser.steps import HOSTILE, accessible, at_step, confirm, drag, sign_in
from tests.support import solved

pytestmark = pytest.mark.browser


def begin(page, game, task, mode="exam", variant=None):
    page.goto(f"/games/{game}/?task={task}")
    page.check(f"[name=mode][value={mode}]")
    if variant:
        page.select_option("[name=variant]", variant)
    page.get_by_role("button", name="Play", exact=True).click()
    at_step(page, 0)


def score(page):
    return float(page.locator("#score").get_attribute("data-score"))


def test_a_sprint_is_played_from_home_by_dragging(page):
    page.goto("/")
    page.get_by_role("button", name="Missing dependency").click()
    for number, name in enumerate(("Read the sprint", "Room and skills", "List the backlog"), start=1):
        page.get_by_role("button", name=name).first.click()
        at_step(page, number)
    drag(page.locator('[data-card="301"]'), page.locator('[data-zone="to Victor"]'))
    expect(page.locator("#log code").first).to_have_text("ASSIGN 301 Victor")
    page.click("#finish")
    confirm(page)
    assert score(page) == 1


def test_typed_commands_give_the_in_process_grade(page):
    env = sprintboard.make("sprint", "sprint_rescue")
    commands = [action["command"] for action in sprintboard.play(env).actions[1:]]
    begin(page, "sprint", "sprint_rescue")
    page.keyboard.press("/")
    page.keyboard.type("view_v")
    page.keyboard.press("Tab")
    expect(page.locator("#command")).to_have_value("VIEW_VELOCITY ")
    env.reset()
    for number, command in enumerate(commands):
        at_step(page, number)
        page.fill("#command", command)
        page.keyboard.press("Enter")
        if command.split()[0] in ("FLAG_RISK", "DECOMPOSE", "FINALIZE_SPRINT"):
            confirm(page)
        env.step({"command": command})
    assert 0 < score(page) == pytest.approx(env.grade().score, abs=1e-6) != 1


def test_an_epic_is_split_by_ticking_and_a_refusal_loses_nothing(page):
    [epic] = sprintboard.make("sprint", "epic_decomposition", mode="practice").reset().board.epics
    wanted = [capability.title for capability in epic.capabilities if capability.status == "open"]
    begin(page, "sprint", "epic_decomposition")
    page.get_by_role("button", name="List the backlog").click()
    at_step(page, 1)
    page.get_by_role("button", name=epic.title).click()
    page.get_by_role("button", name="Read it in full").click()
    at_step(page, 2)
    accessible(page)

    page.get_by_label("Title of story 1").fill(HOSTILE)
    page.get_by_label(f"Story 1 covers {wanted[0]}").check()
    page.get_by_role("button", name="Decompose").click()
    confirm(page)
    at_step(page, 3)
    expect(page.locator("p.toast")).to_be_visible()

    page.get_by_role("button", name=epic.title).click()
    expect(page.get_by_label("Title of story 1")).to_have_value(HOSTILE)
    for number, capability in enumerate(wanted[1:], start=2):
        page.get_by_label(f"Story {number} covers {capability}").check()
    page.get_by_role("button", name="Decompose").click()
    confirm(page)
    at_step(page, 4)
    expect(page.locator("#backlog")).to_contain_text(HOSTILE)
    page.click("#finish")
    confirm(page)
    expect(page.get_by_label("Score")).to_contain_text("Success")


def test_the_rules_open_by_key_and_no_key_makes_a_move_behind_them(page):
    begin(page, "sprint", "scope_creep")
    page.keyboard.press("r")
    expect(page.locator("#instructions")).to_be_visible()
    accessible(page)
    page.keyboard.press("t")
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    at_step(page, 1)
    expect(page.locator("#log code")).to_have_text("LIST_BACKLOG")


def test_a_click_before_the_scripts_arrive_is_still_a_move(page, errors):
    page.route("**/htmx*.js", lambda route: route.abort())
    begin(page, "sprint", "scope_creep")
    page.get_by_role("button", name="List the backlog").click()
    at_step(page, 1)
    errors.clear()


def test_no_gesture_spends_a_step_twice(page):
    begin(page, "sprint", "scope_creep")
    second = page.context.new_page()
    second.goto(page.url)
    page.get_by_role("button", name="Room and skills").first.dblclick(delay=120)
    at_step(page, 1)
    second.get_by_role("button", name="List the backlog").click()
    expect(second.locator("p.toast")).to_contain_text("had moved on")
    page.reload()
    at_step(page, 1)


def test_a_failed_request_is_shown_and_can_be_retried(page, errors):
    begin(page, "sprint", "scope_creep", mode="practice")
    page.route("**/step/", lambda route: route.abort())
    page.click("#card-403")
    page.locator("#panel-403").get_by_label("The risk or the note").fill(HOSTILE)
    page.locator("#panel-403").get_by_role("button", name="Flag").click()
    confirm(page)
    expect(page.locator("#failure")).to_be_visible()
    page.unroute("**/step/")
    page.get_by_role("button", name="Try again").click()
    at_step(page, 1)
    errors.clear()
    expect(page.locator("#log")).to_contain_text(HOSTILE)
    expect(page.locator("#audit li")).to_have_count(2)
    page.keyboard.press("u")
    expect(page.locator("#audit li")).to_have_count(3)
    page.keyboard.press("h")
    expect(page.locator("#hint")).to_contain_text("FLAG_RISK 403")


def test_the_easy_backlog_is_groomed_by_keyboard_alone(page):
    page.goto("/")
    page.get_by_role("button", name="A tidy tracker").press("Enter")
    keys = {"keep": "y", "close": "c", "need-info": "n", "next_release": "1", "backlog": "2", "wont_fix": "3"}
    for number, action in enumerate(sprintboard.play(sprintboard.make("grooming"), "oracle").actions):
        at_step(page, number)
        payload = action["payload"]
        if "duplicate_of" in payload:
            page.keyboard.press("d")
            expect(page.locator("[data-earlier]")).to_contain_text("1/2 cup sugar")
            accessible(page)
            page.keyboard.press("Enter")
        else:
            page.keyboard.press(keys.get(payload.get("decision") or payload.get("priority"), "F"))
    confirm(page)
    assert score(page) == 1


def test_a_refused_drop_says_why_and_spends_no_step(page):
    begin(page, "grooming", "easy")
    card = page.locator('[data-card="1"]')
    drag(card, page.locator("#lane-backlog"))
    expect(page.locator("p.toast")).to_contain_text("Keep it first")
    drag(card, page.locator("#lane-keep"))
    at_step(page, 1)
    expect(page.locator("#log code")).to_have_text("KEEP 1")


def test_an_author_makes_a_scenario_and_plays_it(page, server):
    sign_in(page, server)
    page.goto("/admin/sprints/sprint/")
    page.get_by_role("link", name="Start from a seed").click()
    page.select_option("[name=task]", "skill_mismatch")
    page.get_by_role("button", name="Make the draft").click()
    page.fill("#id_title", "Authored in the admin")
    page.get_by_role("heading", name="Stories", exact=True).click()
    page.fill("#id_stories-0-title", "An edited story")
    page.get_by_role("button", name="Save and publish").click()
    expect(page.locator("#scenario-status")).to_contain_text("is published")
    page.goto("/")
    page.get_by_role("button", name="Authored in the admin").click()
    at_step(page, 0)
    page.keyboard.press("b")
    expect(page.locator("#lanes")).to_contain_text("An edited story")


@pytest.mark.parametrize("name", ["sprint", "grooming", "product"])
def test_an_authors_text_stays_text(page, server, tmp_path, name):
    game = get_game(name)
    data = game.authored(game.curated(game.tasks[0].id)).model_dump(mode="json")
    data |= {"id": "hostile", "title": HOSTILE}
    for table in ("stories", "issues", "evidence", "developers"):
        for row in data.get(table, ()):
            for field in row.keys() & {"title", "body", "quote", "role"}:
                row[field] += f" {HOSTILE}"
    (tmp_path / "hostile.yaml").write_text(dump_scenario(game.read_scenario(data)))
    sign_in(page, server)
    model = {"sprint": "sprints/sprint", "grooming": "issues/repository", "product": "products/brief"}[name]
    page.goto(f"/admin/{model}/import/")
    page.set_input_files("[name=file]", tmp_path / "hostile.yaml")
    page.get_by_role("button", name="Make the draft").click()
    page.get_by_role("button", name="Save and preview").click()
    at_step(page, 0)
    assert page.locator("main").inner_text().count(HOSTILE) > 3
    page.click("#finish")
    confirm(page)
    assert score(page) == 0
    assert page.locator("main img, main script").count() == 0


def test_auto_solve_runs_and_the_other_pages(page, server):
    sign_in(page, server)
    page.goto("/games/sprint/")
    page.get_by_role("button", name="Auto-solve it").click()
    expect(page.locator("#score")).to_have_text("final score 1.00", timeout=60_000)
    page.wait_for_load_state()
    page.keyboard.press("e")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#replay nav")).to_contain_text(f"Step {len(solved('sprint').actions) - 1} of")
    page.wait_for_load_state()
    page.goto("/runs/new/?game=grooming")
    page.get_by_role("button", name="Start the run").click()
    expect(page.locator("#run header")).to_contain_text("20 of 20 scored", timeout=60_000)
    page.goto("/tokens/")
    page.fill("[name=name]", HOSTILE)
    page.keyboard.press("Enter")
    token = {"Authorization": f"Bearer {page.locator('#secret').inner_text()}"}
    assert server.http.get("/api/v1/episodes/", headers=token).status_code == 200
    page.get_by_role("button", name="Revoke").first.click()
    confirm(page)
    expect(page.locator(".notice")).to_contain_text("revoked")
    assert server.http.get("/api/v1/episodes/", headers=token).status_code == 401
    page.goto("/api/docs/")
    expect(page.locator("#swagger-ui")).to_contain_text("/api/v1/episodes/")
