"""Commands by which people come, sit down and go."""

from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from shelter.rules.commands import Quit, SetPresence
from shelter.rules.options import MAX_PLAYERS
from shelter.rules.phases import Seat
from shelter.state import limits
from shelter.state.draft import Draft
from shelter.state.errors import Denied, Why
from shelter.state.log_entries import BotStandsIn, HostChanged, MuteChanged, SeatTaken
from shelter.state.model import Member, PersonId, Spectator, TableState
from shelter.state.namesakes import claim_name, drop_numbers


@dataclass(frozen=True)
class Join:
    """Come to the table: to a seat while the lobby has one, otherwise to watch."""

    name: str

    def __call__(self, draft: Draft) -> None:
        person, state = draft.actor, draft.state
        assert person is not None
        if person in state.people:
            return
        check_entry(state, person)
        if state.game is None and has_room(state):
            _sit_in_lobby(draft, person, claim_name(draft, person, self.name))
            return
        _make_room_to_watch(draft)
        name = claim_name(draft, person, self.name)
        draft.set(spectators=(*draft.state.spectators, Spectator(person, name)))


@dataclass(frozen=True)
class SitDown:
    """A spectator takes a seat in the lobby."""

    def __call__(self, draft: Draft) -> None:
        person = draft.person
        draft.require_lobby()
        if person in draft.state.sitters:
            raise Denied(Why.ALREADY_SEATED)
        if not has_room(draft.state):
            raise Denied(Why.TABLE_FULL)
        if person == draft.state.moderator_id:
            drop_moderator(draft)
        take_lobby_seat(draft, person)


@dataclass(frozen=True)
class StandUp:
    """Give up a seat in the lobby, and watch."""

    def __call__(self, draft: Draft) -> None:
        draft.require_lobby()
        seat = draft.seat
        _make_room_to_watch(draft)
        spectator = Spectator(draft.person, draft.name_of(draft.person))
        vacate(draft, seat, to_bot=False)
        draft.set(spectators=(*draft.state.spectators, spectator))


@dataclass(frozen=True)
class TakeOver:
    """A spectator takes the seat that a bot is playing."""

    seat: Seat

    def __call__(self, draft: Draft) -> None:
        person = draft.person
        if self.seat not in open_seats(draft.state):
            raise Denied(Why.SEAT_TAKEN)
        give_seat(draft, self.seat, person, by_host=False)


@dataclass(frozen=True)
class Leave:
    to_bot: bool = True
    """Mid-game, whether a bot plays on. Otherwise the player is out."""

    def __call__(self, draft: Draft) -> None:
        dismiss(draft, draft.person, to_bot=self.to_bot)


@dataclass(frozen=True)
class ShareRoom:
    """Say that I am, or am not, in one room with others, so that only one of our devices has sound."""

    sharing: bool

    def __call__(self, draft: Draft) -> None:
        person = draft.person
        others = tuple(other for other in draft.state.one_room if other != person)
        draft.set(one_room=(*others, person) if self.sharing else others)


def check_entry(state: TableState, person: PersonId | None) -> None:
    """Refuse a newcomer whom the host keeps out."""
    if person in state.removed:
        raise Denied(Why.REMOVED)
    if state.locked:
        raise Denied(Why.TABLE_LOCKED)


def has_room(state: TableState) -> bool:
    """A bot gives its seat up to a person."""
    return len(state.sitters) < MAX_PLAYERS


def open_seats(state: TableState) -> list[Seat]:
    """Living seats that bots are playing."""
    game = state.running_game
    return [seat for seat in game.living if state.members[seat].person is None] if game else []


def add_member(draft: Draft, name: str, person: PersonId | None) -> None:
    members = draft.state.members
    if len(members) >= MAX_PLAYERS:
        raise Denied(Why.TABLE_FULL)
    draft.set(members=(*members, Member(name, free_slot(draft.state), person)))


def free_slot(state: TableState) -> int:
    """The lowest, since a page sets up the higher ones only once they are needed."""
    taken = {each.slot for each in (*state.members, state.moderator) if each}
    return next(slot for slot in count() if slot not in taken)


def take_lobby_seat(draft: Draft, spectator: PersonId) -> None:
    name = draft.name_of(spectator)
    draft.state = draft.state.without_spectator(spectator)
    _sit_in_lobby(draft, spectator, name)


def drop_moderator(draft: Draft) -> None:
    draft.set(moderator=None)
    draft.announce_moderator()


def give_seat(draft: Draft, seat: Seat, person: PersonId, *, by_host: bool) -> None:
    state = draft.state
    if person in state.sitters:
        raise Denied(Why.ALREADY_SEATED)
    if person == state.moderator_id:
        raise Denied(Why.MODERATOR_DOES_NOT_PLAY)
    # Whoever has held another seat knows its secrets.
    if state.has_played.get(person, seat) != seat:
        raise Denied(Why.ALREADY_PLAYED)
    before, name = state.members[seat], draft.name_of(person)
    draft.state = state.without_spectator(person).with_member(seat, Member(name, before.slot, person))
    draft.set(has_played=state.has_played | {person: seat})
    draft.drop_forecast(person)
    draft.tell(SeatTaken(before.name, name, by_host, before.named_after, person, seat))
    draft.step(SetPresence(seat, present=True))
    if before.sitter:
        dismiss(draft, before.sitter, to_bot=False)
    drop_numbers(draft)


def dismiss(draft: Draft, person: PersonId, *, to_bot: bool) -> None:
    """Take a person off the table altogether."""
    seat = draft.state.seat_of(person)
    if seat is not None:
        vacate(draft, seat, to_bot=to_bot)
    if person == draft.state.moderator_id and not draft.state.running_game:
        drop_moderator(draft)
    state = draft.state = draft.state.without_spectator(person)
    if person == state.host and (people := state.people):
        make_host(draft, next((other for other in people if other in draft.online), people[0]))
    draft.set(
        one_room=tuple(other for other in state.one_room if other != person),
        lobby_host=None if state.lobby_host in (person, draft.state.host) else state.lobby_host,
    )
    if state.running_game:
        draft.drop_forecast(person)
    drop_numbers(draft)


def vacate(draft: Draft, seat: Seat, *, to_bot: bool) -> None:
    state, member = draft.state, draft.state.members[seat]
    if state.game is None:
        draft.set(members=(*state.members[:seat], *state.members[seat + 1 :]))
        return
    running = state.running_game is not None
    alive = running and state.game.players[seat].alive
    stand_in = alive and to_bot
    if stand_in:
        draft.tell(BotStandsIn(member.name, member.person))
        member = replace(member, person=None, stands_in_for=member.person)
    draft.state = state.with_member(seat, replace(member, gone=True))
    if running:
        draft.step(Quit(seat) if alive and not to_bot else SetPresence(seat, present=stand_in))


def make_host(draft: Draft, person: PersonId) -> None:
    draft.set(host=person, lobby_host=None)
    draft.tell(HostChanged(draft.name_of(person), person))
    # Nobody else could unmute them.
    if person in draft.state.muted:
        draft.set(muted=draft.state.muted - {person})
        draft.tell(MuteChanged(draft.name_of(person), False, person))


def _make_room_to_watch(draft: Draft) -> None:
    """In a full audience, whoever came first among those who have gone away gives up their place."""
    state = draft.state
    staying = {*draft.online, state.host, state.moderator_id}
    away = (each.person for each in state.spectators if each.person not in staying)
    while len(draft.state.spectators) >= limits.SPECTATORS:
        if (person := next(away, None)) is None:
            raise Denied(Why.AUDIENCE_FULL, most=limits.SPECTATORS)
        dismiss(draft, person, to_bot=False)


def _sit_in_lobby(draft: Draft, person: PersonId, name: str) -> None:
    members = draft.state.members
    if len(members) >= MAX_PLAYERS:
        vacate(draft, max(seat for seat, member in enumerate(members) if member.person is None), to_bot=False)
    add_member(draft, name, person)
    drop_numbers(draft)
