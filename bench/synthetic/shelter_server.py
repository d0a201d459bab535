"""Shelter's relay, started and told what to do exactly as the game does it."""

import asyncio
import math
from typing import Self

import psutil

from shelter.media import messages
from shelter.media.client import Line, Relay
from shelter.media.config import RelayConfig
from shelter.media.plan import RoomPlan
from synthetic.link import Link
from synthetic.player import Player
from synthetic.table import Table


class ShelterServer:
    def __init__(self, address: str, relays: int = 1) -> None:
        self._address = address
        # A benchmark of capacity must be able to pass the load at which tables are turned away.
        self.relay = Relay(RelayConfig(address, 0, (address,), relays=relays, most_load=math.inf))
        self._lines: dict[Player, Line] = {}

    async def __aenter__(self) -> Self:
        await self.relay.start()
        self.process = psutil.Process(self.relay.pid)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.relay.stop()

    async def seat(self, table: Table) -> None:
        self.follow(table)
        for player in table.players:
            await self.join(table, player)

    def follow(self, table: Table) -> None:
        """Tell the relay who has the floor, and what each screen shows."""
        slots = {player.slot: str(player.slot) for player in table.players}
        self.relay.plan(table.name, RoomPlan(slots, frozenset(), table.speaker, frozenset(slots)))
        for player in table.players:
            if line := self._lines.get(player):
                line.want(player.wants, player.draws_small)

    async def join(self, table: Table, player: Player) -> None:
        offers: asyncio.Queue[messages.Offer] = asyncio.Queue()

        def hear(notice: messages.Notice) -> None:
            if isinstance(notice, messages.Offer):
                offers.put_nowait(notice)

        line = self._lines[player] = self.relay.line(table.name, str(player.slot), hear)
        line.want(player.wants, player.draws_small)
        line.dial()
        offer, link = await offers.get(), Link(self._address)
        line.answer(offer.peer, link.answer(offer.sdp))
        await link.connect(offer.sdp)
        player.start(link, link)

    async def leave(self, player: Player) -> None:
        await player.stop()
        self._lines.pop(player).hang_up()
