"""The SQLite database: opening it, migrating it, and running work on it off the event loop. See also postgres.py."""

import asyncio
import logging
import os
import sqlite3
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection, PoolProxiedConnection, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine, select

from shelter.rate_limit import Limiter, Rate
from shelter.state import migrating
from shelter.state.errors import Denied, Why
from shelter.state.node_messages import NodeMessages
from shelter.state.schema import PersonRow
from shelter.state.transactions import Begin, Handle, in_session, without_session

logger = logging.getLogger(__name__)

FILE_NAME = "shelter.db"
# On a full disk every table retries every few seconds, and the log may be on that same disk.
COMPLAINTS = Rate(burst=3, per_second=1 / 60)
CHECK_SECONDS = 3.0
LOCK_PATIENCE_MS = 500
"""For another program's write. Every table and page waits behind it, so after one refusal nothing waits at all."""
CAUSES = {
    sqlite3.SQLITE_BUSY: Why.DATABASE_LOCKED,
    sqlite3.SQLITE_CORRUPT: Why.DATABASE_DAMAGED,
    sqlite3.SQLITE_NOTADB: Why.DATABASE_DAMAGED,
}

T = TypeVar("T")


class StoreError(Exception):
    """The database cannot be opened. `str()` is a plain message, and quotes nothing that is stored."""


class Store:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / FILE_NAME
        self.messages = NodeMessages()
        # Parameters are hidden because a snapshot in a logged error would give away every card.
        self._engine = create_engine(URL.create("sqlite", database=str(self.path)), hide_parameters=True)
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", _begin)
        # SQLite has one writer, so one thread loses nothing and never waits on a lock.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._connection: Connection | None = None
        self._complaints = Limiter(COMPLAINTS)
        self._failure: Why | None = None
        """Why the last write failed, until one succeeds. Damage is never forgotten."""
        self._closed = False
        try:
            with self._engine.connect() as connection:
                _check_whole(connection.connection)
            self._migrate()
        except (DBAPIError, sqlite3.Error, OSError) as error:
            cure = (
                "Close the other program that has it open."
                if _cause(error) is Why.DATABASE_LOCKED
                else "Check the disk and its permissions, restore a backup, or move the file away to start afresh."
            )
            raise StoreError(
                f"The database {self.path} cannot be opened: {getattr(error, 'orig', error)}. {cure}"
            ) from None
        finally:
            # A migration's connection has its foreign keys off, so it must not be used again.
            self._engine.dispose()

    async def run(self, work: Callable[[Session], T], *, guarded: bool = False) -> T:
        """Do the work in one transaction, as if no other ran beside it. If the database fails, `Denied` says why.

        Nothing is then changed, though with `DATABASE_AWAY` that is not certain. PostgreSQL may have the work done
        again. `guarded` work locks or checks its own rows, so it needs no isolation, and can be repeated even after
        it has committed.
        """
        return await self._submit(in_session, work, guarded=guarded)

    async def execute(self, work: Callable[[Connection], T], *, guarded: bool = False) -> T:
        """As `run`, without a session, which would cost more than the statements of a move."""
        return await self._submit(without_session, work, guarded=guarded)

    async def check(self) -> bool:
        """Whether the database works. It only reads, unless something has failed: then a write must succeed too."""

        def probe(session: Session) -> bool:
            session.exec(select(PersonRow.id).limit(1)).first()
            if self._failure:
                session.add(row := PersonRow(id="", name="", seen_at=0))
                session.flush()
                session.delete(row)
            return self.path.exists()

        try:
            return await asyncio.wait_for(self.run(probe), CHECK_SECONDS) and self._failure is None
        except (Denied, TimeoutError):
            return False

    async def wipe_journal(self) -> None:
        """Leave no copy of deleted rows in the write-ahead log. While a backup is reading, that is left to SQLite."""

        def wipe() -> None:
            with suppress(sqlite3.Error), closing(sqlite3.connect(self.path, timeout=0)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await asyncio.get_running_loop().run_in_executor(self._thread, wipe)

    def close(self) -> None:
        self._closed = True
        self._thread.shutdown()
        if self._connection:
            self._connection.close()
        self._engine.dispose()

    async def _submit(self, begin: Begin[Handle], work: Callable[[Handle], T], *, guarded: bool) -> T:
        if self._closed:
            raise Denied(Why.NOT_SAVED)
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, begin, work)

    def _transact(self, begin: Begin[Handle], work: Callable[[Handle], T]) -> T:
        try:
            # Taking it from the pool each time, and giving it back, would be a good part of a save.
            self._connection = self._connection or self._engine.connect()
            if self._failure is not None:
                return self._retry(self._connection, begin, work)
            with begin(self._connection) as handle:
                return work(handle)
        except DBAPIError as error:
            if self._connection:
                # A commit that fails may leave its transaction open, which the pool then rolls back.
                self._connection.close()
                self._connection = None
            if self._failure is not Why.DATABASE_DAMAGED:
                self._failure = _cause(error)
            if self._complaints.take("", time.monotonic()):
                logger.error("The database refused a change: %s", error.orig)
            raise Denied(_cause(error)) from None

    def _retry(self, connection: Connection, begin: Begin[Handle], work: Callable[[Handle], T]) -> T:
        """Work after a failure: it does not wait for a lock, and if it writes anything the failure is over."""
        with begin(connection) as handle:
            driver = connection.connection.driver_connection
            assert driver
            driver.execute("PRAGMA busy_timeout = 0")
            changes, result = driver.total_changes, work(handle)
        if driver.total_changes > changes and self._failure is not Why.DATABASE_DAMAGED:
            self._failure = None
            driver.execute(f"PRAGMA busy_timeout = {LOCK_PATIENCE_MS}")
        return result

    def _migrate(self) -> None:
        with self._engine.connect() as connection:
            current = migrating.revision_of(connection)
        if current == migrating.latest_revision():
            return
        if current is not None:
            if migrating.is_too_new(current):
                raise StoreError(
                    f"The database {self.path} was written by a newer release of Shelter (schema {current}). "
                    "Upgrade Shelter, or restore the backup that was made before that release's migration."
                )
            copy_database(self.path, self.path.with_name(f"shelter.before-upgrade-from-{current}.db"))
        with self._engine.connect() as connection:
            # SQLite alters a table by copying and dropping it, and the drop would cascade to every row that names it.
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
            with connection.begin():
                migrating.upgrade(connection)


def check_not_emptied(data_dir: Path) -> None:
    """SQLite takes a file of no bytes for a new database. Call it before anything is put into a new folder."""
    path = data_dir / FILE_NAME
    if os.path.isfile(path) and not path.stat().st_size and any(each != path for each in data_dir.glob("*")):  # noqa: PTH113
        raise StoreError(
            f"The database {path} is empty, though its folder has been used before. A copy may have been cut short. "
            "Restore a backup, or delete the empty file to start afresh."
        )


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy, even while a server is writing. It appears whole or not at all, for its owner's eyes only."""
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=target.name, suffix=".part")
    os.close(handle)
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            _check_whole(copy)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _check_whole(connection: sqlite3.Connection | PoolProxiedConnection) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA quick_check(1)")
    if cursor.fetchone() != ("ok",):
        raise sqlite3.DatabaseError("the database is damaged")


def _cause(error: Exception) -> Why:
    # The low byte of an extended code is its primary one.
    return CAUSES.get(getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF, Why.NOT_SAVED)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions leave schema changes out, so `_begin` opens them instead.
    connection.isolation_level = None
    # The driver's complaint about a damaged text quotes that text.
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    connection.execute(f"PRAGMA busy_timeout = {LOCK_PATIENCE_MS}")
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # It reads nothing yet, so it cannot fail as the database would.
    connection.connection.cursor().execute("BEGIN")
