"""Many parties on one server, each acting once a second, at every stage of a game."""

import asyncio
import math
import time
from dataclasses import dataclass
from itertools import count
from typing import Self

from crowd.ledger import not_stored
from crowd.party import Party
from crowd.server import Server

ACTIONS_IN_A_GAME = 340
"""About, for twelve players in the classic mode."""
HURRYING_AT_ONCE = 4


@dataclass(frozen=True)
class Sample:
    tables: int
    actions: int
    actions_a_second: float
    p50_ms: float
    p99_ms: float
    worst_ms: float
    server_cpu: float
    players_cpu: float
    memory_mb: float


class Hall:
    def __init__(self, server: Server) -> None:
        self.parties: list[Party] = []
        self._server = server
        self._hurry = asyncio.Semaphore(HURRYING_AT_ONCE)
        self._playing: list[asyncio.Task[None]] = []
        self._closing = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._playing:
            task.cancel()
        await asyncio.gather(*self._playing, return_exceptions=True)
        await asyncio.gather(*(party.go_home() for party in self.parties))

    async def fill(self, tables: int) -> None:
        """Each new party hurries to a random point of its first game, and plays on from there."""
        newcomers = [Party(self._server.url, number) for number in range(len(self.parties), tables)]
        self.parties += newcomers
        await asyncio.gather(*map(self._admit, newcomers))

    async def measure(self, seconds: float) -> Sample:
        began, cpu, own_cpu = time.perf_counter(), self._server.cpu_seconds(), time.process_time()
        await asyncio.sleep(seconds)
        cpu, own_cpu = self._server.cpu_seconds() - cpu, time.process_time() - own_cpu
        actions = [action for party in self.parties for action in party.actions if action.sent_at >= began]
        # Those still under way are the slowest, and must not be left out.
        await asyncio.gather(*(party.at_rest() for party in self.parties))
        times = sorted(math.inf if action.seconds is None else action.seconds * 1000 for action in actions)
        return Sample(
            tables=len(self.parties),
            actions=len(times),
            actions_a_second=len(times) / seconds,
            p50_ms=times[math.ceil(len(times) * 0.5) - 1],
            p99_ms=times[math.ceil(len(times) * 0.99) - 1],
            worst_ms=times[-1],
            server_cpu=cpu / seconds,
            players_cpu=own_cpu / seconds,
            memory_mb=self._server.memory_mb(),
        )

    async def count_lost(self) -> int:
        """Stops the play. An action is lost if one of the twelve never had it, or the database does not."""
        self._closing = True
        await asyncio.gather(*self._playing)
        unseen = sum(action.seconds is None for party in self.parties for action in party.actions)
        return unseen + sum(len(not_stored(self._server.data_dir, party)) for party in self.parties)

    async def _admit(self, party: Party) -> None:
        async with self._hurry:
            await party.sit_down()
            for _ in range(party.chance.randrange(ACTIONS_IN_A_GAME)):
                await party.act()
        self._playing.append(asyncio.create_task(self._play(party)))

    async def _play(self, party: Party) -> None:
        """At a random point of each second, so that tables collide as often as chance has it."""
        began = time.perf_counter()
        for second in count():
            await asyncio.sleep(began + second + party.chance.random() - time.perf_counter())
            if self._closing:
                return
            await party.act()
