"""A table and its log without one person's name and words. Their seat and their cards stay, for the others' sake."""

import secrets

from msgspec.structs import replace

from shelter.state.draft import Draft
from shelter.state.log_entries import (
    BotStandsIn,
    Entry,
    HostChanged,
    ModeratorChanged,
    MuteChanged,
    Removed,
    Renamed,
    Said,
    SeatTaken,
)
from shelter.state.model import Member, PersonId, TableState
from shelter.state.names import told_apart
from shelter.state.namesakes import drop_numbers
from shelter.state.seat_commands import dismiss

# Both read the same in every language.
NO_NAME = "—"
NO_WORDS = "…"


def leave_without_trace(draft: Draft, person: PersonId) -> None:
    if person in draft.state.people:
        dismiss(draft, person, to_bot=True)
    draft.state = erase_from_state(draft.state, person)
    drop_numbers(draft)
    draft.counts_as_use = bool(draft.online)
    draft.entries[:] = [erase_from_entry(entry, person) for entry in draft.entries]


def erase_from_state(state: TableState, person: PersonId) -> TableState:
    # A seat with no person at all would count as a bot's.
    nobody = secrets.token_hex(8)

    def erased(member: Member) -> Member:
        if member.named_after != person:
            return member
        return Member(told_apart(NO_NAME, state.names), member.slot, member.person and nobody, gone=True)

    return replace(
        state.without_spectator(person),
        host=nobody if state.host == person else state.host,
        moderator=None if state.moderator_id == person else state.moderator,
        lobby_host=None if state.lobby_host == person else state.lobby_host,
        members=tuple(erased(member) for member in state.members),
        pack=None if state.pack_chosen_by == person else state.pack,
        pack_chosen_by=None if state.pack_chosen_by == person else state.pack_chosen_by,
        slipped={other: cards for other, cards in state.slipped.items() if other != person},
        removed=state.removed - {person},
        muted=state.muted - {person},
        one_room=tuple(other for other in state.one_room if other != person),
        namesakes={other: name for other, name in state.namesakes.items() if other != person},
        has_played={other: seat for other, seat in state.has_played.items() if other != person},
        forecasts={other: each for other, each in state.forecasts.items() if other != person},
    )


def erase_from_entry(entry: Entry, person: PersonId) -> Entry:
    """An entry is never dropped, so that a page's place in the log stays right."""
    match entry:
        case Said() if entry.person == person:
            return Said("", NO_NAME, NO_WORDS)
        case BotStandsIn() | Removed() | HostChanged() | ModeratorChanged() | MuteChanged() if entry.person == person:
            return replace(entry, name=NO_NAME, person=None)
        case Renamed() if entry.person == person:
            return Renamed(NO_NAME, NO_NAME)
        case SeatTaken():
            if entry.before_person == person:
                entry = replace(entry, before=NO_NAME, before_person=None)
            return replace(entry, after=NO_NAME, after_person=None) if entry.after_person == person else entry
        case _:
            return entry
