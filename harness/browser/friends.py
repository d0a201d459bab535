"""People with browsers of their own, and an evening at one table."""

import re
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect

from harness.chromium import find_chromium
from harness.server_process import until
from shelter.i18n.translator import language_for, translator
from shelter.packs import builtin_pack
from shelter.rules.deal import deal
from shelter.rules.phases import Speech, Vote, name_of
from shelter.rules.view import awaited

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 740, "height": 360}}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
NAMES = ("Аня", "Боря", "Вера", "Глеб", "Даша", "Егор", "Женя", "Зоя", "Игорь", "Катя", "Лёша", "Маша")
PATIENCE_MS = 30_000
FLAGS = (
    *("--use-fake-device-for-media-stream", "--allow-loopback-in-peer-connection", "--disable-gpu", "--disable-quic"),
    # A later list replaces Playwright's. The first line's are a window's own toolbars, a third of the CPU of a test.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,"
    "HttpsUpgrades,MediaRouter,PaintHolding,OptimizationHints,NetworkTimeServiceQuerying,DestroyProfileOnBrowserClose",
)

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*FLAGS, *flags])


def seed_where(wanted, options, players, prefix=""):
    """A seed whose deal satisfies `wanted(game)`."""
    pack = builtin_pack()
    seeds = (f"{prefix}{number}" for number in range(10_000))
    return next(seed for seed in seeds if wanted(deal(pack, options, players, seed=seed, now=0)))


class Friend:
    """`friend["done"]` is the element with that test id."""

    def __init__(self, browser, name, device=PHONE, *, camera=False, **context):
        self.name, self.errors, self.hurried = name, [], False
        defaults = {"locale": "ru-RU", "reduced_motion": "reduce", "ignore_https_errors": True}
        permissions = {"permissions": ["camera", "microphone"] if camera else []}
        self.context = browser.new_context(**defaults | permissions | device | context)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = self.context.new_page()

    def __getitem__(self, testid):
        return self.page.get_by_test_id(testid)

    def open(self, url):
        self.page.goto(url)
        self.page.wait_for_function("window.did_handshake")
        return self

    def enter(self, url):
        self.open(url)["name"].fill(self.name)
        self["enter"].click()
        return self

    def join(self, url):
        expect(self.enter(url)["table"]).to_be_visible()
        return self

    def tap(self, testid, text=None):
        button = (self[testid].filter(has_text=text) if text else self[testid]).first
        if self.hurried:
            button.dispatch_event("click")
        else:
            button.click()
        return self

    def has_redialled_since(self, socket):
        # A page that is being left cannot be asked.
        with suppress(Error):
            return self.page.evaluate("window.socket?.id") not in (None, socket)
        return False

    @contextmanager
    def hurrying(self, hurried=True):
        """Press buttons without waiting for them to stand still under the pointer."""
        self.hurried = hurried
        yield self
        self.hurried = False

    def unfold(self, testid):
        """Open the lobby's card that holds this control."""
        for summary in self.page.locator(".folded-card:not([open])", has=self[testid]).locator("summary").all():
            summary.click()
        return self

    def panel(self, name):
        if not self.page.locator(f'[data-panel="{name}"]').is_visible():
            self.tap(f"open-{name}")
        return self

    def sees_phase(self, phase):
        expect(self["table"]).to_have_attribute("data-phase", phase)

    def tile(self, name):
        return self["seat"].filter(has=self.page.locator(".tile-name").get_by_text(name, exact=True))


class Evening:
    """The first friend creates a table and the rest join it. The call is off unless asked for, to spare the CPU."""

    def __init__(self, server, friends, *, bots=0, call=False, hurry=True):
        self.hurry = hurry
        self.server, self.friends, self.host = server, list(friends), friends[0]
        self.host.enter(server.url).tap("create-table").sees_phase("lobby")
        self.host.page.wait_for_function("window.did_handshake")
        self.url = self.host.page.url
        self.code = self.url.rpartition("/")[2]
        if not call:
            self.change(self.host.unfold("call-on"), "call-on")
        for friend in friends[1:]:
            friend.join(self.url)
        if bots:
            self.add_bots(bots)

    def add_bots(self, count, names=()):
        """They take these names first, and then the usual ones in the host's language."""
        t = translator(language_for(self.host.page.locator("html").get_attribute("lang")))
        self.server.add_bots(self.code, (*names, *t("bot-names").split(", ")), count)
        expect(self.host["seat"]).to_have_count(len(self.state.members))

    @property
    def state(self):
        return self.server.state(self.code)

    @property
    def game(self):
        return self.state.game

    def change(self, friend, testid, text=None):
        """Tap in the present phase, and wait until the table has taken the command.

        A starved browser may answer a ping too late, and lose its socket. Then it taps again, as a person is told to.
        """
        before = self.server.commands(self.code)

        def is_taken():
            return self.server.commands(self.code) > before

        while not is_taken():
            self.caught_up(friend)
            socket = friend.page.wait_for_function("window.socket?.id", polling=50).json_value()
            friend.tap(testid, text)
            until(lambda socket=socket: is_taken() or friend.has_redialled_since(socket))

    def start(self, *settings, seed="evening"):
        """`settings` are the test ids of the lobby's buttons to press first."""
        for setting in settings:
            self.change(self.host.unfold(setting), setting)
        self.server.use_seed(seed)
        self.change(self.host, "start")
        # The intro closes whatever panel a page has open.
        self.caught_up()
        return self

    def friend_at(self, seat):
        name = self.state.members[seat].name
        return next(friend for friend in self.friends if friend.name == name)

    def caught_up(self, *friends):
        """Bots may move the game on meanwhile."""
        for friend in friends or self.friends:
            until(lambda friend=friend: friend["table"].get_attribute("data-moment") == self.state.moment)

    def play_until(self, reached="epilogue", against=None):
        """Play on to a phase, or until `reached(game)`. `against(game, voter)` chooses a vote's target."""
        has_come = (lambda game: name_of(game.phase) == reached) if isinstance(reached, str) else reached
        while not has_come(game := self.game):
            assert name_of(game.phase) != "epilogue", "the game ended first"
            state = self.server.let_bots_move(self.code, game.phase_id)
            if state.game.phase_id == game.phase_id:
                self.move(next(seat for seat in awaited(state.game) if not state.game.players[seat].away), against)
        return game

    def move(self, seat, against=None):
        friend, game = self.friend_at(seat), self.game
        self.caught_up(friend)
        with friend.hurrying(self.hurry):
            if isinstance(game.phase, Vote):
                target = against(game, seat) if against else max(set(game.phase.candidates) - {seat})
                self.vote(friend, self.state.members[target].name)
            else:
                self.change(friend, "reveal" if isinstance(game.phase, Speech) and game.phase.owes_trait else "done")

    def vote(self, friend, name):
        name = re.compile(rf"^\s*{re.escape(name)}")
        if self.game.votes_are_open:
            self.change(friend.tap("vote", name), "confirm")
        else:
            self.change(friend, "vote", name)
