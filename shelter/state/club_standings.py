"""A club's standings, added up from its results whenever they are asked for."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import and_, func
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from shelter.state.model import PersonId
from shelter.state.schema import ClubMemberRow, ClubResultRow, PersonRow

FIGURES = ("played", "won", "survived", "goals_met", "guessed_right", "guessed")
"""Columns of a result, in the order of a line's fields."""


@dataclass(frozen=True)
class ClubMember:
    person: PersonId
    name: str
    """With a number, if an earlier member has the same."""
    counts_as: PersonId | None
    removed: bool


@dataclass(frozen=True)
class Line:
    person: PersonId
    name: str
    played: int
    won: int
    survived: int
    goals_met: int
    guessed_right: int
    guessed: int

    @property
    def merit(self) -> tuple[int, ...]:
        return self.won, self.survived, self.goals_met, self.guessed_right


@dataclass(frozen=True)
class Standings:
    games: int
    lines: list[tuple[int, Line]]
    """With their places, the best first. Equals share a place."""


def members_of(session: Session, club_id: str) -> list[ClubMember]:
    query = select(ClubMemberRow, PersonRow.name).join(PersonRow, col(PersonRow.id) == ClubMemberRow.person_id)
    rows = session.exec(query.where(ClubMemberRow.club_id == club_id)).all()
    members, seen = [], Counter[str]()
    # A line of the standings gets the plain name before those who are counted in it.
    for row, name in sorted(rows, key=lambda each: (each[1].casefold(), bool(each[0].counts_as), each[0].person_id)):
        seen[name.casefold()] += 1
        number = seen[name.casefold()]
        members.append(
            ClubMember(row.person_id, f"{name} ({number})" if number > 1 else name, row.counts_as, row.removed)
        )
    return members


def standings_of(session: Session, club_id: str, season: int | None) -> Standings:
    """Of every season if `season` is None. Two persons who count as one count once in a game that both were in."""
    result, member = ClubResultRow, ClubMemberRow
    wanted = [col(result.club_id) == club_id, *([] if season is None else [col(result.season) == season])]
    line, game = func.coalesce(member.counts_as, member.person_id), (col(result.table_id), col(result.sitting))
    by_game = (
        select_columns(line.label("person"), *(func.max(getattr(result, each)).label(each) for each in FIGURES))
        .select_from(result)
        .join(member, and_(col(member.club_id) == result.club_id, col(member.person_id) == result.person_id))
        .where(*wanted)
        .group_by(line, *game)
        .subquery()
    )
    totals = select_columns(by_game.c.person, *(func.sum(by_game.c[each]) for each in FIGURES))
    rows = session.connection().execute(totals.group_by(by_game.c.person)).all()
    names = {each.person: each.name for each in members_of(session, club_id)}
    lines = [Line(person, names[person], *map(int, figures)) for person, *figures in rows if person in names]
    lines.sort(key=lambda each: each.name.casefold())
    lines.sort(key=lambda each: (each.merit, each.played), reverse=True)
    places: dict[tuple[int, ...], int] = {}
    games = select(func.count()).select_from(select_columns(*game).where(*wanted).distinct().subquery())
    return Standings(
        session.exec(games).one(), [(places.setdefault(each.merit, place), each) for place, each in enumerate(lines, 1)]
    )
