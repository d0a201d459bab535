"""The two ways in which a store gives a transaction to a piece of work."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from sqlalchemy import Connection
from sqlmodel import Session

Handle = TypeVar("Handle", bound=Session | Connection)
Begin = Callable[[Connection], AbstractContextManager[Handle]]


@contextmanager
def in_session(connection: Connection) -> Iterator[Session]:
    """The session commits, so that after a failure it takes its new rows for unsaved, and they can be added again.

    If the connection is in a transaction already, it only flushes into that.
    """
    with Session(connection, expire_on_commit=False) as session, session.begin():
        yield session


@contextmanager
def without_session(connection: Connection) -> Iterator[Connection]:
    with connection.begin():
        yield connection
