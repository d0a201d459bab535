"""The moderator's role, and their commands.

The role is given in the lobby and belongs to one person until the game ends. While they are away the game runs by
its own rules, and the host can still pause it and move it on. Nobody inherits their acts or what they see.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from shelter.rules.commands import Moderate
from shelter.rules.facts import Moderated
from shelter.rules.moderator_acts import Act, Reinstate
from shelter.state import limits
from shelter.state.draft import Draft
from shelter.state.errors import Denied, Why
from shelter.state.host_commands import HostCommand
from shelter.state.model import Moderator, PersonId, Spectator
from shelter.state.seat_commands import drop_moderator, free_slot, has_room, take_lobby_seat, vacate


@dataclass(frozen=True)
class Appoint(HostCommand):
    """A player gives up their seat for it. Whoever it was before sits down again if there is room."""

    person: PersonId | None

    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        before = draft.state.moderator_id
        if self.person == before:
            return
        if self.person is None:
            drop_moderator(draft)
        else:
            _appoint(draft, self.person)
        if before and has_room(draft.state):
            take_lobby_seat(draft, before)


@dataclass(frozen=True)
class ShowSecrets(HostCommand):
    """Only in the lobby, where everyone is told before they have any."""

    shown: bool

    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        if (moderator := draft.state.moderator) is None:
            raise Denied(Why.NO_SUCH_PERSON)
        if self.shown != moderator.sees_secrets:
            draft.set(moderator=replace(moderator, sees_secrets=self.shown))
            draft.announce_moderator()


@dataclass(frozen=True)
class Intervene:
    act: Act

    def __call__(self, draft: Draft) -> None:
        if draft.person != draft.state.moderator_id:
            raise Denied(Why.NOT_THE_MODERATOR)
        if sum(isinstance(entry, Moderated) for entry in draft.log) >= limits.MODERATOR_ACTS:
            raise Denied(Why.TOO_MANY_ACTS, most=limits.MODERATOR_ACTS)
        draft.step(Moderate(draft.game.phase_id, self.act))
        if isinstance(self.act, Reinstate):
            _reopen_forecasts(draft, self.act)
            member = draft.state.members[self.act.seat]
            if member.gone and member.person and draft.state.running_game:
                vacate(draft, self.act.seat, to_bot=True)


def _appoint(draft: Draft, person: PersonId) -> None:
    name, seat = draft.name_of(person), draft.state.seat_of(person)
    draft.set(moderator=None)
    if seat is None:
        slot = free_slot(draft.state)
    else:
        # In their own slot, their picture does not restart.
        slot = draft.state.members[seat].slot
        vacate(draft, seat, to_bot=False)
        draft.set(spectators=(*draft.state.spectators, Spectator(person, name)))
    draft.set(moderator=Moderator(person, slot))
    draft.announce_moderator()


def _reopen_forecasts(draft: Draft, act: Reinstate) -> None:
    """Guesses that the undone elimination settled stand again, and whoever is back in the game has none."""
    forecasts = dict(draft.state.forecasts)
    for person, each in forecasts.items():
        if each.last_settled is not None:
            forecasts[person] = replace(
                each,
                next_out=each.last_settled if each.next_out is None else each.next_out,
                guessed=each.guessed - 1,
                right=each.right - (each.last_settled == act.seat),
                last_settled=None,
            )
    draft.set(forecasts=forecasts)
    if player := draft.state.members[act.seat].person:
        draft.drop_forecast(player)
