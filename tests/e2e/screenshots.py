"""Plays a real game, with drawn faces for cameras, and photographs it."""

import argparse
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import TimeoutError, expect, sync_playwright

from harness.browser.friends import LAPTOP, NAMES, PHONE, PHONE_ON_ITS_SIDE, Evening, Friend, launch
from harness.browser.server import Server
from shelter.rules.options import MAX_PLAYERS, MIN_PLAYERS
from shelter.rules.phases import Speech, name_of

DOCS = Path(__file__).parents[2] / "docs" / "screenshots"
CAMERA = Path(__file__).with_name("drawn_camera.js").read_text(encoding="utf-8").rstrip(";\n")
CASTS = {
    "ru": NAMES,
    "en": ("Anna", "Ben", "Chloe", "Dan", "Eva", "Felix", "Grace", "Hugo"),
}
# Two cores carry no more, so bots take the other seats.
MOST_CAMERAS = 8
NOTES = {"ru": "Что-то скрывает", "en": "Hiding something"}
PICTURES_HAVE_COME = """() => [...document.querySelectorAll('[data-testid=seat]:not([data-state=out]) video')]
    .filter((video) => { const box = video.getBoundingClientRect(); return box.width && box.top < innerHeight / 2; })
    .every((video) => video.videoWidth)"""

IN_THE_DOCS = {
    "en": {
        ("lobby", "phone"): "phone-lobby",
        ("listening", "laptop"): "laptop",
        ("listening", "television"): "television",
        ("turn", "phone"): "phone-turn",
        ("compare", "phone"): "phone-compare",
        ("menu", "phone"): "phone-menu",
        ("vote", "phone"): "phone-vote",
    },
    "ru": {("listening", "laptop"): "laptop-ru"},
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every-screen", type=Path, metavar="FOLDER")
    parser.add_argument("--players", type=int, default=8, choices=range(MIN_PLAYERS, MAX_PLAYERS + 1), metavar="N")
    parser.add_argument("--language", choices=CASTS, default="ru")
    args = parser.parse_args()
    if args.every_screen:
        with Shoot.of(args.language, args.players) as shoot:
            for number, screen in enumerate(shoot.screens()):
                for device in ("phone", "sideways", "laptop", "television"):
                    shoot.take(device, args.every_screen / f"{device}-{number:02}-{screen}.png")
        return
    for language, pictures in IN_THE_DOCS.items():
        wanted = dict(pictures)
        with Shoot.of(language, args.players) as shoot:
            screens = shoot.screens()
            while wanted:
                screen = next(screens)
                for key in [key for key in wanted if key[0] == screen]:
                    shoot.take(key[1], DOCS / f"{wanted.pop(key)}.webp")


class Shoot:
    """The host's window changes its size for each picture."""

    def __init__(self, browser, server, language, players):
        self.language, friends = language, []
        for number, name in enumerate(CASTS[language][: min(players, MOST_CAMERAS)]):
            device = PHONE if number else LAPTOP | {"device_scale_factor": 1.5}
            friends.append(Friend(browser, name, device, camera=True, locale=language))
            friends[-1].context.add_init_script(f"({CAMERA})({number})")
        self.evening = Evening(server, friends, bots=players - len(friends), call=True)
        self.host = self.evening.host
        self.television = Friend(browser, None, LAPTOP, locale=language).open(f"{self.evening.url}/tv")

    @classmethod
    @contextmanager
    def of(cls, language, players):
        with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, launch(playwright) as browser:
            server = Server(Path(folder), "--public-url", "https://game.example.org")
            try:
                yield cls(browser, server, language, players)
            finally:
                server.kill()

    def screens(self):
        evening, host = self.evening, self.host
        yield "lobby"
        evening.start("mode-quick", seed="photo")
        yield "intro"
        evening.play_until("discussion")
        yield "discussion"
        evening.play_until(lambda game: game.phase == Speech(0, owes_trait=True))
        yield "turn"
        for phase in ("vote", "justification", "final-vote", "last-word"):
            evening.play_until(phase, against=_one_of_the_last_two)
            yield phase
        evening.play_until(lambda game: game.round.number == 3 and game.phase == Speech(1, owes_trait=False))
        yield "listening"
        host.panel("compare")["note"].first.fill(NOTES[self.language])
        for panel in ("compare", "card", "log", "about", "menu"):
            host.page.set_viewport_size(PHONE["viewport"])
            host.panel(panel)
            yield panel
        host.tap("close-menu")
        evening.play_until("epilogue")
        yield "epilogue"

    def take(self, device, path):
        friend = self.television if device == "television" else self.host
        size = {"phone": PHONE, "sideways": PHONE_ON_ITS_SIDE}.get(device, LAPTOP)["viewport"]
        friend.page.set_viewport_size(size)
        self.evening.caught_up(friend)
        expect(friend["offline"]).to_have_count(0)
        with suppress(TimeoutError):
            friend.page.wait_for_function(PICTURES_HAVE_COME, timeout=5000)
        friend.page.screenshot(path=path, animations="disabled", quality=85 if path.suffix == ".webp" else None)


def _one_of_the_last_two(game, voter):
    """The first ballot is split, so that there is a justification."""
    others = sorted(set(game.phase.candidates) - {voter})
    return others[-2 if voter % 3 == 1 and name_of(game.phase) == "vote" else -1]


if __name__ == "__main__":
    main()
