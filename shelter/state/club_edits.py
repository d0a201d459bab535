"""What a club's owner can change. `Clubs.edit` checks who asks, and gives each its transaction."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from sqlmodel import Session, select

from shelter.state import limits
from shelter.state.club_records import count_as_one
from shelter.state.errors import Denied, Why
from shelter.state.model import PersonId
from shelter.state.names import clean_name
from shelter.state.schema import ClubMemberRow, ClubResultRow, ClubRow

Edit = Callable[[Session, ClubRow], None]


def new_link() -> str:
    return secrets.token_hex(10)


def renew_link(_session: Session, club: ClubRow) -> None:
    club.link = new_link()


def start_season(session: Session, club: ClubRow) -> None:
    """An empty season is refused, so a double tap starts one."""
    played = select(ClubResultRow).where(ClubResultRow.club_id == club.id, ClubResultRow.season == club.season)
    if session.exec(played.limit(1)).first() is None:
        raise Denied(Why.SEASON_EMPTY)
    if club.season >= limits.CLUB_SEASONS:
        raise Denied(Why.TOO_MANY_SEASONS, most=limits.CLUB_SEASONS)
    club.season += 1


def disband(session: Session, club: ClubRow) -> None:
    session.delete(club)


@dataclass(frozen=True)
class RenameClub:
    typed: str

    def __call__(self, _session: Session, club: ClubRow) -> None:
        club.name = clean_name(self.typed)


@dataclass(frozen=True)
class SetRemoved:
    """The club's link leads a removed member nowhere. Their results stay."""

    person: PersonId
    removed: bool

    def __call__(self, session: Session, club: ClubRow) -> None:
        if self.person == club.owner_id:
            raise Denied(Why.NO_SUCH_PERSON)
        _member(session, club, self.person).removed = self.removed


@dataclass(frozen=True)
class CountAs:
    """For someone who came again from another browser. With None they get their own line back."""

    person: PersonId
    other: PersonId | None

    def __call__(self, session: Session, club: ClubRow) -> None:
        member = _member(session, club, self.person)
        if self.other is None:
            member.counts_as = None
        else:
            count_as_one(session, member, _member(session, club, self.other))


def _member(session: Session, club: ClubRow, person: PersonId) -> ClubMemberRow:
    member = session.get(ClubMemberRow, (club.id, person))
    if member is None:
        raise Denied(Why.NO_SUCH_PERSON)
    return member
