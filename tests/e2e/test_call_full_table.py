"""Twelve real pages in one call."""

from functools import partial

import pytest

from harness.browser.call_probe import AUDIBLE_ENERGY, until
from harness.browser.callers import PLAIN_MICROPHONE, SLOW_CAMERA, SOUND_ONLY, Company
from harness.browser.friends import PHONE, Evening, launch

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

PAGES = 12


@pytest.fixture(scope="module")
def browser(playwright):
    with launch(playwright, SLOW_CAMERA) as browser:
        yield browser


def test_twelve_pages_all_hear_each_other(server, browser):
    with Company(browser) as caller:
        players = [caller(PHONE, script=PLAIN_MICROPHONE + SOUND_ONLY) for _ in range(PAGES)]
        # Two cores can mix twelve pages' sound, but cannot load or draw them meanwhile.
        evening = Evening(server, players, call=False)
        for each in players:
            each.page.add_style_tag(content="body { display: none !important; }")
        with evening.host.hurrying():
            evening.change(evening.host.unfold("call-on"), "call-on")
        unheard = [until(partial(only_slot_unheard, each), patience=180) for each in players]
        assert unheard == [{member.slot} for member in evening.state.members]


def only_slot_unheard(player):
    now = player.statistics
    unheard = {slot for slot in range(PAGES) if now.audio(slot).get("totalAudioEnergy", 0) <= AUDIBLE_ENERGY}
    return len(unheard) == 1 and now.playing >= PAGES - 1 and unheard
