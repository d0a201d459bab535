"""Clubs: a lasting link that leads to tonight's table, and standings. Nothing of a club is kept in memory."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import func, or_
from sqlmodel import Session, col, select

from shelter.state import limits
from shelter.state.barred_devices import is_barred
from shelter.state.club_edits import Edit, new_link
from shelter.state.club_records import enrol
from shelter.state.club_standings import ClubMember, Standings, members_of, standings_of
from shelter.state.devices import digest_of
from shelter.state.draft import Draft
from shelter.state.errors import Denied, Why
from shelter.state.host_commands import HostCommand
from shelter.state.model import PersonId, TableState
from shelter.state.names import clean_name
from shelter.state.saves import decode
from shelter.state.schema import ClubMemberRow, ClubRow, TableRow
from shelter.state.seat_commands import check_entry
from shelter.state.store import Store
from shelter.state.timing import Time

TONIGHT_HOURS = 12
"""How long after its last change a table is still tonight's."""
KEY = re.compile(r"[0-9a-fA-F]+")
"""Whatever a messenger has glued to a link's end is ignored."""


@dataclass(frozen=True)
class Club:
    """As one visitor may know it."""

    id: str
    name: str
    season: int
    link: str | None
    """For the owner alone. Members come by the id, so that a renewed link is not passed on."""


@dataclass(frozen=True)
class Tonight:
    code: str | None
    """None for someone whom the table keeps out, since it may have been renewed for that."""
    refusal: Why | None
    host: str
    people: int
    """With the moderator and the spectators, and without the bots."""
    under_way: bool


@dataclass(frozen=True)
class PlayForClub(HostCommand):
    """Make this tonight's table of a club, or with None an ordinary one."""

    club: Club | None

    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        if self.club and self.club.link is None:
            raise Denied(Why.UNKNOWN_CLUB)
        draft.set(club=self.club.id if self.club else None)


class Clubs:
    def __init__(self, store: Store, time: Time) -> None:
        self._store, self._time = store, time
        self._edits = store.messages.limiter("club edits", limits.CLUB_EDITS, time.now)
        self._exports = store.messages.limiter("club exports", limits.CLUB_EXPORTS, time.now)

    async def create(self, owner: PersonId, typed_name: str) -> Club:
        name = clean_name(typed_name)
        limits.take_or_refuse(self._edits, owner, self._time.now())

        def work(session: Session) -> Club:
            if session.exec(select(func.count()).where(ClubRow.owner_id == owner)).one() >= limits.CLUBS_PER_PERSON:
                raise Denied(Why.TOO_MANY_CLUBS, most=limits.CLUBS_PER_PERSON)
            session.add(row := ClubRow(id=secrets.token_hex(8), owner_id=owner, name=name, link=new_link()))
            session.flush()
            enrol(session, row.id, owner)
            return _seen_by(owner, row)

        return await self._store.run(work)

    async def of(self, person: PersonId) -> list[Club]:
        """Those that they own, then those that they belong to."""
        query = (
            select(ClubRow).join(ClubMemberRow).where(ClubMemberRow.person_id == person, ~col(ClubMemberRow.removed))
        )
        rows = await self._store.run(lambda session: session.exec(query).all())
        return sorted((_seen_by(person, row) for row in rows), key=lambda club: (club.link is None, club.name))

    async def find(self, key: str, person: PersonId | None) -> Club:
        """`key` is a club's link or, for its members, its id."""
        return await self._store.run(lambda session: _seen_by(person, _visited(session, key, person)))

    async def tonight(self, key: str, person: PersonId | None, device: str) -> Tonight | None:
        """Read from the table's save, so it does not matter which node holds the table."""
        since = self._time.now() - TONIGHT_HOURS * 3600

        def work(session: Session) -> Tonight | None:
            club, state = _visited(session, key, person), None
            if (row := session.get(TableRow, club.table_id or "")) and row.saved_at > since:
                with suppress(Denied):
                    state = decode(row)
            if state is None or state.club != club.id or not state.people:
                return None
            refusal = None if person in state.people else _refusal(session, state, person, device)
            host, under_way = state.name_of(state.host) or "", state.running_game is not None
            return Tonight(None if refusal else state.code, refusal, host, len(state.people), under_way)

        return await self._store.run(work)

    async def standings(self, club: Club, season: int | None) -> Standings:
        return await self._store.run(lambda session: standings_of(session, club.id, season))

    async def every_season(self, club: Club, address: str) -> dict[int | None, Standings]:
        """For a spreadsheet: all time, then the seasons from the latest."""
        limits.take_or_refuse(self._exports, address, self._time.now())
        return {season: await self.standings(club, season) for season in (None, *range(club.season, 0, -1))}

    async def members(self, club: Club) -> list[ClubMember]:
        return await self._store.run(lambda session: members_of(session, club.id))

    async def edit(self, club: Club, owner: PersonId, change: Edit) -> None:
        limits.take_or_refuse(self._edits, owner, self._time.now())

        def work(session: Session) -> None:
            row = session.get(ClubRow, club.id)
            if row is None or row.owner_id != owner:
                raise Denied(Why.UNKNOWN_CLUB)
            change(session, row)

        await self._store.run(work)


def _visited(session: Session, key: str, person: PersonId | None) -> ClubRow:
    key = found[0].lower() if (found := KEY.match(key)) else ""
    row = session.exec(select(ClubRow).where(or_(col(ClubRow.link) == key, col(ClubRow.id) == key))).first()
    member = session.get(ClubMemberRow, (row.id, person)) if row and person else None
    if row is None or (row.link != key and member is None):
        raise Denied(Why.UNKNOWN_CLUB)
    if member and member.removed:
        raise Denied(Why.REMOVED_FROM_CLUB)
    return row


def _refusal(session: Session, state: TableState, newcomer: PersonId | None, device: str) -> Why | None:
    try:
        check_entry(state, newcomer)
    except Denied as denied:
        return denied.why
    return Why.REMOVED if is_barred(session, state.id, digest_of(device)) else None


def _seen_by(person: PersonId | None, row: ClubRow) -> Club:
    return Club(row.id, row.name, row.season, row.link if person == row.owner_id else None)
