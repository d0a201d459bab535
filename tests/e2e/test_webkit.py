"""The phone's layout in WebKitGTK, the nearest thing to Safari on Linux. It has no WebRTC, so the call is off."""

import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from harness.browser.friends import PHONE, PHONE_ON_ITS_SIDE, Evening
from harness.programs import find
from harness.server_process import until
from shelter.rules.options import MAX_PLAYERS
from shelter.rules.phases import name_of
from tests.e2e.layout import AS_WITH_A_CALL, LAYOUT, LONG_NAMES, STILL

pytestmark = pytest.mark.slow

# The window cannot be made as narrow as a phone, so the page is enlarged instead.
ZOOM = 2


@pytest.fixture
def display():
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1600x24"], stdout=subprocess.PIPE) as xvfb:
        yield ":" + xvfb.stdout.readline().decode().strip()
        xvfb.terminate()


@pytest.fixture
def webkit(display):
    program = find("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = Service(program, env=os.environ | {"DISPLAY": display, "GDK_DPI_SCALE": str(ZOOM)})
    with webdriver.WebKitGTK(options, service) as driver:
        driver.implicitly_wait(30)
        yield WebKitPhone(driver)


class WebKitPhone:
    def __init__(self, driver):
        self.driver, self.faults = driver, []
        self.toolbar = driver.get_window_size()["height"] - ZOOM * driver.execute_script("return innerHeight")

    def __getitem__(self, testid):
        return self.driver.find_element("css selector", f"[data-testid={testid}]")

    def tap(self, testid):
        """The driver's own click misses on an enlarged page."""
        self.driver.execute_script("arguments[0].click()", self[testid])

    def wait_for(self, script):
        until(lambda: self.driver.execute_script(f"return Boolean({script})"))

    def resize(self, width, height):
        self.driver.set_window_size(ZOOM * width, ZOOM * height + self.toolbar)
        self.wait_for(f"innerWidth === {width} && innerHeight === {height}")
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))")

    def look(self, screen, folder):
        for device in (PHONE_ON_ITS_SIDE, PHONE):
            self.resize(**device["viewport"])
            self.wait_for(STILL)
            where = f"{screen} at {device['viewport']['width']}"
            self.faults += [
                f"{where}: {each}" for each in self.driver.execute_script("return eval(arguments[0])", LAYOUT)
            ]
            self.driver.save_screenshot(folder / f"{where}.png")


def test_a_phone_sized_window_through_a_game_at_a_full_table(server, friend, webkit, tmp_path):
    evening = Evening(server, [friend(LONG_NAMES[0])], bots=MAX_PLAYERS - 2)
    webkit.driver.get(evening.url)
    webkit.wait_for("window.did_handshake")
    webkit.look("door", tmp_path)
    webkit["name"].send_keys(LONG_NAMES[2])
    webkit.tap("enter")

    def look(screen):
        webkit.wait_for(f"document.querySelector('.table')?.dataset.moment === '{evening.state.moment}'")
        webkit.driver.execute_script(f"({AS_WITH_A_CALL})(true)")
        webkit.look(screen, tmp_path)

    until(lambda: len(evening.state.members) == MAX_PLAYERS)
    look("lobby")
    evening.start("mode-quick")
    seen = set()
    while (phase := name_of((game := evening.game).phase)) != "epilogue":
        if phase not in seen:
            seen.add(phase)
            look(phase)
            for panel in ("card", "compare", "log", "menu") if phase == "vote" else ():
                webkit.tap(f"open-{panel}")
                look(panel)
                webkit.tap(f"close-{panel}")
        while evening.game.phase_id == game.phase_id:
            server.wind(10)
    look("epilogue")

    assert {"intro", "speech", "discussion", "vote", "last-word"} <= seen
    assert not webkit.faults, "\n".join(webkit.faults)
