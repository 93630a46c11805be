import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import IS_FIREFOX
from tests.support import require

TIMEOUT_MS = 15_000
expect.set_options(timeout=TIMEOUT_MS)

# Playwright turns off the rest of Firefox's background requests.
NO_BACKGROUND_REQUESTS = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def launch(playwright):
    """The system's own browser. The channel "moz-firefox" drives a stock Firefox, by WebDriver BiDi."""
    if IS_FIREFOX:
        firefox = require(shutil.which("firefox") or shutil.which("firefox-esr"), "Firefox")
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=firefox, firefox_user_prefs=NO_BACKGROUND_REQUESTS
        )
    chromium = require(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    return playwright.chromium.launch(executable_path=chromium)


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
