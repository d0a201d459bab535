"""The store in a PostgreSQL database that several nodes share. Only a server that is given one loads this module."""

import asyncio
import logging
import os
import random
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Connection, Engine, NullPool, create_engine, func, select
from sqlalchemy.exc import DataError, DBAPIError, InterfaceError, OperationalError
from sqlmodel import Session

from shelter.rate_limit import Limiter
from shelter.state import migrating
from shelter.state.broadcast import Broadcast
from shelter.state.errors import Denied, Why
from shelter.state.store import CHECK_SECONDS, COMPLAINTS, Store, StoreError

try:
    import psycopg
    from psycopg.conninfo import conninfo_to_dict
except ImportError:
    raise StoreError(
        "PostgreSQL's client library, libpq, is not on this machine. Install it, or: pip install psycopg-binary"
    ) from None

logger = logging.getLogger(__name__)

THREADS, KEPT_CONNECTIONS = 8, 4
CONNECTIONS_PER_NODE = THREADS + 2
"""At most. The other two renew the lease and listen."""
PATIENCE = 5.0
# A node that freezes inside a transaction must lose its locks before it loses its lease.
SESSION_LIMITS = "SET idle_in_transaction_session_timeout = '4s'; SET statement_timeout = '5s'"
UNLESS_THE_URL_SAYS = {
    "application_name": f"shelter {os.getpid()}",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
CHANNEL = "shelter"
MIGRATION_LOCK = 0x5348454C
CONFLICTS = ("40001", "40P01")
OUT_OF_ROOM = ("53100", "53200")
LISTEN_AGAIN_AFTER = 0.5

T = TypeVar("T")


class PostgresStore(Store):
    def __init__(self, url: str) -> None:
        with administer(url) as connection:
            migrate(connection)
        self._url, self._sender = url, secrets.token_hex(8)
        self._pool = Pool(url, THREADS)
        self.reserve = Pool(url, 1)
        """For renewing the node's lease, which must not wait behind the tables."""
        self.broadcast = Broadcast(self._notify)
        self._listening, self._stopped = threading.Event(), threading.Event()

    async def run(self, work: Callable[[Session], T], *, guarded: bool = False) -> T:
        return await self._pool.run(work, guarded=guarded)

    async def check(self) -> bool:
        with suppress(Denied, TimeoutError):
            return await asyncio.wait_for(self.run(lambda session: bool(session.scalar(select(1)))), CHECK_SECONDS)
        return False

    async def wipe_journal(self) -> None:
        """PostgreSQL reuses its log and its dead rows in its own time."""

    async def listen(self) -> None:
        """Hear the other nodes from now on."""
        if not self._listening.is_set():
            threading.Thread(target=self._listen, args=[asyncio.get_running_loop()], name="listen", daemon=True).start()
            await asyncio.to_thread(self._listening.wait, PATIENCE)

    def close(self) -> None:
        self._stopped.set()
        self._pool.close()
        self.reserve.close()

    def _notify(self, message: list[str]) -> None:
        payload = msgspec.json.encode([self._sender, *message]).decode()
        with suppress(Denied):
            self._pool.start(lambda session: session.scalar(select(func.pg_notify(CHANNEL, payload))), guarded=False)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        while not self._stopped.is_set():
            # A RuntimeError is from a loop that has closed.
            with suppress(psycopg.Error, RuntimeError), _connect(self._url) as connection:
                connection.autocommit = True
                connection.execute(f"LISTEN {CHANNEL}")
                self._listening.set()
                while not self._stopped.is_set():
                    for notice in connection.notifies(timeout=LISTEN_AGAIN_AFTER):
                        with suppress(ValueError, msgspec.DecodeError):
                            sender, topic, *words = msgspec.json.decode(notice.payload, type=list[str])
                            if sender != self._sender:
                                loop.call_soon_threadsafe(self.broadcast.deliver, [topic, *words])
            self._stopped.wait(LISTEN_AGAIN_AFTER)


class Pool:
    """Threads with a connection each."""

    def __init__(self, url: str, threads: int) -> None:
        kept = min(threads, KEPT_CONNECTIONS)
        self._engine = _engine(url, SESSION_LIMITS, pool_size=kept, max_overflow=threads - kept, pool_use_lifo=True)
        # Work is written as if nothing ran beside it, which is so in SQLite. This level makes it so here.
        self._serializable = self._engine.execution_options(isolation_level="SERIALIZABLE")
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="store")
        self._complaints = Limiter(COMPLAINTS)
        self._closed = False

    async def run(self, work: Callable[[Session], T], *, guarded: bool) -> T:
        try:
            async with asyncio.timeout(PATIENCE):
                return await asyncio.wrap_future(self.start(work, guarded=guarded))
        except TimeoutError:
            why, reason = Why.DATABASE_AWAY, f"no answer in {PATIENCE:.0f} s"
        except DBAPIError as error:
            if isinstance(error, DataError) and _state(error) is None:
                # The driver sends no NUL. Only a key from an address can have one, and no row has such a key.
                raise Denied(Why.UNKNOWN_TABLE) from None
            why, reason = _cause(error), _reason(error)
        if self._complaints.take("", time.monotonic()):
            logger.error("The database %s: %s", "is away" if why is Why.DATABASE_AWAY else "refused a change", reason)
        raise Denied(why)

    def start(self, work: Callable[[Session], T], *, guarded: bool) -> Future[T]:
        if self._closed:
            raise Denied(Why.NOT_SAVED)
        return self._threads.submit(self._transact, work, guarded, time.monotonic() + PATIENCE)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown()
        self._engine.dispose()

    def _transact(self, work: Callable[[Session], T], guarded: bool, deadline: float) -> T:
        pause, may_reconnect = 0.004, True
        while True:
            committing = False
            try:
                session = Session(self._engine if guarded else self._serializable, expire_on_commit=False)
                with session, session.begin():
                    result = work(session)
                    session.flush()
                    committing = True
                return result
            except DBAPIError as error:
                if _state(error) in CONFLICTS:
                    time.sleep(random.uniform(0, pause := min(2 * pause, 0.2)))
                # A commit that got no answer may have happened, and only guarded work can tell.
                elif error.connection_invalidated and may_reconnect and (guarded or not committing):
                    may_reconnect = False
                else:
                    raise
                if time.monotonic() > deadline:
                    raise


@contextmanager
def administer(url: str, isolation_level: str = "READ COMMITTED") -> Iterator[Connection]:
    """One transaction with no time limit, outside any game. Every failure is a `StoreError`."""
    try:
        with _engine(url, "", poolclass=NullPool, isolation_level=isolation_level).begin() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
            if encoding not in ("UTF8", "SQL_ASCII"):
                raise StoreError(f"The database's encoding is {encoding}. Shelter needs one in UTF8.")
            yield connection
    except DBAPIError as error:
        raise StoreError(
            f"The PostgreSQL database cannot be used: {_reason(error)}. Check --database-url, that the database "
            "exists and is running, and that this user owns it."
        ) from None


def migrate(connection: Connection) -> None:
    """Of nodes that start together, the first does it, and the others wait and find it done."""
    connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    current = migrating.revision_of(connection)
    if migrating.is_too_new(current):
        raise StoreError(
            f"The database was migrated by a newer release of Shelter (schema {current}). Upgrade this node."
        )
    if current != migrating.latest_revision():
        migrating.upgrade(connection)
        logger.info("Brought the database to schema %s.", migrating.latest_revision())


def _engine(url: str, setup: str, **options: Any) -> Engine:  # noqa: ANN401
    def connect() -> psycopg.Connection[Any]:
        connection = _connect(url)
        if setup:
            connection.execute(setup)
            connection.commit()
        return connection

    # The URL goes to libpq as it is, so all its forms work, and SQLAlchemy has no password to print.
    return create_engine("postgresql+psycopg://", creator=connect, hide_parameters=True, **options)


def _connect(url: str) -> psycopg.Connection[Any]:
    try:
        given = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        # libpq's own message quotes the URL.
        raise StoreError(
            "--database-url cannot be read. Check its parameters' names, and write a % in the password as %25."
        ) from None
    parameters: dict[str, Any] = {**UNLESS_THE_URL_SAYS, **given, "client_encoding": "UTF8"}
    return psycopg.connect(**parameters)


def _state(error: DBAPIError) -> str | None:
    return getattr(error.orig, "sqlstate", None)


def _cause(error: DBAPIError) -> Why:
    away = error.connection_invalidated or isinstance(error, OperationalError | InterfaceError)
    return Why.DATABASE_AWAY if away and _state(error) not in OUT_OF_ROOM else Why.NOT_SAVED


def _reason(error: DBAPIError) -> str:
    """The first line alone. The detail that follows may quote a row, and so every card."""
    return str(error.orig).partition("\n")[0].rstrip(".")
