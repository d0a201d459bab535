"""Tables in the database. The snapshot is the truth; the log is for people.

A game saved by any release must open in every later one, and be playable to its end. So:

- Add a field with a default. Never rename a field, a tag or the id of a card, event or goal, nor change a default: a
  save leaves out values that equal theirs.
- For anything that an older release would misread, raise `FORMAT`, and convert the older form in `decode` and
  `decode_entry`.
- To change the schema, edit schema.py and add an Alembic migration, named as those in migrations/versions/ are. It
  should only add: in a cluster, the nodes of the last release go on using the database.

Then run `python -m tests.state.keep_saves` and commit what it adds to tests/fixtures/saves, which keeps a save of every
phase and a database of every schema. A test fails until a new format or schema has its files. Never edit released ones.
"""

import logging
from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Integer, String, bindparam, delete, func, insert, update
from sqlmodel import Session, col, select

from shelter.rules.phases import Epilogue
from shelter.state import leases, limits
from shelter.state.club_records import record_for_club
from shelter.state.errors import Denied, Why
from shelter.state.host_settings import remember_settings, with_last_settings
from shelter.state.leases import Lease
from shelter.state.log_entries import Entry
from shelter.state.model import TableState
from shelter.state.recent_games import Recent, recall, remember
from shelter.state.schema import (
    ClubRow,
    CodeRow,
    EntryRow,
    FinishedRow,
    NoteRow,
    ResultRow,
    RetellingRow,
    TableRow,
    VisitRow,
)
from shelter.state.snapshot_encoder import SnapshotEncoder
from shelter.state.store import Store
from shelter.state.timing import DAY
from shelter.state.transactions import in_session
from shelter.state.type_check import check_types

logger = logging.getLogger(__name__)

FORMAT = 1
"""Of a snapshot and its log entries. Raise it when an older release could not read them, and upgrade in `decode`."""
RELEASE = version("shelter")
SNAPSHOT_STEP = 1024
"""Bytes. While a row keeps its size SQLite writes only the pages that differ, and most moves change just its end."""

_STATE = msgspec.json.Decoder(TableState)
_ENTRY: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)
_ROW_AT = (
    col(TableRow.id) == bindparam("table"),
    col(TableRow.epoch) == bindparam("at_epoch"),
    col(TableRow.revision) == bindparam("at_revision"),
)
_UPDATE_TABLE = update(TableRow).where(*_ROW_AT)
_FIND_TABLE = select(TableRow.id).where(*_ROW_AT)
_TABLE_WITH = select(CodeRow.table_id).where(CodeRow.code == bindparam("code"))
_TABLE, _SITTING = bindparam("table", type_=String), bindparam("of_sitting", type_=Integer)
_NEXT_NUMBER = func.coalesce(func.max(EntryRow.number) + 1, 0)
_APPEND_ENTRY = insert(EntryRow).from_select(
    ["table_id", "sitting", "number", "body"],
    select(_TABLE, _SITTING, _NEXT_NUMBER, bindparam("text", type_=String)).where(
        col(EntryRow.table_id) == _TABLE, col(EntryRow.sitting) == _SITTING
    ),
)


@dataclass(frozen=True)
class Saved:
    state: TableState
    log: list[Entry]
    saved_at: float
    lease: Lease


class Saves:
    def __init__(self, store: Store, node_id: str | None = None) -> None:
        """A node takes each table that it creates or loads. With no `node_id`, this server is the only one."""
        self._store, self._node_id = store, node_id
        self._encoders = WeakKeyDictionary[Lease, SnapshotEncoder]()

    async def create(self, state: TableState, now: float) -> Lease:
        lately = select(func.count()).where(TableRow.creator_id == state.host, TableRow.created_at > now - DAY)

        def work(session: Session) -> None:
            if session.exec(lately).one() >= limits.TABLES_PER_PERSON:
                raise Denied(Why.TOO_MANY_TABLES, most=limits.TABLES_PER_PERSON)
            since: dict[str, Any] = {"creator_id": state.host, "created_at": now, "saved_at": now}
            session.add(TableRow(id=state.id, node_id=self._node_id, **since, **_columns(state, SnapshotEncoder())))
            session.flush()
            session.add(CodeRow(code=state.code, table_id=state.id))
            session.add_all(VisitRow(person_id=person, table_id=state.id) for person in state.people)

        await self._store.run(work)
        return Lease(epoch=0, revision=0)

    async def save(
        self,
        lease: Lease,
        before: TableState,
        after: TableState,
        entries: Sequence[Entry],
        now: float,
        *,
        keep_age: bool = False,
    ) -> None:
        """The snapshot, its log entries and, at an epilogue, the results: all or nothing, and only under the lease."""
        encoder = self._encoders.get(lease) or self._encoders.setdefault(lease, SnapshotEncoder())
        columns = _columns(after, encoder)
        check_types(after, before, TableState)
        revision, held = (
            lease.next_revision,
            {"table": after.id, "at_epoch": lease.epoch, "at_revision": lease.revision},
        )
        changes = {**held, **columns, "revision": revision, **({} if keep_age else {"saved_at": now})}
        rows = [{"table": after.id, "of_sitting": after.sitting, "text": encode(entry)} for entry in entries]
        is_a_move = _is_a_move(before, after)

        def work(connection: Connection) -> None:
            if not connection.execute(_UPDATE_TABLE, changes).rowcount:
                # This may be a second try, after a first whose commit was stored but never answered.
                if connection.execute(_FIND_TABLE, {**held, "at_revision": revision}).first():
                    return
                logger.warning("A save was refused: table %s is no longer this node's.", after.id)
                raise Denied(Why.TABLE_MOVED)
            if rows:
                connection.execute(_APPEND_ENTRY, rows)
            if not is_a_move:
                with in_session(connection) as session:
                    _save_records(session, before, after, columns, now)

        try:
            await self._store.execute(work, guarded=True)
        except Denied:
            lease.unanswered.add(revision)
            raise
        lease.confirm(revision)

    async def with_last_settings(self, state: TableState) -> TableState:
        return await self._store.run(lambda session: with_last_settings(session, state))

    async def recent(self, state: TableState) -> Recent:
        return await self._store.run(lambda session: recall(session, state))

    async def deleted_clubs(self, clubs: Set[str]) -> Set[str]:
        living = select(ClubRow.id).where(col(ClubRow.id).in_(clubs))
        return clubs - await self._store.run(lambda session: set(session.exec(living)))

    async def table_with(self, code: str) -> str | None:
        return await self._store.execute(lambda connection: connection.scalar(_TABLE_WITH, {"code": code}))

    async def load(self, table_id: str) -> Saved:
        """Raises `Elsewhere` if another node owns it."""
        node_id = self._node_id

        def work(session: Session) -> Saved | Denied:
            row = leases.lock_if_free(session, table_id, node_id) if node_id else session.get(TableRow, table_id)
            if row is None:
                return Denied(Why.UNKNOWN_TABLE)
            try:
                state = decode(row)
                row.set_aside = False
                if node_id:
                    if row.node_id not in (None, node_id):
                        logger.info("Table %s is taken over from a node that has gone.", table_id)
                    leases.take(row, node_id)
                log = read_log(session, table_id, state.sitting)
                return Saved(state, log, row.saved_at, Lease(row.epoch, row.revision))
            except Denied as denied:
                if denied.why is Why.SAVE_UNREADABLE and not row.set_aside:
                    logger.error("The save of table %s cannot be read, and is set aside", table_id)
                    row.set_aside = True
                return denied

        # The refusal is raised out here, since raising it inside would undo the setting aside.
        found = await self._store.run(work, guarded=True)
        if isinstance(found, Denied):
            raise found
        return found

    async def peek(self, table_id: str) -> TableState:
        """As it was last saved, whoever owns it."""
        if row := await self._store.run(lambda session: session.get(TableRow, table_id)):
            return decode(row)
        raise Denied(Why.UNKNOWN_TABLE)

    async def release(self, table_id: str, lease: Lease) -> None:
        """If that fails, the table's links still lead to this node, which loads it again."""
        if self._node_id:
            with suppress(Denied):
                await self._store.run(lambda session: leases.release(session, table_id, lease), guarded=True)

    async def broken(self, held: dict[str, Lease]) -> list[str]:
        return await self._store.run(lambda session: leases.broken(session, held), guarded=True) if held else []


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode(row: TableRow | FinishedRow) -> TableState:
    if row.format > FORMAT:
        raise Denied(Why.SAVE_TOO_NEW, release=row.release)
    try:
        state = _STATE.decode(row.snapshot)
    except msgspec.DecodeError:
        raise Denied(Why.SAVE_UNREADABLE) from None
    if state.game and len(state.game.players) != len(state.members):
        raise Denied(Why.SAVE_UNREADABLE)
    return state


def read_log(session: Session, table_id: str, sitting: int) -> list[Entry]:
    query = select(EntryRow.body).where(EntryRow.table_id == table_id, EntryRow.sitting == sitting)
    bodies = session.exec(query.order_by(col(EntryRow.number)))
    return [entry for body in bodies if (entry := decode_entry(body)) is not None]


def decode_entry(body: str) -> Entry | None:
    """A game can go on without a line of its log."""
    try:
        return _ENTRY.decode(body)
    except msgspec.DecodeError:
        return None


def delete_sitting(session: Session, table_id: str, sitting: int) -> None:
    """All that is kept of one past game."""
    for rows in (EntryRow, NoteRow, ResultRow, RetellingRow, FinishedRow):
        session.exec(delete(rows).where(col(rows.table_id) == table_id, col(rows.sitting) == sitting))


def _is_a_move(before: TableState, after: TableState) -> bool:
    """In the midst of a game. It changes the snapshot and the log alone."""
    running = before.running_game and after.running_game
    return bool(running) and replace(before, game=after.game, evening=after.evening) == after


def _save_records(session: Session, before: TableState, after: TableState, columns: dict[str, Any], now: float) -> None:
    """What is kept beside the snapshot: visits, codes, results, and what a host or a club remembers."""
    for person in set(after.people).difference(before.people):
        session.merge(VisitRow(person_id=person, table_id=after.id))
    if before.running_game and after.sitting != before.sitting:
        delete_sitting(session, before.id, before.sitting)
    remember(session, before, after, now)
    record_for_club(session, before, after)
    remember_settings(session, before, after)
    if after.code != before.code:
        session.add(CodeRow(code=after.code, table_id=after.id))
    if before.running_game and after.game and isinstance(after.game.phase, Epilogue):
        session.add(FinishedRow(table_id=after.id, finished_at=now, **columns))
        session.add_all(
            ResultRow(person_id=member.person, table_id=after.id, sitting=after.sitting, result=result)
            for member, result in zip(after.members, after.game.phase.outcome.results, strict=True)
            if member.person
        )


def _columns(state: TableState, encoder: SnapshotEncoder) -> dict[str, Any]:
    snapshot = encoder.encode(state)
    padded = snapshot + b" " * (-len(snapshot) % SNAPSHOT_STEP)
    return {"format": FORMAT, "release": RELEASE, "sitting": state.sitting, "snapshot": padded.decode()}
