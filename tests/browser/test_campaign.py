import pytest
from playwright.sync_api import expect

import sprintboard
from tests.browser.steps import HOSTILE, accessible, at_step, drag

pytestmark = pytest.mark.browser

SEED = 3
DESKTOP, PHONE = {"width": 1280, "height": 860}, {"width": 390, "height": 800}


def open_start_form(page, mode):
    page.goto("/games/campaign/?task=one_sprint")
    page.fill("[name=seed]", str(SEED))
    page.check(f"[name=mode][value={mode}]")


def begin(page, mode):
    open_start_form(page, mode)
    page.get_by_role("button", name="Play", exact=True).click()
    at_step(page, 0)


def step_number(page):
    return int(page.get_attribute("#episode", "data-step"))


def press(page, button):
    """Makes a move, and waits for the next board or the retrospective."""
    number = step_number(page)
    button.click()
    page.wait_for_selector(f'#episode[data-step="{number + 1}"], #score')


def order(page):
    return page.eval_on_selector_all("[data-place]", "items => items.map(item => item.dataset.card)")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def lies_within(inner, outer):
    inside, around = inner.bounding_box(), outer.bounding_box()
    return all(0 <= inside[at] - around[at] < around[size] for at, size in (("x", "width"), ("y", "height")))


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_new_user_plays_one_sprint_to_the_retrospective(page, screen):
    page.set_viewport_size(screen)
    page.emulate_media(reduced_motion="reduce")
    begin(page, "exam")
    expect(page.locator("#briefing")).to_contain_text("Find what pays")
    feature = page.locator("#order .item", has_text="claims").last
    key = feature.get_attribute("data-card")
    feature.locator(".title").click()
    sheet = page.locator(":popover-open")
    press(page, sheet.get_by_role("button", name="Ask").first)
    expect(sheet.locator(".opinions")).to_contain_text("says $")
    press(page, sheet.get_by_role("button", name="Spike").first)
    expect(sheet).to_contain_text("spike says")
    press(page, sheet.locator("[value^=ASSIGN]:not(.unskilled)").first)
    press(page, sheet.get_by_role("button", name="Rank first"))
    assert fits(page)

    page.get_by_role("button", name="Forecast and start").click()
    page.fill(f"#chance-{key}", "90")
    press(page, page.get_by_role("button", name="Start, and work one day"))
    expect(page.locator("#today")).to_have_text("Day 2")
    assert page.evaluate("document.getAnimations().length") == 0
    assert lies_within(page.locator("#feed [data-news]").first, page.locator("#feed"))
    while page.locator("#episode").count():
        press(page, page.get_by_role("button", name="Work until a decision"))

    expect(page.locator("#value")).to_contain_text("no proved optimum")
    expect(page.locator("#forecasts p", has_text=f"{key} ")).to_contain_text("90%")
    env = sprintboard.make("campaign", "one_sprint")
    env.reset(seed=SEED)
    for move in page.locator("#log li").all():
        env.step({"command": move.locator("code, .move").last.text_content()})
    grade = env.grade()
    assert float(page.get_attribute("#score", "data-score")) == pytest.approx(grade.score, abs=1e-6)
    expect(page.locator("#value dl .player")).to_contain_text(f"{abs(grade.details['value']):,}")
    assert fits(page)

    page.get_by_role("button", name="Practise this one again").click()
    at_step(page, 0)
    assert key in order(page)
    expect(page.locator("#undo")).to_be_visible()


def test_dragging_keys_and_the_command_line_make_moves(page):
    begin(page, "practice")
    latest = page.locator("#log code").first
    first, second = order(page)[:2]
    drag(page.locator("[data-place='2']"), page.locator("[data-place='1']"))
    expect(latest).to_have_text(f"RANK {second}")
    page.keyboard.press("u")
    at_step(page, 2)
    assert order(page)[:2] == [first, second]
    page.focus(f"#open-{second}")
    page.keyboard.press("Shift+ArrowUp")
    at_step(page, 3)
    expect(latest).to_have_text(f"RANK {second}")

    card, seat = page.locator("#planned .card").first, page.locator(".seat").first
    assignment = f"ASSIGN {card.get_attribute('data-card')} {seat.get_attribute('aria-label')}"
    page.fill("#command", "NOTE half typed")
    drag(card, seat)
    expect(latest).to_have_text(assignment)
    expect(page.locator("#command")).to_have_value("NOTE half typed")

    page.fill("#command", f"NOTE {HOSTILE}")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("adv")
    page.keyboard.press("Tab")
    page.keyboard.type("1")
    page.keyboard.press("Enter")
    page.wait_for_function("() => document.querySelector('.ghost')")
    expect(page.locator("#today")).to_have_text("Day 2")
    expect(page.locator("#notes")).to_have_text(HOSTILE)

    page.keyboard.press("Escape")
    page.keyboard.type("Advance Autopilot")
    page.keyboard.press("Escape")
    expect(page.locator("#today")).to_have_text("Day 2")


@pytest.mark.parametrize(("screen", "scrolled"), [(DESKTOP, 200), (PHONE, 800)], ids=["desktop", "phone"])
def test_a_move_leaves_the_page_where_it_was(page, screen, scrolled):
    page.set_viewport_size(screen)
    begin(page, "exam")
    page.evaluate(f"scrollTo(0, {scrolled})")
    button = page.locator(".to-top").first
    expect(button).to_be_in_viewport(ratio=1)
    press(page, button)
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.evaluate("scrollY") == scrolled


def test_the_backlog_is_read_sheet_by_sheet_and_a_moved_card_stays_in_sight(page):
    page.emulate_media(reduced_motion="reduce")
    begin(page, "exam")
    first, second, *_, last = order(page)
    title = page.locator(":popover-open h2")
    page.click(f"#open-{first}")
    page.get_by_role("button", name="Next →").click()
    expect(title).to_contain_text(f"{second} ")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(title).to_contain_text(f"{last} ")
    page.keyboard.press("Escape")
    opener = page.locator(f"#open-{last}")
    expect(opener).to_be_focused()
    opener.scroll_into_view_if_needed()
    page.keyboard.press("+")
    at_step(page, 1)
    assert order(page)[0] == last
    expect(opener).to_be_in_viewport()


@pytest.mark.slow
def test_the_pages_are_accessible_and_the_autopilot_asks_first(page):
    page.emulate_media(reduced_motion="reduce")
    begin(page, "practice")
    page.click("#ask-hint")
    expect(page.locator("#hint")).to_be_in_viewport()
    page.click("#start-sprint")
    accessible(page)
    press(page, page.locator("#start"))
    page.locator("#order .title").first.click()
    page.keyboard.press("Escape")
    page.click("#hand-over")
    page.get_by_role("button", name="Keep playing").click()
    assert step_number(page) == 1
    page.click("#hand-over")
    press(page, page.locator("#finish"))


@pytest.mark.slow
def test_an_agents_campaign_plays_out_in_its_replay(page):
    open_start_form(page, "exam")
    page.get_by_role("button", name="Auto-solve it").click()
    expect(page.locator("#score")).to_be_visible(timeout=60_000)
    page.wait_for_load_state()
    page.keyboard.press("s")
    expect(page.locator("#today")).to_have_text("Day 1")
    page.click("#watch")
    page.select_option("#pace", label="Fastest")
    expect(page.locator("#today")).to_have_text("The end", timeout=60_000)
    expect(page.locator("#watch")).to_have_text("Play again")
    assert page.locator("#campaign [form=move]").count() == 0
