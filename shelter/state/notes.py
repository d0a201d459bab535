"""Each person's private notes on the players of a game. They never pass through the table."""

from sqlmodel import select

from shelter.rules.phases import Seat
from shelter.state import limits
from shelter.state.denials import Denied, Why
from shelter.state.limits import Limiter
from shelter.state.model import PersonId, TableState
from shelter.state.schema import NoteRow
from shelter.state.store import Store
from shelter.state.timing import Time


class Notes:
    def __init__(self, store: Store, time: Time) -> None:
        self._store = store
        self._time = time
        self._writes = Limiter(limits.NOTES)

    async def read(self, table: TableState, person: PersonId) -> dict[Seat, str]:
        query = select(NoteRow.seat, NoteRow.text).where(
            NoteRow.table_id == table.id, NoteRow.sitting == table.sitting, NoteRow.person_id == person
        )
        return await self._store.run(lambda session: dict(session.exec(query).all()))

    async def write(self, table: TableState, person: PersonId, seat: Seat, text: str) -> None:
        if person not in table.people:
            raise Denied(Why.NOT_AT_TABLE)
        if table.game is None or not 0 <= seat < len(table.members):
            raise Denied(Why.NO_SUCH_PERSON)
        if len(text) > limits.NOTE_LENGTH:
            raise Denied(Why.NOTE_TOO_LONG, most=limits.NOTE_LENGTH)
        if not self._writes.take(person, self._time.now()):
            raise Denied(Why.TOO_FAST)
        storable = text.replace("\0", "").encode(errors="replace").decode()
        row = NoteRow(table_id=table.id, sitting=table.sitting, person_id=person, seat=seat, text=storable)
        await self._store.run(lambda session: session.merge(row))
