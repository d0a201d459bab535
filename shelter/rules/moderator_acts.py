"""What a moderator can do. An act names no closed card, so the log holds it as it is."""

from msgspec import Struct

from shelter.rules.phases import Seat
from shelter.rules.traits import Trait


class GiveFloor(Struct, frozen=True, tag="give-floor"):
    """An extra speech, after which the game goes on from where it was."""

    seat: Seat


class OpenVote(Struct, frozen=True, tag="open-vote"):
    """In place of the rest of the round's speeches and its discussion, even if the round had no vote."""


class DealTrait(Struct, frozen=True, tag="deal-trait"):
    seat: Seat
    trait: Trait


class DealAction(Struct, frozen=True, tag="deal-action"):
    seat: Seat


class SetSeats(Struct, frozen=True, tag="set-seats"):
    seats: int


class Reinstate(Struct, frozen=True, tag="reinstate"):
    """Undo the latest elimination."""

    seat: Seat


Act = GiveFloor | OpenVote | DealTrait | DealAction | SetSeats | Reinstate
