"""Reaching PostgreSQL and migrating it. No error that leaves here holds the password."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from shelter.state import migrating
from shelter.state.store import StoreError

try:
    import psycopg
    from psycopg.conninfo import conninfo_to_dict
except ImportError:
    raise StoreError(
        "PostgreSQL's client library, libpq, is not on this machine. Install it, or: pip install psycopg-binary"
    ) from None

logger = logging.getLogger(__name__)

UNLESS_THE_URL_SAYS = {
    "application_name": f"shelter {os.getpid()}",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
MIGRATION_LOCK = 0x5348454C
DriverError = psycopg.Error


@contextmanager
def administer(url: str, isolation_level: str = "READ COMMITTED") -> Iterator[Connection]:
    """One transaction with no time limit, outside any game. Every failure is a `StoreError`."""
    try:
        with engine_for(url, "", poolclass=NullPool, isolation_level=isolation_level).begin() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
            if encoding not in ("UTF8", "SQL_ASCII"):
                raise StoreError(f"The database's encoding is {encoding}. Shelter needs one in UTF8.")
            yield connection
    except DBAPIError as error:
        raise StoreError(
            f"The PostgreSQL database cannot be used: {reason_of(error)}. Check its URL (SHELTER_DATABASE_URL or "
            "--database-url), that the database exists and is running, and that this user owns it."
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


def engine_for(url: str, setup: str, **options: Any) -> Engine:  # noqa: ANN401
    def set_up() -> psycopg.Connection[Any]:
        connection = connect(url)
        if setup:
            connection.execute(setup)
            connection.commit()
        return connection

    # The URL goes to libpq as it is, so all its forms work, and SQLAlchemy has no password to print.
    return create_engine("postgresql+psycopg://", creator=set_up, hide_parameters=True, **options)


def connect(url: str) -> psycopg.Connection[Any]:
    try:
        given = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        # libpq's own message quotes the URL.
        raise StoreError(
            "--database-url cannot be read. Check its parameters' names, and write a % in the password as %25."
        ) from None
    parameters: dict[str, Any] = {**UNLESS_THE_URL_SAYS, **given, "client_encoding": "UTF8"}
    return psycopg.connect(**parameters)


def reason_of(error: DBAPIError) -> str:
    """The first line alone. The detail that follows may quote a row, and so every card."""
    return str(error.orig).partition("\n")[0].rstrip(".")
