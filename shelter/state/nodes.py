"""This node's place in a cluster: its row, which it renews every second, and what it last read of the others."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from sqlalchemy import String, column, table
from sqlmodel import Session, col, delete, insert, select, update

from shelter.state.errors import Denied
from shelter.state.faults import log_fault
from shelter.state.leases import DATABASE_NOW
from shelter.state.migrating import latest_revision
from shelter.state.saves import RELEASE
from shelter.state.schema import NodeRow
from shelter.state.store import StoreError
from shelter.state.transactions import in_session

if TYPE_CHECKING:
    from shelter.state.postgres import PostgresStore

logger = logging.getLogger(__name__)

LEASE_SECONDS = 6.0
RENEW_EVERY = 1.0
CATCH_UP_EVERY = 10.0
"""How often a node reads what a lost message from another would have told it."""
FORGET_AFTER = 3_600.0
LIVING = select(NodeRow).where(col(NodeRow.expires_at) > DATABASE_NOW).order_by(col(NodeRow.name))
_SCHEMA = select(column("version_num", String)).select_from(table("alembic_version"))

Job = Callable[[], Awaitable[object]]


class Nodes:
    def __init__(
        self, store: "PostgresStore", name: str, capacity: int, address: str = "", ports: tuple[int, int] = (0, 0)
    ) -> None:
        # A restarted process has its predecessor's name, but none of its tables.
        self.id, self.name = secrets.token_hex(8), name
        self.address = address
        self.others: list[NodeRow] = []
        """Those that were alive at the last renewal."""
        self.count_tables: Callable[[], int] = int
        self.store = store
        self._row = {"id": self.id, "name": name, "release": RELEASE, "capacity": capacity, "address": address}
        self._row |= {"port": ports[0], "https_port": ports[1]}
        self._schema = latest_revision()
        self._renewed_at: float | None = None
        self._renewed = asyncio.Event()
        self._jobs: list[tuple[float, Job]] = [(RENEW_EVERY, self.renew)]
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def has_lease(self) -> bool:
        return self._renewed_at is not None and time.monotonic() - self._renewed_at < LEASE_SECONDS

    def every(self, seconds: float, job: Job) -> None:
        """For as long as this node is in the cluster. Call it before `join`."""
        self._jobs.append((seconds, job))

    async def join(self) -> None:
        await self.store.listen()
        try:
            # A predecessor that was killed looks alive until its lease runs out.
            deadline = time.monotonic() + LEASE_SECONDS + RENEW_EVERY
            while not await self.store.run(self._enter):
                if time.monotonic() > deadline:
                    raise StoreError(f"Another node is called {self.name}. Give this one its own name with --node.")
                await asyncio.sleep(RENEW_EVERY / 4)
            for _, job in self._jobs:
                await job()
        except Denied:
            raise StoreError("The database failed while this node was joining. The line above tells why.") from None
        self._tasks = [asyncio.create_task(_repeat(seconds, job)) for seconds, job in self._jobs]

    async def leave(self) -> None:
        """Every table that it owns is free at once. If the database is away, they are when the lease runs out."""
        if self._renewed_at is None:
            return
        while self._tasks:
            self._tasks.pop().cancel()
        self._renewed_at = None
        with suppress(Denied):
            gone = delete(NodeRow).where(col(NodeRow.id) == self.id)
            # On the renewals' own thread, so that one which is under way cannot bring the row back.
            await self.store.reserve.run(in_session, lambda session: session.exec(gone), guarded=True)

    async def renew(self) -> None:
        began, tables = time.monotonic(), self.count_tables()
        living, schema = await self.store.reserve.run(
            in_session, lambda session: self._renew(session, tables), guarded=True
        )
        self.others, self._renewed_at = [each for each in living if each.id != self.id], began
        self._renewed.set()
        self._renewed = asyncio.Event()
        if schema != self._schema:
            self._schema = schema
            logger.warning("A newer release has migrated the database. This node plays on; upgrade it soon.")

    async def outlives(self, node: NodeRow) -> bool:
        """Waits until that node has renewed its lease again, or lost it. True if it is lost."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LEASE_SECONDS + 2 * RENEW_EVERY):
                while True:
                    await self._renewed.wait()
                    seen = next((each for each in self.others if each.id == node.id), None)
                    if seen is None or seen.expires_at > node.expires_at:
                        return seen is None
        return False

    def _enter(self, session: Session) -> bool:
        if session.exec(LIVING.where(NodeRow.name == self.name)).first():
            return False
        self._renew(session, 0)
        return True

    def _renew(self, session: Session, tables: int) -> tuple[list[NodeRow], str]:
        news = {"tables": tables, "expires_at": DATABASE_NOW + LEASE_SECONDS}
        if not session.exec(update(NodeRow).where(col(NodeRow.id) == self.id).values(news)).rowcount:
            session.exec(insert(NodeRow).values(self._row | news))
        long_dead = select(NodeRow.id).where(col(NodeRow.expires_at) < DATABASE_NOW - FORGET_AFTER)
        session.exec(delete(NodeRow).where(col(NodeRow.id).in_(long_dead.with_for_update(skip_locked=True))))
        return list(session.exec(LIVING)), session.exec(_SCHEMA).one()


async def _repeat(seconds: float, job: Job) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await job()
        except Denied:
            pass
        except Exception as error:
            log_fault("A node's upkeep failed", error)
