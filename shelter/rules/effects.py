"""Lasting effects of cards and events, and the fixed questions that the engine asks them."""

from collections.abc import Iterable
from enum import StrEnum
from math import prod

from msgspec import Struct

from shelter.rules.phases import Seat


class VoteWeight(Struct, frozen=True, tag="vote_weight"):
    seat: Seat
    weight: int


class Immunity(Struct, frozen=True, tag="immunity"):
    seat: Seat


class Veto(Struct, frozen=True, tag="veto"):
    seat: Seat


class ExtraTime(Struct, frozen=True, tag="extra_time"):
    seat: Seat
    seconds: int


class SpeechLimit(Struct, frozen=True, tag="speech_limit"):
    seconds: int


class OpenVotes(Struct, frozen=True, tag="open_votes"):
    pass


class NoCards(Struct, frozen=True, tag="no_cards"):
    pass


Effect = VoteWeight | Immunity | Veto | ExtraTime | SpeechLimit | OpenVotes | NoCards


class Until(StrEnum):
    NEXT_VOTE = "next_vote"
    ROUND_END = "round_end"
    OWN_SPEECH = "own_speech"


class Lasting(Struct, frozen=True):
    effect: Effect
    until: Until
    seat: Seat | None = None
    """Whose speech ends it, for `Until.OWN_SPEECH`."""


class Effects(Struct, frozen=True):
    """Everything in force. All of it is public, since the table saw the card or the event."""

    lasting: tuple[Lasting, ...] = ()

    def plus(self, effect: Effect, until: Until, seat: Seat | None = None) -> "Effects":
        return Effects((*self.lasting, Lasting(effect, until, seat)))

    def after(self, moment: Until, seat: Seat | None = None) -> "Effects":
        return Effects(tuple(each for each in self.lasting if (each.until, each.seat) != (moment, seat)))

    def __contains__(self, effect: Effect) -> bool:
        return bool(self.lasting) and effect in self.active

    @property
    def active(self) -> list[Effect]:
        return [each.effect for each in self.lasting]

    def vote_weight(self, voter: Seat) -> int:
        return prod(each.weight for each in self.active if isinstance(each, VoteWeight) and each.seat == voter)

    def unusual_weights(self, voters: Iterable[Seat]) -> dict[Seat, int]:
        return {voter: weight for voter in voters if (weight := self.vote_weight(voter)) != 1} if self.lasting else {}

    def speech_seconds(self, speaker: Seat, usual: int) -> int:
        limit = min([usual, *(each.seconds for each in self.active if isinstance(each, SpeechLimit))])
        return limit + sum(each.seconds for each in self.active if isinstance(each, ExtraTime) and each.seat == speaker)
