"""The tables where a person is still seated or watching."""

from sqlmodel import col, select

from shelter.state.denials import Denied
from shelter.state.model import PersonId
from shelter.state.saves import decode
from shelter.state.schema import TableRow, VisitRow
from shelter.state.store import Store
from shelter.state.tables import DAY
from shelter.state.view import TableView, table_view

RECENT = 7 * DAY
MOST_TABLES = 3
MOST_READ = 10


async def tables_of(store: Store, person: PersonId, now: float) -> list[TableView]:
    """The latest first. It reads the saves, so no table is brought into memory."""
    query = (
        select(TableRow)
        .join(VisitRow)
        .where(VisitRow.person_id == person, TableRow.saved_at > now - RECENT)
        .order_by(col(TableRow.saved_at).desc())
        .limit(MOST_READ)
    )
    views = []
    for row in await store.run(lambda session: session.exec(query).all()):
        try:
            state = decode(row)
        except Denied:
            continue
        if person in state.people:
            views.append(table_view(state, person, frozenset()))
    return views[:MOST_TABLES]
