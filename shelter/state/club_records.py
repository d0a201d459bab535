"""What a club keeps of its tables and their people. These functions work inside another's transaction."""

from collections.abc import Iterator

from sqlalchemy import func, or_
from sqlmodel import Session, col, select, update

from shelter.rules.outcome import Result
from shelter.rules.phases import Epilogue
from shelter.state import limits
from shelter.state.model import Forecast, PersonId, TableState
from shelter.state.schema import ClubMemberRow, ClubResultRow, ClubRow, PersonRow


def record_for_club(session: Session, before: TableState, after: TableState) -> None:
    """Called with every save but a mere move's, so a result is stored with its game's end or not at all."""
    if after.club is None:
        return
    is_new = after.club != before.club
    newcomers = set(after.people).difference(() if is_new else before.people)
    removed, has_ended = after.removed - before.removed, bool(before.running_game and _ending(after))
    if not (is_new or newcomers or removed or has_ended):
        return
    # The lock makes two tables of one club, on two nodes, take turns.
    club = session.get(ClubRow, after.club, with_for_update=True)
    if club is None:
        return
    if is_new:
        club.table_id = after.id
    for person in sorted(newcomers):
        enrol(session, club.id, person)
    for person in removed - {club.owner_id}:
        if member := session.get(ClubMemberRow, (club.id, person)):
            member.removed = True
    if has_ended:
        members = set(session.exec(select(ClubMemberRow.person_id).where(ClubMemberRow.club_id == club.id)))
        session.add_all(row for row in _results(after, club) if row.person_id in members)


def enrol(session: Session, club_id: str, person: PersonId) -> ClubMemberRow | None:
    """None if the club is full, or the person has just deleted their data."""
    if member := session.get(ClubMemberRow, (club_id, person)):
        return member
    size = session.exec(select(func.count()).where(ClubMemberRow.club_id == club_id)).one()
    if size >= limits.CLUB_MEMBERS or session.get(PersonRow, person) is None:
        return None
    session.add(member := ClubMemberRow(club_id=club_id, person_id=person))
    return member


def count_as_one(session: Session, member: ClubMemberRow, other: ClubMemberRow) -> None:
    """`member` goes into `other`'s line of the standings. Results stay with their persons, so this can be undone."""
    line, kept = member.counts_as or member.person_id, other.counts_as or other.person_id
    if line != kept:
        in_line = or_(col(ClubMemberRow.person_id) == line, col(ClubMemberRow.counts_as) == line)
        in_club = col(ClubMemberRow.club_id) == member.club_id
        session.exec(update(ClubMemberRow).where(in_club, in_line).values(counts_as=kept))


def merge_in_every_club(session: Session, earlier: PersonId, person: PersonId) -> None:
    """For someone who played on two devices before they linked them."""
    for member in session.exec(select(ClubMemberRow).where(ClubMemberRow.person_id == earlier)).all():
        if not member.removed and (other := enrol(session, member.club_id, person)):
            count_as_one(session, member, other)


def _ending(state: TableState) -> Epilogue | None:
    return state.game.phase if state.game and isinstance(state.game.phase, Epilogue) else None


def _results(state: TableState, club: ClubRow) -> Iterator[ClubResultRow]:
    """A seat that a bot finished counts for nobody. Spectators who guessed get a row too."""
    ending = _ending(state)
    assert ending and state.game
    outcome = ending.outcome
    seats = {member.person: seat for seat, member in enumerate(state.members) if member.person}
    for person in {*seats, *state.forecasts}:
        guesses = state.forecasts.get(person) or Forecast("")
        row = ClubResultRow(
            club_id=club.id,
            person_id=person,
            table_id=state.id,
            sitting=state.sitting,
            season=club.season,
            guessed=guesses.guessed + (guesses.fate is not None),
            guessed_right=guesses.right + (guesses.fate is outcome.score.verdict),
        )
        if (seat := seats.get(person)) is not None:
            player = state.game.players[seat]
            row.played, row.won = 1, int(outcome.results[seat] is Result.WIN)
            row.survived, row.goals_met = int(player.alive), int(outcome.goals_met[seat] and not player.quit)
        if row.played or row.guessed:
            yield row
