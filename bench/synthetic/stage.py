"""A server with tables in full swing, and one measurement of it."""

import asyncio
import os
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Protocol

import psutil

from synthetic.player import Tally
from synthetic.table import SEATS, Table

WARM_UP = 2.5
# A packet that takes longer than this counts as lost.
LAST_CALL = 0.3
CORES = sorted(os.sched_getaffinity(0))


class Server(Protocol):
    @property
    def process(self) -> psutil.Process: ...

    async def seat(self, table: Table) -> None: ...


@dataclass(frozen=True)
class Sample:
    cpu: float
    """The server's share of a core, in all its threads, the kernel's work for it included."""
    players_cpu: float
    packets_a_second: float
    delivered: float
    p50_ms: float
    p99_ms: float
    memory_mb: float
    upload_mbps: float


class Stage:
    def __init__(self, server: Server, videos_each: int, seed: int, seats: int = SEATS) -> None:
        self.tables: list[Table] = []
        self._server = server
        self._videos_each = videos_each
        self._seats = seats
        self._chance = random.Random(seed)
        self._tally = Tally()

    async def add_table(self) -> None:
        self.tables.append(
            Table(f"table-{len(self.tables)}", self._videos_each, self._tally, self._chance, self._seats)
        )
        await self._server.seat(self.tables[-1])
        await asyncio.sleep(WARM_UP)

    async def measure(self, seconds: float) -> Sample:
        tally = self._tally
        tally.start, tally.end, tally.expected, tally.delays = time.time(), float("inf"), 0, []
        before = self._meters()
        await asyncio.sleep(seconds)
        tally.end = time.time()
        elapsed = tally.end - tally.start
        cpu, players_cpu, sent = ((end - start) / elapsed for start, end in zip(before, self._meters(), strict=True))
        await asyncio.sleep(LAST_CALL)
        delays = sorted(tally.delays)
        if not delays:
            raise ConnectionError("the server delivered nothing")
        return Sample(
            cpu=cpu,
            players_cpu=players_cpu,
            packets_a_second=len(delays) / elapsed,
            delivered=len(delays) / tally.expected,
            p50_ms=1000 * delays[len(delays) // 2],
            p99_ms=1000 * delays[len(delays) * 99 // 100],
            memory_mb=self._server.process.memory_info().rss / 1e6,
            upload_mbps=sent * 8 / 1e6,
        )

    def _meters(self) -> tuple[float, float, float]:
        times = self._server.process.cpu_times()
        links = (link for table in self.tables for player in table.players for link in player.links)
        return times.user + times.system, time.process_time(), sum(link.bytes_received for link in links)


@asynccontextmanager
async def playing(server: Server, videos_each: int, seed: int, seats: int = SEATS) -> AsyncIterator[Stage]:
    # A core for the server and another for the players, so that neither waits for the other. Threads inherit it.
    for thread in server.process.threads():
        os.sched_setaffinity(thread.id, CORES[-1:])
    os.sched_setaffinity(0, CORES[:1])
    stage = Stage(server, videos_each, seed, seats)
    try:
        await stage.add_table()
        yield stage
    finally:
        for table in stage.tables:
            for player in table.players:
                await player.stop()
