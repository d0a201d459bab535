"""What the host chooses before the start."""

from enum import StrEnum

from msgspec import Struct

MIN_PLAYERS = 4
MAX_PLAYERS = 20
MIN_PLAYERS_FOR_TRAITOR = 5
FEWEST_SEATS = 2

SPEECH_CHOICES = (30, 45, 60, 90)
DISCUSSION_CHOICES = (60, 120, 180)
QUICK_SPEECH = 30
QUICK_DISCUSSION = 60
INTRO_SECONDS = 60
VOTE_SECONDS = 45
JUSTIFICATION_SECONDS = 20
FINAL_VOTE_SECONDS = 30
LAST_WORD_SECONDS = 25


class Mode(StrEnum):
    CLASSIC = "classic"
    QUICK = "quick"
    HARDCORE = "hardcore"


class Order(StrEnum):
    """Of the speeches in a round."""

    ROTATING = "rotating"
    FIXED = "fixed"
    ALTERNATING = "alternating"
    SHUFFLED = "shuffled"


class Options(Struct, frozen=True):
    mode: Mode = Mode.CLASSIC
    speech: int = 45
    discussion: int = 120
    open_votes: bool = False
    justification: bool = True
    events: bool = True
    goals: bool = True
    traitor: bool = False
    family: bool = False
    """Leaves out mature cards and the scoring of childbearing."""

    # House rules. house_rules.py says what each may be.
    no_clocks: bool = False
    intro: int = INTRO_SECONDS
    vote: int = VOTE_SECONDS
    defence: int = JUSTIFICATION_SECONDS
    """The length of a justification."""
    final_vote: int = FINAL_VOTE_SECONDS
    last_word: int = LAST_WORD_SECONDS
    catastrophe: str | None = None
    seats: int | None = None
    order: Order = Order.ROTATING
    cards_off: tuple[str, ...] = ()
    """Action cards that are not dealt, under any name that a pack gives them."""
    two_cards: bool = False
    extra_traits: tuple[str, ...] = ()
    """Values of `Trait` beyond the seven. In a game, exactly those that were dealt."""
    any_first_trait: bool = False
    last_out_votes: bool = False
    harsh: bool = False
    audience_vote: bool = False

    @property
    def fewest_players(self) -> int:
        return max(MIN_PLAYERS_FOR_TRAITOR if self.traitor else MIN_PLAYERS, (self.seats or 0) + 1)

    @property
    def speech_seconds(self) -> int:
        return QUICK_SPEECH if self.mode is Mode.QUICK else self.speech

    @property
    def discussion_seconds(self) -> int:
        return QUICK_DISCUSSION if self.mode is Mode.QUICK else self.discussion

    @property
    def cards_left_out(self) -> tuple[str, ...]:
        return (*self.cards_off, "extra_time") if self.no_clocks else self.cards_off
