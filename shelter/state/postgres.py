"""The store in a PostgreSQL database that several nodes share. Only a server that is given one loads this module."""

import asyncio
import logging
import random
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import msgspec
from sqlalchemy import func, select
from sqlalchemy.exc import DataError, DBAPIError, InterfaceError, OperationalError
from sqlmodel import Session

from shelter.rate_limit import Limiter
from shelter.state.errors import Denied, Why
from shelter.state.node_messages import NodeMessages
from shelter.state.postgres_connection import DriverError, administer, connect, engine_for, migrate, reason_of
from shelter.state.store import CHECK_SECONDS, COMPLAINTS, Store
from shelter.state.transactions import Begin, Handle, without_session

logger = logging.getLogger(__name__)

THREADS, KEPT_CONNECTIONS = 8, 4
CONNECTIONS_PER_NODE = THREADS + 2
"""At most. The other two renew the lease and listen."""
PATIENCE = 5.0
# A node that freezes inside a transaction must lose its locks before it loses its lease.
SESSION_LIMITS = "SET idle_in_transaction_session_timeout = '4s'; SET statement_timeout = '5s'"
CHANNEL = "shelter"
CONFLICTS = ("40001", "40P01")
OUT_OF_ROOM = ("53100", "53200")
LISTEN_AGAIN_AFTER = 0.5

T = TypeVar("T")


class PostgresStore(Store):
    def __init__(self, url: str) -> None:
        with administer(url) as connection:
            migrate(connection)
        self._url, self._sender = url, secrets.token_hex(8)
        self._pool = Pool(url, THREADS, failures := FailureLog())
        self.reserve = Pool(url, 1, failures)
        """For renewing the node's lease, which must not wait behind the tables."""
        self.messages = NodeMessages(self._notify)
        self._listening, self._stopped = threading.Event(), threading.Event()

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

    async def _submit(self, begin: Begin[Handle], work: Callable[[Handle], T], *, guarded: bool) -> T:
        return await self._pool.run(begin, work, guarded=guarded)

    def _notify(self, message: list[str]) -> None:
        notice = select(func.pg_notify(CHANNEL, msgspec.json.encode([self._sender, *message]).decode()))
        with suppress(Denied):
            self._pool.start(without_session, lambda connection: connection.scalar(notice), guarded=False)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        while not self._stopped.is_set():
            # A RuntimeError is from a loop that has closed.
            with suppress(DriverError, RuntimeError), connect(self._url) as connection:
                connection.autocommit = True
                connection.execute(f"LISTEN {CHANNEL}")
                self._listening.set()
                while not self._stopped.is_set():
                    for notice in connection.notifies(timeout=LISTEN_AGAIN_AFTER):
                        with suppress(ValueError, msgspec.DecodeError):
                            sender, topic, *words = msgspec.json.decode(notice.payload, type=list[str])
                            if sender != self._sender:
                                loop.call_soon_threadsafe(self.messages.deliver, [topic, *words])
            self._stopped.wait(LISTEN_AGAIN_AFTER)


class FailureLog:
    """An outage is logged as it begins and as it ends."""

    def __init__(self) -> None:
        self._complaints = Limiter(COMPLAINTS)
        self._is_away = False

    def note_failure(self, why: Why, reason: str) -> None:
        is_away = why is Why.DATABASE_AWAY
        if not (is_away and self._is_away) and self._complaints.take("", time.monotonic()):
            logger.error("The database %s: %s", "is away" if is_away else "refused a change", reason)
            self._is_away |= is_away

    def note_success(self) -> None:
        if self._is_away:
            self._is_away = False
            logger.info("The database is back.")


class Pool:
    """Threads with a connection each."""

    def __init__(self, url: str, threads: int, failures: FailureLog) -> None:
        kept = min(threads, KEPT_CONNECTIONS)
        self._engine = engine_for(url, SESSION_LIMITS, pool_size=kept, max_overflow=threads - kept, pool_use_lifo=True)
        # Work is written as if nothing ran beside it, which is so in SQLite. This level makes it so here.
        self._serializable = self._engine.execution_options(isolation_level="SERIALIZABLE")
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="store")
        self._failures = failures
        self._closed = False

    async def run(self, begin: Begin[Handle], work: Callable[[Handle], T], *, guarded: bool) -> T:
        try:
            async with asyncio.timeout(PATIENCE):
                result = await asyncio.wrap_future(self.start(begin, work, guarded=guarded))
        except TimeoutError:
            why, reason = Why.DATABASE_AWAY, f"no answer in {PATIENCE:.0f} s"
        except DBAPIError as error:
            if isinstance(error, DataError) and _state(error) is None:
                # The driver sends no NUL. Only a key from an address can have one, and no row has such a key.
                raise Denied(Why.UNKNOWN_TABLE) from None
            why, reason = _cause(error), reason_of(error)
        else:
            self._failures.note_success()
            return result
        self._failures.note_failure(why, reason)
        raise Denied(why)

    def start(self, begin: Begin[Handle], work: Callable[[Handle], T], *, guarded: bool) -> Future[T]:
        if self._closed:
            raise Denied(Why.NOT_SAVED)
        return self._threads.submit(self._transact, begin, work, guarded, time.monotonic() + PATIENCE)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown()
        self._engine.dispose()

    def _transact(self, begin: Begin[Handle], work: Callable[[Handle], T], guarded: bool, deadline: float) -> T:
        pause, may_reconnect = 0.004, True
        while True:
            committing = False
            try:
                engine = self._engine if guarded else self._serializable
                with engine.connect() as connection, begin(connection) as handle:
                    result = work(handle)
                    if isinstance(handle, Session):
                        handle.flush()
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


def _state(error: DBAPIError) -> str | None:
    return getattr(error.orig, "sqlstate", None)


def _cause(error: DBAPIError) -> Why:
    away = error.connection_invalidated or isinstance(error, OperationalError | InterfaceError)
    return Why.DATABASE_AWAY if away and _state(error) not in OUT_OF_ROOM else Why.NOT_SAVED
