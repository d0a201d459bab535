"""Each person's private notes on the players of a game. They never pass through the table."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, bindparam
from sqlmodel import Session, col, select

from shelter.rules.phases import Seat
from shelter.state import limits
from shelter.state.errors import Denied, Why
from shelter.state.model import PersonId
from shelter.state.names import isolated
from shelter.state.saves import decode
from shelter.state.schema import FinishedRow, NoteRow
from shelter.state.store import Store
from shelter.state.table import Table
from shelter.state.timing import Time
from shelter.state.watchers import Unwatch, Watchers

_NOTES = (
    select(NoteRow.seat, NoteRow.text)
    .filter_by(table_id=bindparam("table"), sitting=bindparam("sitting"), person_id=bindparam("person"))
    .order_by(col(NoteRow.seat))
)


@dataclass(frozen=True)
class Written:
    sitting: int
    seat: Seat
    text: str


class Notes:
    def __init__(self, store: Store, time: Time) -> None:
        self._store = store
        self._time = time
        self._writes = store.messages.limiter("notes", limits.NOTES, time.now)
        self._watchers = Watchers[Written]()
        self._turns = WeakKeyDictionary[Table, asyncio.Lock]()

    async def read(self, table: Table, person: PersonId) -> dict[Seat, str]:
        sitting = table.state.sitting
        return await self._store.execute(lambda connection: _notes(connection, table.id, sitting, person))

    async def of_finished_game(self, table_id: str, sitting: int, person: PersonId) -> dict[str, str]:
        """By the name of the player that each is about."""

        def work(session: Session) -> dict[str, str]:
            notes = _notes(session.connection(), table_id, sitting, person)
            if not notes or (game := session.get(FinishedRow, (table_id, sitting))) is None:
                return {}
            members = decode(game).members
            return {isolated(members[seat].name): text for seat, text in notes.items() if text.strip()}

        return await self._store.run(work)

    async def write(self, table: Table, person: PersonId, seat: Seat, text: str, base: str | None = None) -> None:
        """`base` is the text that the writer began from. What another page has written since then is kept."""
        if not table.has(person):
            raise Denied(Why.NOT_AT_TABLE)
        if table.state.game is None or not 0 <= seat < len(table.state.members):
            raise Denied(Why.NO_SUCH_PERSON)
        limits.take_or_refuse(self._writes, person, self._time.now())
        sitting, text = table.state.sitting, text.replace("\0", "").encode(errors="replace").decode()

        def work(session: Session) -> str:
            row = session.get(NoteRow, (table.id, sitting, person, seat))
            whole = text if row is None or base is None else merge_edits(base, text, row.text)
            if len(whole) > limits.NOTE_LENGTH:
                raise Denied(Why.NOTE_TOO_LONG, most=limits.NOTE_LENGTH)
            session.merge(NoteRow(table_id=table.id, sitting=sitting, person_id=person, seat=seat, text=whole))
            return whole

        # With several connections to the database, a later text could be overtaken by an earlier one.
        async with self._turns.setdefault(table, asyncio.Lock()):
            self._watchers.tell((table.id, person), Written(sitting, seat, await self._store.run(work)))

    def watch(self, table: Table, person: PersonId, watcher: Callable[[Written], None]) -> Unwatch:
        return self._watchers.add((table.id, person), watcher)


def merge_edits(base: str, mine: str, theirs: str) -> str:
    """Two edits of one text, joined line by line. A line that both changed is kept in both forms."""
    if theirs in (base, mine):
        return mine
    old, my_lines, their_lines = set(base.splitlines()), mine.splitlines(), theirs.splitlines()
    their_new = [line for line in their_lines if line not in old]
    added = [line for line in my_lines if line not in old and not any(each.startswith(line) for each in their_new)]
    # A line that mine continues is my own earlier write, whose receipt was lost.
    kept = [
        line
        for line in their_lines
        if line in my_lines or (line not in old and not any(each.startswith(line) for each in added))
    ]
    return "\n".join(kept + added)


def _notes(connection: Connection, table_id: str, sitting: int, person: PersonId) -> dict[Seat, str]:
    return dict(connection.execute(_NOTES, {"table": table_id, "sitting": sitting, "person": person}).all())
