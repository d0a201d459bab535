"""A person's finished games, and the tables where they still have a place."""

from dataclasses import dataclass

from msgspec.structs import replace
from sqlalchemy import and_, func
from sqlmodel import Session, col, select

from shelter.rules.outcome import Result
from shelter.rules.pack import Catastrophe, Verdict
from shelter.rules.phases import Epilogue
from shelter.state.errors import Denied, Why
from shelter.state.log_entries import Entry, Said
from shelter.state.model import PersonId
from shelter.state.saves import decode, read_log
from shelter.state.schema import FinishedRow, ResultRow, TableRow, VisitRow
from shelter.state.store import Store
from shelter.state.timing import DAY
from shelter.state.view import TableView, table_view

PAGE_SIZE = 20
RECENT = 7 * DAY
MOST_TABLES = 3
MOST_READ = 10
# Numbers come from addresses, and a database refuses one that does not fit its integer.
LARGEST_NUMBER = 10**6

_SAME_GAME = and_(col(ResultRow.table_id) == FinishedRow.table_id, col(ResultRow.sitting) == FinishedRow.sitting)


@dataclass(frozen=True)
class PastGame:
    table_id: str
    sitting: int
    finished_at: float
    result: Result
    catastrophe: Catastrophe
    verdict: Verdict
    players: int


@dataclass(frozen=True)
class PastGames:
    games: list[PastGame]
    has_more: bool


@dataclass(frozen=True)
class Tally:
    games: int
    wins: int


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def games(self, person: PersonId, page: int = 0) -> PastGames:
        """Newest first; pages count from 0. A game that this release cannot read is left out."""
        query = (
            select(FinishedRow, ResultRow.result)
            .join(ResultRow, _SAME_GAME)
            .where(ResultRow.person_id == person)
            .order_by(col(FinishedRow.finished_at).desc(), col(FinishedRow.table_id), col(FinishedRow.sitting).desc())
            .offset(min(max(page, 0), LARGEST_NUMBER) * PAGE_SIZE)
            .limit(PAGE_SIZE + 1)
        )
        rows = await self._store.run(lambda session: session.exec(query).all())
        games = [game for row, result in rows[:PAGE_SIZE] if (game := _summary(row, Result(result)))]
        return PastGames(games, has_more=len(rows) > PAGE_SIZE)

    async def tally(self, person: PersonId) -> Tally:
        query = select(ResultRow.result, func.count()).where(ResultRow.person_id == person).group_by(ResultRow.result)
        counts = dict(await self._store.run(lambda session: session.exec(query).all()))
        return Tally(games=sum(counts.values()), wins=counts.get(Result.WIN, 0))

    async def game(self, person: PersonId, table_id: str, sitting: int) -> tuple[TableView, list[Entry]]:
        """The epilogue as this person saw it, and the log without its chat. To anyone else the game is unknown."""

        def work(session: Session) -> tuple[FinishedRow, list[Entry]]:
            played = 0 < sitting <= LARGEST_NUMBER and session.get(ResultRow, (person, table_id, sitting)) is not None
            row = session.get(FinishedRow, (table_id, sitting)) if played else None
            if row is None:
                raise Denied(Why.UNKNOWN_TABLE)
            return row, read_log(session, table_id, sitting)

        row, log = await self._store.run(work)
        state = decode(row)
        members = tuple(replace(member, gone=False) if member.person == person else member for member in state.members)
        # The code may have been renewed to keep this very person out.
        state = replace(state.without_spectator(person), members=members, code="")
        return table_view(state, person, frozenset()), [entry for entry in log if not isinstance(entry, Said)]


def _summary(row: FinishedRow, result: Result) -> PastGame | None:
    try:
        game = decode(row).game
    except Denied:
        return None
    if game is None or not isinstance(game.phase, Epilogue):
        return None
    verdict = game.phase.outcome.score.verdict
    return PastGame(row.table_id, row.sitting, row.finished_at, result, game.catastrophe, verdict, len(game.players))


async def tables_of(store: Store, person: PersonId, now: float) -> list[TableView]:
    """Where this person is still seated or watching, the latest first. No table is brought into memory."""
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
