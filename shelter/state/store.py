"""The database: opening it, migrating it, and running work on it off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine

FILE_NAME = "shelter.db"
MIGRATIONS = Path(__file__).parent / "migrations"

T = TypeVar("T")


class StoreError(Exception):
    """The database cannot be used. `str()` is a plain message, and quotes nothing that is stored."""


class Store:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / FILE_NAME
        # Parameters are hidden because a snapshot in a logged error would give away every card.
        self._engine = create_engine(URL.create("sqlite", database=str(self.path)), hide_parameters=True)
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", _begin)
        # SQLite has one writer, so one thread loses nothing and never waits on a lock.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        try:
            self._migrate()
        except (DBAPIError, sqlite3.Error) as error:
            self._engine.dispose()
            raise StoreError(
                f"The database {self.path} cannot be opened: {getattr(error, 'orig', error)}. "
                "Check the disk and the file's permissions, or restore a backup."
            ) from None

    async def run(self, work: Callable[[Session], T]) -> T:
        """Do the work in one transaction."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work)

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    def _transact(self, work: Callable[[Session], T]) -> T:
        try:
            with Session(self._engine, expire_on_commit=False) as session, session.begin():
                return work(session)
        except DBAPIError as error:
            raise StoreError(str(error.orig)) from None

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        scripts = ScriptDirectory.from_config(config)
        with self._engine.connect() as connection:
            current = MigrationContext.configure(connection).get_current_revision()
        if current == scripts.get_current_head():
            return
        if current is not None:
            if current not in {script.revision for script in scripts.walk_revisions()}:
                raise StoreError(
                    f"The database {self.path} was written by a newer release of Shelter (schema {current}). "
                    "Upgrade Shelter, or restore the backup that was made before that release's migration."
                )
            copy_database(self.path, self.path.with_name(f"shelter.before-upgrade-from-{current}.db"))
        with self._engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy, even while a server is writing."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions leave schema changes out, so `_begin` opens them instead.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = FAST"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN")
