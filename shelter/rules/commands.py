"""What can be asked of a game, and why it may say no."""

from enum import StrEnum

from msgspec import Struct

from shelter.rules.clock import LONGEST_ANNOUNCEMENT, HeldBy
from shelter.rules.moderator_acts import Act
from shelter.rules.pack import Trait
from shelter.rules.phases import Seat


class Move(Struct, frozen=True):
    """A player's command. It names the phase it was made in, so a click that arrives late lands nowhere."""

    seat: Seat
    phase_id: int


class Done(Move, frozen=True):
    """Finish my speech, or say that I am ready."""


class Reveal(Move, frozen=True):
    trait: Trait


class CastVote(Move, frozen=True):
    target: Seat


class Play(Move, frozen=True):
    """Play my action card."""

    target: Seat | None = None
    traits: tuple[Trait, ...] = ()
    card: int = 0
    """Which of `Player.actions`."""


class Timeout(Struct, frozen=True):
    phase_id: int


class Skip(Struct, frozen=True):
    """End the phase now, without holding it against those who have not acted."""

    phase_id: int


class Extend(Struct, frozen=True):
    phase_id: int
    seconds: int


class Announce(Struct, frozen=True):
    """The presenter needs this long from now; 0 cuts an announcement short."""

    seconds: float
    longest: float = LONGEST_ANNOUNCEMENT


class Hold(Struct, frozen=True):
    by: HeldBy


class Release(Struct, frozen=True):
    by: HeldBy


class SetPresence(Struct, frozen=True):
    seat: Seat
    present: bool


class Quit(Struct, frozen=True):
    seat: Seat


class SetAudienceVote(Struct, frozen=True):
    """The poll on the ballot under way has a new leader, or none."""

    phase_id: int
    target: Seat | None


class Moderate(Struct, frozen=True):
    phase_id: int
    act: Act


Command = (
    Done
    | Reveal
    | CastVote
    | Play
    | Timeout
    | Skip
    | Extend
    | Announce
    | Hold
    | Release
    | SetPresence
    | Quit
    | SetAudienceVote
    | Moderate
)


class Reason(StrEnum):
    """None of these depends on a secret."""

    TOO_FEW_PLAYERS = "too-few-players"
    TOO_MANY_PLAYERS = "too-many-players"
    TRAITOR_NEEDS_FIVE = "traitor-needs-five"
    TOO_MANY_SEATS = "too-many-seats"
    NO_SUCH_CATASTROPHE = "no-such-catastrophe"
    BAD_OPTIONS = "bad-options"
    PACK_TOO_SMALL = "pack-too-small"

    GAME_OVER = "game-over"
    NO_SUCH_SEAT = "no-such-seat"
    TOO_LATE = "too-late"
    TOO_EARLY = "too-early"
    NOT_NOW = "not-now"
    NOT_YOUR_TURN = "not-your-turn"
    YOU_ARE_OUT = "you-are-out"
    ALREADY_READY = "already-ready"
    ALREADY_OPEN = "already-open"
    NO_TRAIT_DUE = "no-trait-due"
    ALREADY_VOTED = "already-voted"
    VOTE_FOR_SELF = "vote-for-self"
    NOT_A_CANDIDATE = "not-a-candidate"

    NO_CARD = "no-card"
    CARDS_JAMMED = "cards-jammed"
    BAD_TARGET = "bad-target"
    BAD_TRAITS = "bad-traits"
    NOTHING_CLOSED = "nothing-closed"
    ALREADY_HEALTHY = "already-healthy"
    SAME_CARDS = "same-cards"
    TARGET_HAS_NO_CARD = "target-has-no-card"
    ALREADY_IN_FORCE = "already-in-force"
    NOBODY_LEFT_TO_NAME = "nobody-left-to-name"
    NOTHING_TO_FIND = "nothing-to-find"
    NO_FEATURES = "no-features"
    NO_SPEECH_LEFT = "no-speech-left"


class Refusal(Exception):
    """The command is not allowed, and has changed nothing."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.value)
        self.reason = reason
