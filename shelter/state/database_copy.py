"""Every row from SQLite into PostgreSQL, or back. The tables are read from the database, so none can be forgotten."""

import hashlib
import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, NullPool, Table, create_engine, insert, select
from sqlalchemy.dialects import postgresql
from sqlalchemy.exc import DBAPIError

from shelter.state import migrating
from shelter.state.postgres_connection import administer, migrate
from shelter.state.schema import AdmittedDeviceRow
from shelter.state.store import FILE_NAME, Store, StoreError, copy_database

NOT_DATA = ("alembic_version", "node")
ROWS_AT_ONCE = 200


def into_postgres(source: Path, url: str, admitted: Iterable[str] = ()) -> dict[str, int]:
    """All or nothing. Returns how many rows each table has. The file is left as it is, of whichever release."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / FILE_NAME
        copy_database(source, copy)
        with _sqlite(copy) as connection:
            if (revision := migrating.revision_of(connection)) is None:
                raise StoreError(f"{source} is not a database of Shelter's.")
            if migrating.is_too_new(revision):
                raise StoreError(f"{source} is from a newer release (schema {revision}). Upgrade Shelter first.")
        Store(copy.parent).close()
        with _sqlite(copy) as original, administer(url) as target:
            migrate(target)
            if used := [each.name for each in _tables(target) if target.execute(select(each).limit(1)).first()]:
                raise StoreError(
                    f"The PostgreSQL database is not empty: it has rows in {used[0]}. If you have imported already, "
                    "there is no more to do. Otherwise make another with createdb, and name that in the URL."
                )
            counts = _copy_rows(original, target)
            for mark in admitted:
                target.execute(postgresql.insert(AdmittedDeviceRow).values(mark=mark).on_conflict_do_nothing())
            return counts


def out_of_postgres(url: str, target: Path) -> None:
    """One moment of it, while its nodes play on. The file appears whole or not at all, for its owner's eyes only."""
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=target.name, suffix=".part")
    os.close(handle)
    try:
        with administer(url, "REPEATABLE READ") as source, _sqlite(Path(draft)) as copy:
            if (revision := migrating.revision_of(source)) is None:
                raise StoreError("Shelter has never used that PostgreSQL database. Check its URL.")
            if migrating.is_too_new(revision):
                raise StoreError(f"The database is from a newer release (schema {revision}). Back it up with that.")
            migrating.upgrade(copy, revision)
            _copy_rows(source, copy)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _copy_rows(source: Connection, target: Connection) -> dict[str, int]:
    """Each table is read back, and must be the same as what was written."""
    sqlite = source if source.dialect.name == "sqlite" else target
    counts = {}
    for table in _tables(sqlite):
        counts[table.name] = digest = 0
        for rows in _batches(source, table):
            target.execute(insert(table), [dict(zip(table.columns.keys(), row, strict=True)) for row in rows])
            counts[table.name], digest = counts[table.name] + len(rows), digest + _digest(rows)
        if digest != sum(map(_digest, _batches(target, table))):
            raise StoreError(f"The copy of {table.name} differs from the original, so nothing was copied.")
    return counts


def _tables(connection: Connection) -> list[Table]:
    """Each comes after those that it refers to."""
    schema = MetaData()
    schema.reflect(connection)
    return [table for table in schema.sorted_tables if table.name not in NOT_DATA]


def _batches(connection: Connection, table: Table) -> Iterator[Sequence[Sequence[object]]]:
    return connection.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE)).partitions()


def _digest(rows: Sequence[Sequence[object]]) -> int:
    """A sum, since the two databases order their rows differently."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)


@contextmanager
def _sqlite(path: Path) -> Iterator[Connection]:
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool, hide_parameters=True)
    try:
        with engine.begin() as connection:
            driver = connection.connection.driver_connection
            assert driver
            # A save with a damaged byte is carried over, to be set aside there as it was here.
            driver.text_factory = lambda raw: raw.decode(errors="replace")
            yield connection
    except DBAPIError as error:
        if isinstance(error.orig, sqlite3.Error):
            raise error.orig from None
        raise
