"""Friends who sit down at one table and play game after game, one action at a time."""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

from harness.crowd import screen
from harness.crowd.browser import Browser, Disconnected
from harness.crowd.document import Element
from shelter.i18n.translator import translator

NAMES = ("Аня", "Боря", "Вера", "Глеб", "Даша", "Егор", "Женя", "Зоя", "Игорь", "Катя", "Лёша", "Маша")
LANGUAGES = ("ru", "ru", "en")
FIRST_ADDRESS = IPv4Address("127.0.0.2")
BUTTONS = ("reveal", "vote", "done", "come-back", "start", "rematch")
"""A player presses the first kind that anyone has."""
CHOSEN = ("aria-pressed", "aria-checked")
PATIENCE = 60.0
TOO_LATE = {translator(language)(f"refusal-{why}") for language in LANGUAGES for why in ("stale", "too-late")}


@dataclass(slots=True)
class Action:
    button: str
    seat: int
    moment: str
    phase: str
    rounds: tuple[int, int] | None
    choice: str | int | None
    """The trait that was opened, or the seat that was voted against."""
    messages_before: int = 0
    """How many its player had been shown by then."""
    unconfirmed: bool = False
    """An open vote that has not had its second tap."""
    sent_at: float = 0.0
    seen_by: int = 0
    seconds: float | None = None
    """Until the last player had it. None if one of them never did."""

    def shows_on(self, browser: Browser) -> bool:
        if screen.moment(browser) != self.moment:
            return True
        if self.button == "reveal":
            return self.choice in screen.open_traits(browser, self.seat)
        if self.button == "come-back":
            return "away" not in screen.badges(browser, self.seat)
        return screen.has_acted(browser, self.seat)


class Party:
    def __init__(self, url: str, number: int, players: int = len(NAMES)) -> None:
        """Each party comes from an address of its own, as it would from its own home."""
        address = str(FIRST_ADDRESS + number)
        self.players = [Browser(url, address, LANGUAGES[seat % len(LANGUAGES)]) for seat in range(players)]
        self.host = self.players[0]
        self.actions: list[Action] = []
        self.chance = random.Random(number)

    @property
    def code(self) -> str:
        return self.host.path.rpartition("/")[2]

    async def ask_for_table(self) -> str | None:
        """The new table's path, or None if the host was refused one."""
        await self.host.open("/")
        await _give_name(self.host, NAMES[0])
        await self.host.sees(lambda host: host.document.first("create-table"))
        await self.host.press(self.host.document.all("create-table")[0], "")
        await self.host.sees(lambda host: host.sent_to or host.messages)
        return self.host.sent_to

    async def sit_down(self) -> None:
        path = await self.ask_for_table()
        assert path, self.host.messages
        await self.host.open(path)
        for guest, name in zip(self.players[1:], NAMES[1:], strict=False):
            await guest.open(path)
            await _give_name(guest, name)
            await guest.sees(screen.phase)
        await self._all_see_everyone()

    async def choose(self, setting: str) -> None:
        await self.host.press(self.host.document.all(setting)[0], screen.moment(self.host))
        await self.host.sees(lambda host: any(map(host.document.all(setting)[0].props.get, CHOSEN)))

    async def reload(self) -> None:
        await asyncio.gather(*(player.open(player.path) for player in self.players))
        await self._all_see_everyone()

    async def come_back(self) -> None:
        """As the pages do by themselves after a restart."""
        await asyncio.gather(*(player.come_back() for player in self.players))
        await self._all_see_everyone()

    async def act(self) -> Action:
        """Someone does what the game is waiting for. Returns once everyone has seen it, or raises `Disconnected`."""
        return await self._press(*await self._next_press())

    async def finish_game(self) -> None:
        await self.act()
        while screen.phase(self.host) != "epilogue":
            await self.act()

    def too_late(self) -> list[Action]:
        """Those refused as late, or never confirmed. The next phase showed, but not as their effect."""
        late, unclaimed = [], [player.messages for player in self.players]
        for action in reversed(self.actions):
            messages = unclaimed[action.seat]
            unclaimed[action.seat] = messages[: action.messages_before]
            if action.unconfirmed or TOO_LATE.intersection(messages[action.messages_before :]):
                late.append(action)
        return late[::-1]

    async def go_home(self) -> None:
        await asyncio.gather(*(player.quit() for player in self.players))

    async def _press(self, seat: int, button: str, element: Element) -> Action:
        player = self.players[seat]
        choice = screen.names(player).index(element.props["label"]) if button == "vote" else None
        action = Action(button, seat, screen.moment(player), screen.phase(player), screen.rounds(player), choice)
        if button == "reveal":
            action.choice = element.props["data-icon"]
        action.unconfirmed = button == "vote" and screen.is_vote_open(player)
        action.messages_before = len(player.messages)
        self.actions.append(action)
        sightings = [each.sees(action.shows_on) for each in self.players]
        action.sent_at = time.perf_counter()
        try:
            await player.press(element, action.moment)
            if button == "vote":
                await _confirm_if_asked(player, action)
            done, late = await asyncio.wait(sightings, timeout=PATIENCE)
        finally:
            for sighting in sightings:
                sighting.cancel()
        times = [sighting.result() for sighting in done if not sighting.exception()]
        action.seen_by = len(times)
        if len(times) < len(done):
            raise Disconnected
        if not late:
            action.seconds = max(times) - action.sent_at
        if screen.moment(player) != action.moment:
            # A deadline may have ended the phase, and the refusal of this tap may be on its way.
            with suppress(Disconnected):
                await player.catch_up()
        return action

    async def _next_press(self) -> tuple[int, str, Element]:
        async with asyncio.timeout(PATIENCE):
            while True:
                if not all(player.connected for player in self.players):
                    raise Disconnected
                # A deadline can move the game on too, and its news may be on its way.
                if len({screen.moment(player) for player in self.players}) == 1 and (press := self._any_press()):
                    return press
                # An open vote whose second tap was refused, as while the database is away, still asks for it.
                for player in self.players:
                    if cancel := player.document.first("cancel"):
                        await player.press(cancel, screen.moment(player))
                        await player.catch_up()
                await asyncio.sleep(0.01)

    def _any_press(self) -> tuple[int, str, Element] | None:
        for button in BUTTONS:
            if seats := [seat for seat, player in enumerate(self.players) if player.document.first(button)]:
                seat = self.chance.choice(seats)
                element = self.chance.choice(self.players[seat].document.all(button))
                return seat, button, element
        return None

    async def _all_see_everyone(self) -> None:
        count = len(self.players)
        await asyncio.gather(*(each.sees(lambda player: len(screen.names(player)) == count) for each in self.players))


async def _confirm_if_asked(player: Browser, action: Action) -> None:
    """An open vote takes a second tap, and that tap is the action."""
    with suppress(Disconnected, TimeoutError):
        async with asyncio.timeout(PATIENCE):
            await player.sees(lambda _: player.document.first("confirm") or action.shows_on(player))
    if confirm := player.document.first("confirm"):
        action.sent_at, action.unconfirmed = time.perf_counter(), False
        await player.press(confirm, action.moment)


async def _give_name(browser: Browser, name: str) -> None:
    await browser.press(browser.document.all("enter")[0], name)
