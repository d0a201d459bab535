"""The tables that this server owns. One is in memory only while it is in use."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Coroutine, Iterator, Set
from contextlib import asynccontextmanager, suppress
from functools import partial

from shelter.address import TUNNEL
from shelter.state import limits
from shelter.state.codes import new_code, read_code
from shelter.state.errors import Denied, Why
from shelter.state.leases import Elsewhere, Lease
from shelter.state.log_entries import Entry
from shelter.state.model import Member, PersonId, TableState
from shelter.state.news import Announcement, Announcer
from shelter.state.nodes import RENEW_EVERY, Nodes
from shelter.state.people import Person
from shelter.state.saves import Saves
from shelter.state.scheduled_actions import stopped_at
from shelter.state.store import Store
from shelter.state.table import Table
from shelter.state.table_upkeep import ClubDeleted, PackChanged
from shelter.state.timing import RealTime, Time, Timer
from shelter.state.view import TableView, table_view
from shelter.state.watch_links import new_watch_key, table_id_in

IDLE_AFTER = 120.0
SWEEP_EVERY = 30.0
CLUB_DELETED, PACK_CHANGED = "club deleted", "pack changed"


def _silence(*_: object) -> Announcement:
    return Announcement()


class Tables:
    def __init__(
        self,
        store: Store,
        time: Time,
        *,
        announcer: Announcer = _silence,
        capacity: int = limits.TABLES,
        nodes: Nodes | None = None,
    ) -> None:
        self._saves = Saves(store, nodes.id if nodes else None)
        self._nodes = nodes
        self._time = time
        self._announcer = announcer
        self._capacity = capacity
        self._live: dict[str, Table] = {}
        self._loading = asyncio.Lock()
        self._sweeper: Timer | None = None
        self._upkeep: set[asyncio.Task[None]] = set()
        self._handed_over = False
        self.lost = 0
        """How many have had to be let go, their leases broken."""
        self._wrong_codes = store.messages.limiter("wrong codes", limits.WRONG_CODES, time.now)
        self._new_tables = store.messages.limiter("new tables", limits.NEW_TABLES, time.now)
        self._messages = store.messages
        self._messages.on(CLUB_DELETED, lambda club: self._start(self._amend_all(ClubDeleted(club))))
        self._messages.on(PACK_CHANGED, lambda key, name: self._start(self._amend_all(PackChanged(key, name))))
        if nodes:
            nodes.count_tables = self._count_in_use
            nodes.every(RENEW_EVERY, self.check_leases)
        if isinstance(time, RealTime):
            time.on_jump(self._resume_from)

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._live.values()))

    async def create(self, host: Person, address: str) -> Table:
        now = self._time.now()
        async with self._loading:
            # The proxy, not the host, chose this node, so it is the whole cluster that is full or not.
            room_elsewhere = sum(each.capacity - each.tables for each in self._nodes.others) if self._nodes else 0
            if self._count_in_use() >= self._capacity + room_elsewhere:
                raise Denied(Why.SERVER_FULL)
            if not self._new_tables.has_room(address, now):
                raise Denied(Why.TOO_FAST)
            members = (Member(host.name, 0, host.id),)
            state = TableState(secrets.token_hex(8), new_code(), host.id, members, watch_key=new_watch_key())
            state = await self._saves.with_last_settings(state)
            lease = await self._saves.create(state, now)
            self._new_tables.take(address, now)
            return self._keep(self._table(state, [], lease))

    async def find(self, typed_code: str, person: str | None, address: str) -> Table:
        """The table with this code. A code that has been renewed works only for the table's own people."""
        code = read_code(typed_code)
        table_id = next((each.id for each in self if each.state.code == code), "") or await self._saves.table_with(code)
        try:
            table = await self.load(table_id) if table_id else None
        except Elsewhere:
            # Being sent to the owner would tell a guesser that the code is right.
            self._check_code(await self._saves.peek(str(table_id)), code, person, address)
            raise
        self._check_code(table.state if table else None, code, person, address)
        assert table
        return table

    async def find_watched(self, link: str) -> Table:
        """The table whose audience has this link now."""
        try:
            table = await self.load(table_id_in(link))
        except Denied as denied:
            raise Denied(Why.WATCH_LINK_ENDED) if denied.why is Why.UNKNOWN_TABLE else denied from None
        if not secrets.compare_digest(table.audience.link, link):
            raise Denied(Why.WATCH_LINK_ENDED)
        return table

    async def load(self, table_id: str) -> Table:
        """In a cluster this takes the table, or raises `Elsewhere` if another node has it."""
        if table_id not in self._live:
            async with self._loading:
                if table_id not in self._live:
                    self._keep(await self._restore(table_id))
        table = self._live[table_id]
        table.last_used_at = self._time.now()
        return table

    async def view(self, table_id: str, person: PersonId | None) -> TableView:
        """As it was last saved. It is not brought into memory, and another node may own it."""
        return table_view(await self._saves.peek(table_id), person, frozenset())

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
                await self._saves.release(table_id, table.lease)

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[Set[str]]:
        """The ids of the tables in memory. No other is loaded until the block ends."""
        async with self._loading:
            yield set(self._live)

    async def check_leases(self) -> None:
        """A quiet table would not learn from a save that it has been taken."""
        held = dict(self._live)
        for table_id in await self._saves.broken({table_id: table.lease for table_id, table in held.items()}):
            held[table_id].move_away()

    async def club_deleted(self, club: str) -> None:
        self._messages.send(CLUB_DELETED, club)
        await self._amend_all(ClubDeleted(club))

    async def pack_changed(self, key: str, name: str = "") -> None:
        """With no name, it has been deleted. A table that misses this says so when it is to be dealt."""
        self._messages.send(PACK_CHANGED, key, name)
        await self._amend_all(PackChanged(key, name))

    async def hand_over(self) -> None:
        """Let every table go, and load no more. Whichever node its pages reach next takes it."""
        self._handed_over = True
        async with self._loading:
            tables = list(self)
            for table in tables:
                table.move_away()
        await asyncio.gather(*map(self._save_clock, tables))

    async def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()
        for table in self:
            table.stop()
        for table in self:
            await table.settled()
        await asyncio.gather(*self._upkeep)

    async def _save_clock(self, table: Table) -> None:
        """The next owner holds the clock from the last save, which may be minutes old in a discussion."""
        await table.settled()
        if (game := table.view(None).game) and not (game.ending or game.clock.holds):
            with suppress(Denied):
                await self._saves.save(table.lease, table.state, table.state, [], self._time.now())

    async def _amend_all(self, change: ClubDeleted | PackChanged) -> None:
        for table in self:
            if change.concerns(table.state):
                with suppress(Denied):
                    await table.amend(change)

    async def _check_clubs(self, clubs: Set[str]) -> None:
        """One may also go with its owner's data, or while its table is not in memory."""
        with suppress(Denied):
            for club in await self._saves.deleted_clubs(clubs):
                await self._amend_all(ClubDeleted(club))

    def _check_code(self, state: TableState | None, code: str, person: str | None, address: str) -> None:
        # A stranger who guesses from the same address must not lock a table's own people out.
        if state and person in state.people:
            return
        # Nor a friend with the right code, where the whole internet is one address.
        if state and state.code == code and address == TUNNEL:
            return
        if not self._wrong_codes.has_room(address, self._time.now()):
            raise Denied(Why.TOO_MANY_GUESSES)
        if not (state and state.code == code):
            self._wrong_codes.take(address, self._time.now())
            raise Denied(Why.UNKNOWN_TABLE)

    async def _restore(self, table_id: str) -> Table:
        if self._handed_over:
            raise Denied(Why.TABLE_MOVED)
        saved = await self._saves.load(table_id)
        # Nobody knows when the server fell, so the clock is held from the last thing that it stored.
        return self._table(stopped_at(saved.state, saved.saved_at), saved.log, saved.lease)

    def _table(self, state: TableState, log: list[Entry], lease: Lease) -> Table:
        return Table(state, log, self._saves, self._time, self._announcer, lease)

    def _keep(self, table: Table) -> Table:
        self._live[table.id] = table
        table.on_move(partial(self._drop, table.id, table.lease))
        if self._sweeper is None:
            self._sweeper = self._time.call_at(self._time.now() + SWEEP_EVERY, self._sweep)
        return table

    def _drop(self, table_id: str, lease: Lease) -> None:
        # It may have been swept, and even loaded again, while its lease was being checked.
        if (table := self._live.get(table_id)) and table.lease is lease:
            del self._live[table_id]
            self.lost += not self._handed_over

    def _count_in_use(self) -> int:
        return sum(bool(table.presence.online) or self._is_fresh(table) for table in self)

    def _resume_from(self, moment: float) -> None:
        for table in self:
            table.resume_from(moment)

    def _is_fresh(self, table: Table) -> bool:
        return self._time.now() - table.last_used_at < IDLE_AFTER

    def _sweep(self) -> None:
        for table in self:
            if table.is_idle and not self._is_fresh(table):
                table.stop()
                del self._live[table.id]
                self._start(self._saves.release(table.id, table.lease))
        if clubs := {table.state.club for table in self if table.state.club}:
            self._start(self._check_clubs(clubs))
        self._sweeper = self._time.call_at(self._time.now() + SWEEP_EVERY, self._sweep) if self._live else None

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._upkeep.add(task := asyncio.create_task(work))
        task.add_done_callback(self._upkeep.discard)
