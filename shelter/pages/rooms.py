"""Tells the relay who is at each table and who is heard. A room lasts while any page shows its table."""

from collections.abc import Set
from typing import Protocol

from shelter.media.client import Relay
from shelter.media.plan import RoomPlan
from shelter.state.model import PersonId
from shelter.state.table import News, Table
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

    def follow(self, _news: News | None = None) -> None:
        plan = call_plan(self.table.view(None), {page.caller for page in self.pages if page.person is None})
        if plan != self.plan:
            self.plan = plan
            self._relay.plan(self.table.state.id, plan)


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
        return room

    def leave(self, room: Room, page: Page) -> None:
        room.table.stop_listening(page.hear)
        room.pages.remove(page)
        if room.pages:
            room.follow()
            return
        room.table.stop_listening(room.follow)
        del self._rooms[room.table]
        self._relay.plan(room.table.state.id, None)

    def pages_of(self, table: Table, person: PersonId | None) -> list[Page]:
        return [page for page in self._rooms[table].pages if page.person == person] if table in self._rooms else []


def call_plan(view: TableView, screens: Set[str]) -> RoomPlan | None:
    if not view.call.on:
        return None
    slots = {each.slot: each.person for each in view.members if each.person and each.slot is not None}
    speaker = view.game.speaker if view.game else None
    heard = _heard(view)
    return RoomPlan(
        slots=slots,
        watchers=frozenset({*screens, *(each.person for each in view.spectators if each.person)}),
        speaker=None if speaker is None else view.members[speaker].slot,
        heard=frozenset(slot for slot, person in slots.items() if person in heard),
        screens=frozenset(screens),
    )


def is_silent(view: TableView, person: PersonId | None) -> bool:
    """Of the devices in one room, only one plays and captures sound."""
    return person in view.one_room and person != room_device(view)


def heard_through_another(view: TableView) -> list[int]:
    """The slots of those whose voices the room's device picks up."""
    if room_device(view) not in _heard(view):
        return []
    return [each.slot for each in view.members if each.slot is not None and is_silent(view, each.person)]


def _heard(view: TableView) -> set[PersonId | None]:
    heard = {each.person for seat, each in enumerate(view.members) if not each.muted and _may_talk(view, seat)}
    if heard.isdisjoint(view.one_room):
        return heard
    return heard.difference(view.one_room) | {room_device(view)}


def _may_talk(view: TableView, seat: int) -> bool:
    game = view.game
    if game is None or game.ending or seat == game.speaker:
        return True
    if view.call.speaker_alone and game.speaker is not None and not game.clock.holds:
        return False
    return game.seats[seat].alive or not view.call.silence_eliminated


def room_device(view: TableView) -> PersonId | None:
    """A player's if there is one, since a spectator's has no microphone."""
    players = {each.person for each in view.members if each.online and not each.muted}
    online = players | {each.person for each in view.spectators if each.online}
    return next((person for group in (players, online) for person in view.one_room if person in group), None)
