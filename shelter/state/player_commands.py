"""Commands of those who play, and of those who are out or watching."""

from dataclasses import dataclass

from msgspec.structs import replace

from shelter.rules import commands
from shelter.rules.clock import HeldBy
from shelter.rules.pack import Trait, Verdict
from shelter.rules.phases import Justification, Seat, Vote
from shelter.state import limits
from shelter.state.draft import Draft
from shelter.state.errors import Denied, Why
from shelter.state.log_entries import Said
from shelter.state.model import Forecast
from shelter.state.names import clean_line


class Move:
    """A move in the game, by the actor's own seat."""

    def __call__(self, draft: Draft) -> None:
        seat = draft.seat
        if HeldBy.HOST in draft.game.clock.holds:
            raise Denied(Why.PAUSED)
        draft.step(self.command(seat, draft.game.phase_id))

    def command(self, seat: Seat, phase_id: int) -> commands.Command:
        raise NotImplementedError


@dataclass(frozen=True)
class Done(Move):
    def command(self, seat: Seat, phase_id: int) -> commands.Command:
        return commands.Done(seat, phase_id)


@dataclass(frozen=True)
class Reveal(Move):
    trait: Trait

    def command(self, seat: Seat, phase_id: int) -> commands.Command:
        return commands.Reveal(seat, phase_id, self.trait)


@dataclass(frozen=True)
class CastVote(Move):
    target: Seat

    def command(self, seat: Seat, phase_id: int) -> commands.Command:
        return commands.CastVote(seat, phase_id, self.target)


@dataclass(frozen=True)
class Play(Move):
    target: Seat | None = None
    traits: tuple[Trait, ...] = ()
    card: int = 0

    def command(self, seat: Seat, phase_id: int) -> commands.Command:
        return commands.Play(seat, phase_id, self.target, self.traits, self.card)


@dataclass(frozen=True)
class ComeBack:
    """Stop being marked away."""

    def __call__(self, draft: Draft) -> None:
        draft.step(commands.SetPresence(draft.seat, present=True))


@dataclass(frozen=True)
class Say:
    text: str

    def __call__(self, draft: Draft) -> None:
        name = draft.name_of(draft.person)
        if len(self.text) > limits.CHAT_LENGTH:
            raise Denied(Why.CHAT_TOO_LONG, most=limits.CHAT_LENGTH)
        if not (text := clean_line(self.text)):
            raise Denied(Why.CHAT_EMPTY)
        if draft.person in draft.state.muted:
            raise Denied(Why.MUTED)
        draft.tell(Said(draft.person, name, text))


@dataclass(frozen=True)
class Predict:
    """Guess who leaves next, or the colony's fate. It changes nothing in the game."""

    next_out: Seat | None = None
    fate: Verdict | None = None

    def __call__(self, draft: Draft) -> None:
        person, game = draft.person, draft.state.running_game
        if game is None:
            raise Denied(Why.NO_GAME)
        if person == draft.state.moderator_id:
            raise Denied(Why.MODERATOR_DOES_NOT_PLAY)
        if draft.state.seat_of(person) in game.living:
            raise Denied(Why.STILL_PLAYING)
        forecast = draft.state.forecasts.get(person) or Forecast(draft.name_of(person))
        if self.next_out is not None:
            if isinstance(game.phase, Vote | Justification):
                raise Denied(Why.BETS_CLOSED)
            if self.next_out not in game.living:
                raise Denied(Why.NO_SUCH_PERSON)
            forecast = replace(forecast, next_out=self.next_out)
        draft.set(forecasts=draft.state.forecasts | {person: replace(forecast, fate=self.fate or forecast.fate)})
