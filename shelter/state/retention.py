"""Deleting data: what has grown old, and what a person asks to have forgotten."""

import asyncio
from collections.abc import Callable, Set
from contextlib import suppress
from functools import partial

from sqlalchemy import exists
from sqlmodel import Session, col, delete, select, update

from shelter.state.barred_devices import bar_where_removed
from shelter.state.erasure import erase_from_entry, erase_from_state
from shelter.state.errors import Denied, Why
from shelter.state.faults import log_fault
from shelter.state.leases import Elsewhere
from shelter.state.model import PersonId
from shelter.state.recent_games import forget_host
from shelter.state.saves import FORMAT, decode, decode_entry, delete_sitting, encode
from shelter.state.schema import (
    ClubResultRow,
    ClubRow,
    EntryRow,
    FinishedRow,
    NodeRow,
    PackRow,
    PersonRow,
    ResultRow,
    TableRow,
    TransferRow,
    VisitRow,
)
from shelter.state.store import Store
from shelter.state.tables import Tables
from shelter.state.timing import DAY, Time, Timer

FIRST_SWEEP_AFTER = 60.0
SWEEP_EVERY = 3_600.0
# Every table's writes queue behind a batch, and a game is some hundreds of rows.
GAMES_IN_A_BATCH = 5
ROWS_IN_A_BATCH = 200
# Long enough, together, for a dead owner's lease to run out.
ASKS_OF_AN_OWNER, OWNER_ANSWERS_IN = 5, 2.0
NOTHING_TO_EDIT = (Why.UNKNOWN_TABLE, Why.SAVE_UNREADABLE, Why.SAVE_TOO_NEW)
_NOBODYS = ~exists().where(col(NodeRow.id) == TableRow.node_id)

Batch = Callable[[Session], int]
"""Deletes a little, and says how much. 0 means that nothing is left."""


class Retention:
    def __init__(self, store: Store, tables: Tables, time: Time, keep_days: int) -> None:
        """With `keep_days` 0, games and people are kept for ever."""
        self._store = store
        self._tables = tables
        self._time = time
        self._keep_days = keep_days
        self._timer: Timer | None = None
        self._sweeping: asyncio.Task[None] | None = None
        self._for_others: set[asyncio.Task[None]] = set()
        store.messages.on("forget", self._forget_for_another)

    def start(self) -> None:
        self._timer = self._time.call_at(self._time.now() + FIRST_SWEEP_AFTER, self._wake)

    def stop(self) -> None:
        """A batch under way is finished by the store, or not at all."""
        if self._timer:
            self._timer.cancel()
        if self._sweeping:
            self._sweeping.cancel()

    async def sweep(self) -> None:
        now = self._time.now()
        await self._drain(partial(_spent_transfers, now=now))
        if not self._keep_days:
            return
        cutoff = now - self._keep_days * DAY
        for batch in (_old_games, _idle_tables):
            deleted = 1
            while deleted:
                async with self._tables.in_use() as in_use:
                    deleted = await self._store.run(partial(batch, cutoff=cutoff, in_use=in_use))
        await self._drain(partial(_unseen_people, cutoff=cutoff))

    async def forget(self, person: PersonId) -> None:
        """Delete all that is this person's. Cut short, it leaves them signed in, so that they can ask again."""
        await self._store.run(partial(bar_where_removed, person=person))
        await self._forget_visits(person)
        await self._store.run(partial(_delete_person, person=person))
        # A page of theirs may have joined a table in the meantime.
        await self._forget_visits(person)
        await self._store.wipe_journal()

    async def _forget_visits(self, person: PersonId) -> None:
        visits = select(VisitRow.table_id, TableRow.sitting).join(TableRow).where(VisitRow.person_id == person)
        for table_id, sittings in await self._store.run(lambda session: session.exec(visits).all()):
            try:
                await self._forget_at(table_id, person)
            except Denied as denied:
                if denied.why not in NOTHING_TO_EDIT:
                    raise
            # One more than was read, since a rematch may have begun in the meantime.
            for sitting in range(1, sittings + 2):
                await self._store.run(partial(_erase_from_sitting, table_id=table_id, sitting=sitting, person=person))
            await self._store.run(partial(_delete_visit, table_id=table_id, person=person))

    async def _forget_at(self, table_id: str, person: PersonId) -> None:
        """Only a table's owner can change it, so another node is asked to."""
        done = asyncio.Event()
        unwatch = self._store.messages.on(f"forgot {table_id} {person}", done.set)
        try:
            for _ in range(ASKS_OF_AN_OWNER):
                with suppress(Elsewhere):
                    await self._tables.forget(table_id, person)
                    return
                self._store.messages.send("forget", table_id, person)
                with suppress(TimeoutError):
                    await asyncio.wait_for(done.wait(), OWNER_ANSWERS_IN)
                    return
        finally:
            unwatch()
        raise Denied(Why.TABLE_MOVED)

    def _forget_for_another(self, table_id: str, person: PersonId) -> None:
        async def forget() -> None:
            with suppress(Elsewhere, Denied):
                await self._tables.forget(table_id, person)
                self._store.messages.send(f"forgot {table_id} {person}")

        self._for_others.add(task := asyncio.create_task(forget()))
        task.add_done_callback(self._for_others.discard)

    async def _drain(self, batch: Batch) -> None:
        while await self._store.run(batch):
            pass

    def _wake(self) -> None:
        self._sweeping = asyncio.create_task(self._sweep_and_wait())

    async def _sweep_and_wait(self) -> None:
        try:
            await self.sweep()
        except Exception as error:
            if not isinstance(error, Denied):
                log_fault("Old data could not be removed", error)
        self._timer = self._time.call_at(self._time.now() + SWEEP_EVERY, self._wake)


def _spent_transfers(session: Session, now: float) -> int:
    spent = select(TransferRow.digest).where(TransferRow.expires_at < now).limit(ROWS_IN_A_BATCH)
    return session.exec(delete(TransferRow).where(col(TransferRow.digest).in_(spent))).rowcount


def _old_games(session: Session, cutoff: float, in_use: Set[str]) -> int:
    """A game whose epilogue its table still shows goes with the table."""
    old = (
        select(FinishedRow.table_id, FinishedRow.sitting)
        .join(TableRow)
        .where(FinishedRow.finished_at < cutoff, FinishedRow.sitting < TableRow.sitting)
        .where(col(TableRow.id).not_in(in_use), _NOBODYS)
    )
    games = session.exec(old.limit(GAMES_IN_A_BATCH)).all()
    for table_id, sitting in games:
        delete_sitting(session, table_id, sitting)
    return len(games)


def _idle_tables(session: Session, cutoff: float, in_use: Set[str]) -> int:
    idle = select(TableRow.id).where(TableRow.saved_at < cutoff, col(TableRow.id).not_in(in_use), _NOBODYS)
    return session.exec(delete(TableRow).where(col(TableRow.id).in_(idle.limit(GAMES_IN_A_BATCH)))).rowcount


def _unseen_people(session: Session, cutoff: float) -> int:
    unseen = select(PersonRow.id).where(
        PersonRow.seen_at < cutoff,
        ~exists().where(col(VisitRow.person_id) == PersonRow.id),
        ~exists().where(col(PackRow.person_id) == PersonRow.id),
        ~exists().where(col(ClubRow.owner_id) == PersonRow.id),
        ~exists().where(col(ClubResultRow.person_id) == PersonRow.id),
    )
    batch = unseen.limit(ROWS_IN_A_BATCH).correlate(None)
    return session.exec(delete(PersonRow).where(col(PersonRow.id).in_(batch))).rowcount


def _erase_from_sitting(session: Session, table_id: str, sitting: int, person: PersonId) -> None:
    finished = session.get(FinishedRow, (table_id, sitting))
    if finished and person in finished.snapshot:
        try:
            finished.snapshot, finished.format = encode(erase_from_state(decode(finished), person)), FORMAT
        except Denied:
            # What cannot be read cannot be edited, and is in nobody's history.
            delete_sitting(session, table_id, sitting)
    mentions = select(EntryRow).where(
        EntryRow.table_id == table_id, EntryRow.sitting == sitting, col(EntryRow.body).contains(person, autoescape=True)
    )
    for row in session.exec(mentions).all():
        if (entry := decode_entry(row.body)) is None:
            session.delete(row)
        else:
            row.body = encode(erase_from_entry(entry, person))


def _delete_visit(session: Session, table_id: str, person: PersonId) -> None:
    for rows in (VisitRow, ResultRow):
        session.exec(delete(rows).where(col(rows.person_id) == person, col(rows.table_id) == table_id))


def _delete_person(session: Session, person: PersonId) -> None:
    """Their devices, transfers, notes, packs, clubs and places in standings go with them."""
    session.exec(update(TableRow).where(col(TableRow.creator_id) == person).values(creator_id=""))
    forget_host(session, person)
    session.exec(delete(PersonRow).where(col(PersonRow.id) == person))
