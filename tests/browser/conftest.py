import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.launching import launch

TIMEOUT_MS = 15_000
expect.set_options(timeout=TIMEOUT_MS)


# Per module, because Playwright's event loop would stop later tests on this thread from using the ORM.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def errors():
    """The page's console errors. Any that a test leaves here fail it."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def page(browser, server, errors):
    context = browser.new_context(base_url=server.url, viewport={"width": 1440, "height": 900})
    context.set_default_timeout(TIMEOUT_MS)
    opened = context.new_page()
    opened.on("console", lambda message: message.type == "error" and errors.append(message.text))
    opened.on("pageerror", lambda error: errors.append(str(error)))
    yield opened
    context.close()
