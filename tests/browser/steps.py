"""What the browser tests share."""

from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.launching import IS_FIREFOX

HOSTILE = """<script>window.ran=1</script>'><img src=x onerror=window.ran=1>"""


def at_step(page, number):
    page.wait_for_selector(f'#episode[data-step="{number}"]')
    page.wait_for_load_state()


def confirm(page):
    """Answers yes to the question that has just been asked."""
    page.get_by_role("alertdialog").get_by_role("button").last.click()


def sign_in(page, server):
    page.goto("/sign-in/")
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", server.password)
    page.keyboard.press("Enter")
    page.wait_for_url("/")


@contextmanager
def dragging(card, target):
    """Holds the card over the target, and drops it on leaving."""
    page = card.page
    if not IS_FIREFOX:
        card.hover()
        page.mouse.down()
        # The first move only starts the drag.
        for _ in range(2):
            target.hover()
        yield
        page.mouse.up()
        return
    # Firefox's driver starts a drag but never ends it, so the events are sent as Firefox would send them.
    details = {"dataTransfer": page.evaluate_handle("new DataTransfer()")}
    card.dispatch_event("dragstart", details)
    target.dispatch_event("dragover", details)
    yield
    target.dispatch_event("drop", details)
    page.dispatch_event("body", "dragend", details)


def drag(card, target):
    card.page.wait_for_load_state()
    if IS_FIREFOX:
        with dragging(card, target):
            return
    card.drag_to(target)


# Only the faults come back, since sending axe's whole result takes longer than finding it.
SERIOUS_FAULTS = """async ([theme, runOnly, part]) => {
  document.documentElement.dataset.theme = theme;
  // To preload imported stylesheets axe would write inline ones, which the CSP refuses.
  const options = { preload: false, resultTypes: ["violations"], ...(runOnly && { runOnly }) };
  const { violations } = await axe.run(part, options);
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}, ${theme}: ${nodes[0].html.slice(0, 200)}`);
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def serious_faults(page, theme, rules=None, part="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    return page.evaluate(SERIOUS_FAULTS, [theme, rules, part])


def accessible(page):
    """Asserts that axe finds no serious fault, in either theme.

    It is for a state that only a gesture reaches. test_every_page.py covers each page as it first appears.
    """
    # A click returns once the next page starts to arrive, which may be before it has a body.
    page.wait_for_load_state()
    assert serious_faults(page, "dark", COLOUR_RULES) + serious_faults(page, "light") == [], page.url
