"""Firefox, through Selenium, at one table with Chromium."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from harness.browser import call_probe
from harness.browser.call_probe import PATIENCE, Progress, until
from harness.browser.callers import Company, meet
from harness.programs import find

pytestmark = pytest.mark.slow

PREFERENCES = {
    "media.navigator.streams.fake": True,
    "permissions.default.camera": 1,
    "permissions.default.microphone": 1,
    "media.peerconnection.ice.loopback": True,
    "media.peerconnection.ice.default_address_only": False,
    # Its fake microphone is a steady tone, which is just what these remove.
    "media.getusermedia.audio.processing.noise.enabled": False,
    "media.getusermedia.audio.processing.aec.enabled": False,
}


class FirefoxPage:
    """As much of Playwright's page as the probe needs."""

    def __init__(self, driver):
        self.driver = driver

    def __getitem__(self, testid):
        return self.driver.find_element(By.CSS_SELECTOR, f"[data-testid={testid}]")

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def tap(self, testid):
        """A button that has just appeared lets the pointer through, and Selenium does not wait for that to end."""
        button = self[testid]
        until(lambda: button.value_of_css_property("pointer-events") != "none")
        button.click()

    def join(self, url, name):
        self.driver.get(url)
        until(lambda: self.evaluate("window.did_handshake"))
        self.driver.execute_script(call_probe.SCRIPT.read_text())
        self["name"].send_keys(name)
        self.tap("enter")
        return int(self.driver.find_element(By.CSS_SELECTOR, ".call-camera[data-mine]").get_attribute("data-slot"))


@pytest.fixture
def firefox():
    # With both paths given, Selenium downloads nothing.
    program = shutil.which("firefox-esr") or shutil.which("firefox") or find("firefox-esr")
    geckodriver = find(os.environ.get("SHELTER_GECKODRIVER", "geckodriver"))
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        driver.set_window_size(1440, 900)
        driver.implicitly_wait(PATIENCE)
        yield FirefoxPage(driver)


def test_firefox_and_chromium_see_and_hear_each_other_and_firefox_speaks_in_two_layers(server, browser, firefox):
    with Company(browser) as caller:
        anna = caller()
        evening = meet(server, [anna])
        slots = {anna.page: firefox.join(evening.url, "Лиса"), firefox: anna.slot}
        for page, other in slots.items():
            Progress(page).until(lambda got, other=other: other in got.heard & got.seen)
        assert call_probe.statistics(firefox).playing

        def width():
            return anna.statistics.video(slots[anna.page]).get("frameWidth")

        until(lambda: width() == 256, describe=width)
        evening.start()
        seat = [member.name for member in evening.state.members].index("Лиса")
        firefox.tap("done")
        evening.play_until(lambda game: getattr(game.phase, "speaker", None) == seat)
        until(lambda: width() == 640, describe=width)
        # A tile this small takes the smaller layer, which Firefox must be sending too.
        anna.page.add_style_tag(content=".call-camera { width: 160px; height: 90px; }")
        until(lambda: width() == 320, describe=width)
        Progress(anna.page).until(lambda got: got.frames(slots[anna.page]) > 20)
        assert call_probe.statistics(firefox).dials == 1
