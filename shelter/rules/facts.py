"""What the log records. Every fact is public: a secret result lives in its player's own state."""

from enum import StrEnum

from msgspec import Struct, field

from shelter.rules.moderator_acts import Act
from shelter.rules.pack import Card, OwnAction, Trait, Verdict
from shelter.rules.phases import Seat


class OpenedBy(StrEnum):
    CHOICE = "choice"
    CHANCE = "chance"
    RULE = "rule"
    """The first round, an event or an action card."""


class RoundStarted(Struct, frozen=True, tag="round_started"):
    number: int
    event: str | None


class QuotaSet(Struct, frozen=True, tag="quota_set"):
    """How the round stands after its event."""

    alive: int
    seats: int
    quota: int
    starter: Seat


class TraitOpened(Struct, frozen=True, tag="trait_opened"):
    seat: Seat
    trait: Trait
    card: Card
    by: OpenedBy


class TraitChanged(Struct, frozen=True, tag="trait_changed"):
    """A new card lies open in this place."""

    seat: Seat
    trait: Trait
    card: Card


class CardPlayed(Struct, frozen=True, omit_defaults=True, tag="card_played"):
    seat: Seat
    card: str
    target: Seat | None
    own: OwnAction | None = None


class FeatureGained(Struct, frozen=True, tag="feature_gained"):
    feature: Card


class FeatureLost(Struct, frozen=True, tag="feature_lost"):
    feature: Card


class BallotClosed(Struct, frozen=True, tag="ballot_closed"):
    final: bool
    votes: dict[Seat, Seat]
    totals: dict[Seat, int]
    """Counted votes, most first."""
    weights: dict[Seat, int] = field(default_factory=dict)
    """Of the voters whose vote did not count as one."""
    audience: Seat | None = None
    """Whom the audience's vote went against. It is in the totals."""


class SuspectsNamed(Struct, frozen=True, tag="suspects_named"):
    suspects: tuple[Seat, ...]
    by_lot: tuple[Seat, ...]


class LotDrawn(Struct, frozen=True, tag="lot_drawn"):
    among: tuple[Seat, ...]
    drawn: Seat


class Tied(Struct, frozen=True, tag="tied"):
    among: tuple[Seat, ...]
    put_off: int


class Vetoed(Struct, frozen=True, tag="vetoed"):
    seat: Seat
    put_off: int


class Eliminated(Struct, frozen=True, tag="eliminated"):
    seat: Seat


class PlayerQuit(Struct, frozen=True, tag="player_quit"):
    seat: Seat


class Moderated(Struct, frozen=True, tag="moderated"):
    act: Act


class DoorsClosed(Struct, frozen=True, tag="doors_closed"):
    survivors: tuple[Seat, ...]
    verdict: Verdict


Fact = (
    RoundStarted
    | QuotaSet
    | TraitOpened
    | TraitChanged
    | CardPlayed
    | FeatureGained
    | FeatureLost
    | BallotClosed
    | SuspectsNamed
    | LotDrawn
    | Tied
    | Vetoed
    | Eliminated
    | PlayerQuit
    | Moderated
    | DoorsClosed
)
