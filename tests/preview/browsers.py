"""Starts the system's own Chromium and Firefox, and moves through a page by keyboard."""

import os
import shutil

import pytest

# A test runs in Chromium, unless it has this mark.
in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

CHROMIUM = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
FIREFOX = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")

# Playwright turns off updates and telemetry. These turn off the rest of Firefox's own networking.
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,  # the preview's address is a number
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "pdfjs.disabled": True,  # or a downloaded PDF opens in a tab that hides the preview
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def launch(playwright, name):
    if name == "chromium":
        return playwright.chromium.launch(executable_path=_program("Chromium", CHROMIUM))
    return playwright.firefox.launch(
        channel="moz-firefox",  # a stock Firefox, through WebDriver BiDi
        executable_path=_program("Firefox", FIREFOX),
        firefox_user_prefs=FIREFOX_PREFERENCES,
        # Without this, a released Firefox ignores `services.settings.server`.
        env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )


def tab_to(element, key="Tab"):
    for _ in range(30):
        element.page.keyboard.press(key)
        if element.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"{key} never reaches it.")


def _program(name, places):
    if not (program := next(filter(None, map(shutil.which, places)), None)):
        pytest.fail(f"The preview's tests need {name}. `make system-test` installs it.", False)
    return program
