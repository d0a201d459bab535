"""Who gets a place in an audience, and which audiences there are."""

from collections.abc import Iterator
from contextlib import contextmanager

from shelter.address import TUNNEL, limited_address
from shelter.pages.audience.fanout import Fanout
from shelter.pages.audience.watcher import Watcher
from shelter.serving.connections import make_room_for
from shelter.serving.guards.connection_counter import ConnectionCounter
from shelter.serving.guards.refusal_counter import note_refusal
from shelter.serving.sharing.control import Sharing
from shelter.state import limits
from shelter.state.errors import Denied, Why
from shelter.state.table import Table


def counted_address(address: str) -> str | None:
    """None for one that many share.

    A watch link is public, so unlike an invitation it must not earn a device in the tunnel an address of its own:
    anyone could then mint addresses, and walk round every limit that counts by them.
    """
    return None if address == TUNNEL else limited_address(address)


class Admission:
    def __init__(self, sharing: Sharing) -> None:
        self._sharing = sharing
        # Where the system allows few open files, half of them stay with the players.
        in_all = make_room_for(2 * limits.WATCHERS_IN_ALL) // 2
        self._count = ConnectionCounter(limits.WATCHERS_PER_ADDRESS, in_all)
        self._fanouts: dict[str, Fanout] = {}

    @contextmanager
    def place(self, table: Table, watcher: Watcher) -> Iterator[Fanout]:
        link, address = table.audience.link, counted_address(watcher.visitor.address)
        fanout = self._fanouts.get(link)
        if fanout and fanout.table is not table:
            fanout = None
        self._check_room(fanout, address, screen=watcher.screen)
        fanout = self._fanouts[link] = fanout or Fanout(table, self._sharing)
        self._count.enter(watcher, address)
        try:
            with fanout.joined(watcher.news, screen=watcher.screen):
                yield fanout
        finally:
            self._count.leave(watcher)
            if fanout.is_empty:
                fanout.close()
                if self._fanouts.get(link) is fanout:
                    del self._fanouts[link]

    def _check_room(self, fanout: Fanout | None, address: str | None, *, screen: bool) -> None:
        if fanout and fanout.size >= limits.WATCHERS and not (screen and fanout.screens < limits.SCREENS):
            note_refusal("watchers of a table")
            raise Denied(Why.WATCHERS_FULL, most=limits.WATCHERS)
        if self._count.is_full_for(address):
            note_refusal("watchers from one address")
            raise Denied(Why.WATCHERS_FULL_FOR_ADDRESS, most=limits.WATCHERS_PER_ADDRESS)
        if self._count.is_full:
            note_refusal("watchers in all")
            raise Denied(Why.WATCHERS_FULL_IN_ALL)
