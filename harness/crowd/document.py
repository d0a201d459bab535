"""A page's elements as NiceGUI sends them, and as a table's components draw them, found by `data-testid`."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

# The kit's lists and forms put these on their inner elements as `data-testid`.
TEST_IDS = ("data-testid", "text-id", "button-id")
TEXTS = {
    "headline": ("header", "title"),
    "standing": ("header", "standing"),
    "prompt": ("step", "prompt"),
    "prompt-hint": ("step", "hint"),
}
TESTID = 2


class Listener(Struct):
    listener_id: int


class Element(Struct):
    id: int = 0
    tag: str = ""
    text: str = ""
    props: dict[str, Any] = {}
    children: tuple[int, ...] = ()
    events: tuple[Listener, ...] = ()
    number: int | None = None
    """Of a button in the action bar, whose `id` and `events` are the bar's."""


class Document:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        """What a table's components are fed."""
        self._elements: dict[int, Element] = {}
        self._tagged: dict[str, dict[int, None]] = {}
        self._bar = Element()

    def update(self, changes: dict[str, Element | None]) -> None:
        for key, element in changes.items():
            number = int(key)
            if element is None:
                if (gone := self._elements.pop(number, None)) and (testid := testid_of(gone)):
                    self._tagged[testid].pop(number)
                    if testid == "table":
                        self.values = {}
                continue
            if number not in self._elements:
                if testid := testid_of(element):
                    self._tagged.setdefault(testid, {})[number] = None
                if testid == "table":
                    self.feed(json.loads(element.props["first"]))
            element.id = number
            self._elements[number] = element
            if element.tag == "nicegui-bar":
                self._bar = element

    def feed(self, changes: list[dict[str, Any]]) -> None:
        for each in changes:
            self.values.update(each)

    def __iter__(self) -> Iterator[Element]:
        yield from self._elements.values()
        for testid in (*TEXTS, *{button[TESTID] for button in self._buttons()}):
            yield from self._drawn(testid)

    def all(self, testid: str) -> list[Element]:
        return [*(self._elements[number] for number in self._tagged.get(testid, ())), *self._drawn(testid)]

    def first(self, testid: str) -> Element | None:
        return next(iter(self.all(testid)), None)

    def within(self, element: Element) -> Iterator[Element]:
        for number in element.children:
            yield self._elements[number]
            yield from self.within(self._elements[number])

    def _buttons(self) -> list[Any]:
        return [*self.values.get("options", ()), *self.values.get("buttons", ())]

    def _drawn(self, testid: str) -> Iterator[Element]:
        if testid in TEXTS and self.values:
            name, part = TEXTS[testid]
            shown = self.values.get(name, {})
            counts = part == "hint" and shown.get("shows_progress")
            yield Element(text=(self.values["progress"] if counts else shown.get(part)) or "")
        for number, label, its_testid, icon, detail, *_ in self._buttons():
            if its_testid == testid:
                props = {"label": label, "data-testid": testid, "data-icon": icon, "detail": detail}
                yield Element(self._bar.id, props=props, events=self._bar.events, number=number)


def testid_of(element: Element) -> str | None:
    return next((element.props[name] for name in TEST_IDS if element.props.get(name)), None)
