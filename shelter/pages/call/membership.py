"""Tells the relay who is at each table and who is heard. A room lasts while any page shows its table."""

from collections.abc import Set
from typing import Protocol

from shelter.media.client import Relay
from shelter.media.plan import RoomPlan
from shelter.state.hearing import people_heard
from shelter.state.model import PersonId
from shelter.state.news import News
from shelter.state.table import Table
from shelter.state.view import TableView


class Page(Protocol):
    person: PersonId | None
    """None for a shared screen."""
    caller: str
    connected: bool
    has_connected: bool

    def hear(self, news: News) -> None: ...

    def discard(self) -> None: ...


class Room:
    def __init__(self, table: Table, relay: Relay) -> None:
        self.table = table
        self.plan: RoomPlan | None = None
        self.pages: list[Page] = []
        self._relay = relay

    def follow(self, news: News | None = None) -> None:
        if news and news.turnout:
            return
        plan = call_plan(self.table.view(None), {page.caller for page in self.pages if page.person is None})
        if plan != self.plan:
            self.plan = plan
            self._relay.plan(self.table.id, plan)

    def tell_of_screen(self, page: Page) -> None:
        """A lobby around a television shows whether its shared screen is open, which no view says."""
        if page.person is None and self.table.view(None).call.television:
            for other in [each for each in self.pages if each.person]:
                other.hear(News())


class Rooms:
    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._rooms: dict[Table, Room] = {}

    def enter(self, table: Table, page: Page) -> Room:
        """The room listens before any page does, so a page always reads the plan that goes with its news."""
        if table not in self._rooms:
            self._rooms[table] = Room(table, self._relay)
            table.listen(self._rooms[table].follow)
        room = self._rooms[table]
        room.pages.append(page)
        room.follow()
        table.listen(page.hear)
        room.tell_of_screen(page)
        return room

    def leave(self, room: Room, page: Page) -> None:
        room.table.stop_listening(page.hear)
        room.pages.remove(page)
        if room.pages:
            room.follow()
            room.tell_of_screen(page)
            return
        room.table.stop_listening(room.follow)
        del self._rooms[room.table]
        self._relay.plan(room.table.id, None)

    def pages_of(self, table: Table, person: PersonId | None) -> list[Page]:
        return [page for page in self._rooms[table].pages if page.person == person] if table in self._rooms else []


def call_plan(view: TableView, screens: Set[str]) -> RoomPlan | None:
    if not view.call.on:
        return None
    slots = {each.slot: each.person for each in view.callers if each.person and each.slot is not None}
    speaker = view.game.speaker if view.game else None
    heard = people_heard(view)
    return RoomPlan(
        slots=slots,
        watchers=frozenset({*screens, *(each.person for each in view.spectators if each.person and each.slot is None)}),
        speaker=None if speaker is None else view.members[speaker].slot,
        heard=frozenset(slot for slot, person in slots.items() if person in heard),
        screens=frozenset(screens),
    )
