"""Starts the browser that `BROWSER` names: Firefox, or else Chromium."""

import os
import shutil

from tests.support import require

IS_FIREFOX = os.environ.get("BROWSER") == "firefox"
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
        # Playwright never sees the load of a page that Back restores from memory.
        preferences = NO_BACKGROUND_REQUESTS | {"browser.sessionhistory.max_total_viewers": 0}
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=firefox, firefox_user_prefs=preferences
        )
    chromium = require(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    return playwright.chromium.launch(executable_path=chromium)
