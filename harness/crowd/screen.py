"""What a player reads off the table's page."""

import re
from typing import Any

from harness.crowd.browser import Browser
from shelter.i18n.translator import translator

TEXT, ICON, KIND = 0, 1, 3
"""Places in an item of one of the kit's lists."""


def phase(browser: Browser) -> str:
    return _of_table(browser, "phase")


def moment(browser: Browser) -> str:
    return _of_table(browser, "moment")


def rounds(browser: Browser) -> tuple[int, int] | None:
    """This round's number and the last one's."""
    standing = browser.document.first("standing")
    if standing is None or phase(browser) in ("lobby", "intro", "epilogue"):
        return None
    number, last, *_ = map(int, re.findall(r"\d+", standing.text))
    return number, last


def names(browser: Browser) -> list[str]:
    """By seat."""
    return [tile["name"] for tile in _tiles(browser)]


def badges(browser: Browser, seat: int) -> set[str]:
    values = browser.document.values
    tile = values[f"tile.{values['slots'][seat]}"]
    kinds = {item[KIND] for item in (*tile["badges"], *tile["effects"])}
    if (acted := values.get("acted")) and seat in acted["seats"]:
        kinds = kinds - {"keeps-vote"} | {acted["badge"][KIND]}
    return kinds - {"offline"} | {"you"} if seat == values.get("seat") else kinds


def has_acted(browser: Browser, seat: int) -> bool:
    return not badges(browser, seat).isdisjoint(("ready", "voted"))


def is_vote_open(browser: Browser) -> bool:
    hint = translator(browser.language)("step-open-vote-hint")
    return bool(browser.document.values["step"]["hint"] == hint)


def open_traits(browser: Browser, seat: int) -> list[str]:
    return [item[ICON] for item in browser.document.values.get(f"traits.{seat}") or ()]


def my_traits(browser: Browser) -> list[str]:
    return [item[TEXT] for item in browser.document.values.get("card", {}).get("traits", ())]


def _tiles(browser: Browser) -> list[Any]:
    values = browser.document.values
    return [values[f"tile.{slot}"] for slot in values.get("slots", ())]


def _of_table(browser: Browser, name: str) -> str:
    return str(browser.document.values.get("root", {}).get(name, ""))
