"""All the tables of this server. One is in memory only while it is in use."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterator, Set
from contextlib import asynccontextmanager

from shelter.address import TUNNEL
from shelter.rate_limit import Limiter
from shelter.state import limits
from shelter.state.codes import new_code, read_code
from shelter.state.errors import Denied, Why
from shelter.state.log_entries import Entry
from shelter.state.model import Member, PersonId, TableState
from shelter.state.news import Announcement, Announcer
from shelter.state.people import Person
from shelter.state.saves import Saves
from shelter.state.scheduled_actions import stopped_at
from shelter.state.store import Store
from shelter.state.table import Table
from shelter.state.timing import RealTime, Time, Timer

DAY = 86_400
IDLE_AFTER = 120.0
SWEEP_EVERY = 30.0


def _silence(*_: object) -> Announcement:
    return Announcement()


class Tables:
    def __init__(
        self, store: Store, time: Time, *, announcer: Announcer = _silence, capacity: int = limits.TABLES
    ) -> None:
        self._saves = Saves(store)
        self._time = time
        self._announcer = announcer
        self._capacity = capacity
        self._live: dict[str, Table] = {}
        self._loading = asyncio.Lock()
        self._sweeper: Timer | None = None
        self._wrong_codes, self._new_tables = Limiter(limits.WRONG_CODES), Limiter(limits.NEW_TABLES)
        if isinstance(time, RealTime):
            time.on_jump(self._resume_from)

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._live.values()))

    async def create(self, host: Person, address: str) -> Table:
        now = self._time.now()
        async with self._loading:
            if sum(bool(table.presence.online) or self._is_fresh(table) for table in self) >= self._capacity:
                raise Denied(Why.SERVER_FULL)
            if await self._saves.created_by(host.id, now - DAY) >= limits.TABLES_PER_PERSON:
                raise Denied(Why.TOO_MANY_TABLES, most=limits.TABLES_PER_PERSON)
            if not self._new_tables.take(address, now):
                raise Denied(Why.TOO_FAST)
            state = TableState(secrets.token_hex(8), new_code(), host.id, members=(Member(host.name, 0, host.id),))
            state = await self._saves.with_last_settings(state)
            await self._saves.create(state, now)
            return self._keep(self._table(state, []))

    async def find(self, typed_code: str, person: str | None, address: str) -> Table:
        """The table with this code. A code that has been renewed works only for the table's own people."""
        code = read_code(typed_code)
        table_id = await self._saves.table_with(code)
        table = await self.load(table_id) if table_id else None
        # A stranger who guesses from the same address must not lock a table's own people out.
        if table and person in table.state.people:
            return table
        # Nor a friend with the right code, where the whole internet is one address.
        if table and table.state.code == code and address == TUNNEL:
            return table
        if not self._wrong_codes.has_room(address, self._time.now()):
            raise Denied(Why.TOO_MANY_GUESSES)
        if table and table.state.code == code:
            return table
        self._wrong_codes.take(address, self._time.now())
        raise Denied(Why.UNKNOWN_TABLE)

    async def load(self, table_id: str) -> Table:
        if table_id not in self._live:
            async with self._loading:
                if table_id not in self._live:
                    self._keep(await self._restore(table_id))
        table = self._live[table_id]
        table.last_used_at = self._time.now()
        return table

    async def forget(self, table_id: str, person: PersonId) -> None:
        """Erase a person from one table. If it is not in memory, it does not stay there."""
        async with self._loading:
            if table := self._live.get(table_id):
                await table.forget(person)
                return
            table = await self._restore(table_id)
            try:
                await table.forget(person)
            finally:
                table.stop()

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[Set[str]]:
        """The ids of the tables in memory. No other is loaded until the block ends."""
        async with self._loading:
            yield set(self._live)

    async def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()
        for table in self:
            table.stop()
        for table in self:
            await table.settled()

    async def _restore(self, table_id: str) -> Table:
        saved = await self._saves.load(table_id)
        # Nobody knows when the server fell, so the clock is held from the last thing that it stored.
        return self._table(stopped_at(saved.state, saved.saved_at), saved.log)

    def _table(self, state: TableState, log: list[Entry]) -> Table:
        return Table(state, log, self._saves, self._time, self._announcer)

    def _keep(self, table: Table) -> Table:
        self._live[table.state.id] = table
        if self._sweeper is None:
            self._sweeper = self._time.call_at(self._time.now() + SWEEP_EVERY, self._sweep)
        return table

    def _resume_from(self, moment: float) -> None:
        for table in self:
            table.resume_from(moment)

    def _is_fresh(self, table: Table) -> bool:
        return self._time.now() - table.last_used_at < IDLE_AFTER

    def _sweep(self) -> None:
        for table in self:
            if table.is_idle and not self._is_fresh(table):
                table.stop()
                del self._live[table.state.id]
        self._sweeper = self._time.call_at(self._time.now() + SWEEP_EVERY, self._sweep) if self._live else None
