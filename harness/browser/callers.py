"""Friends whose browsers report on their call."""

from playwright.sync_api import expect

from harness.browser import call_probe
from harness.browser.call_probe import PATIENCE_MS, Progress
from harness.browser.friends import LAPTOP, NAMES, Evening, Friend
from harness.browser.route_probe import blocking
from shelter.rules.phases import Speech

# At their full rate, four cameras and their viewers take all of two cores.
SLOW_CAMERA = "--use-fake-device-for-media-stream=fps=5"
# Scripts for a crowd of pages, which two cores cannot give an echo canceller and a camera each.
PLAIN_MICROPHONE = "window.plainMicrophone = true;"
SOUND_ONLY = "if (location.host) sessionStorage.setItem('shelter.call.soundOnly', true);"
# A busy Chromium may settle on TCP though UDP works, and the call then moves to a second connection in mid-test.
ONLY_UDP = blocking("tcp")


class Caller(Friend):
    def __init__(self, browser, name, device=LAPTOP, *, camera=True, script="", **context):
        super().__init__(browser, name, device, camera=camera, **context)
        self.context.add_init_script(call_probe.SCRIPT.read_text() + ONLY_UDP + script)

    @property
    def slot(self):
        return int(self.page.locator(".call-camera[data-mine]").get_attribute("data-slot"))

    @property
    def statistics(self):
        return call_probe.statistics(self.page)

    def picture(self, other):
        return self.page.locator(f".call-camera[data-slot='{other.slot}']")

    def call_is(self, status):
        expect(self.page.locator(".call-controls")).to_have_attribute("data-call", status, timeout=PATIENCE_MS)

    def is_told(self, problem):
        expect(self["call-problem"]).to_have_attribute("data-problem", problem, timeout=PATIENCE_MS)

    def receives(self, *others):
        """Wait until, from now on, this browser has both heard and decoded each of them."""
        slots = slots_of(others)
        return Progress(self.page).until(lambda got: got.heard >= slots and got.seen >= slots)

    def gets_only(self, *, sound, video):
        call_probe.settles_on(self.page, sound=slots_of(sound), video=slots_of(video))

    def use_menu(self, testid):
        self.panel("menu").page.locator('[data-panel="menu"]').get_by_test_id(testid).click()
        self.page.keyboard.press("Escape")


class Company:
    """Makes callers, and closes them. An uncaught error on a page fails the test."""

    def __init__(self, browser=None):
        self._browser = browser
        self._made = []

    def __call__(self, device=LAPTOP, *, browser=None, **traits):
        name = NAMES[len(self._made)]
        self._made.append(Caller(browser or self._browser, name, device, **traits))
        return self._made[-1]

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for each in self._made:
            each.context.close()
        assert failure or [error for each in self._made for error in each.errors] == []


def slots_of(callers):
    return {caller.slot for caller in callers}


def meet(server, callers):
    """One table with its call on, and with bots enough to start."""
    return Evening(server, callers, bots=max(0, 4 - len(callers)), call=True)


def all_receive_each_other(callers):
    waits = [(Progress(each.page), slots_of(callers) - {each.slot}) for each in callers]
    for progress, others in waits:
        progress.until(lambda got, others=others: got.heard >= others and got.seen >= others)


def give_floor(evening, speaker):
    """And stop the clock, so that they keep it."""
    seat = [member.name for member in evening.state.members].index(speaker.name)
    evening.play_until(lambda game: isinstance(game.phase, Speech) and game.phase.speaker == seat)
    # A host's menu closes when their page hears that it is their turn.
    evening.caught_up(evening.host)
    evening.host.use_menu("pause")
    expect(evening.host["resume"]).to_be_visible()
