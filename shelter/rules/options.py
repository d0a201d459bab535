"""What the host chooses before the start."""

from enum import StrEnum

from msgspec import Struct

MIN_PLAYERS = 4
MAX_PLAYERS = 12
MIN_PLAYERS_FOR_TRAITOR = 5

SPEECH_CHOICES = (30, 45, 60, 90)
DISCUSSION_CHOICES = (60, 120, 180)
QUICK_SPEECH = 30
QUICK_DISCUSSION = 60


class Mode(StrEnum):
    CLASSIC = "classic"
    QUICK = "quick"
    HARDCORE = "hardcore"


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
    extra_traits: tuple[str, ...] = ()
    """Values of `Trait` beyond the seven. In a game, exactly those that were dealt."""

    @property
    def speech_seconds(self) -> int:
        return QUICK_SPEECH if self.mode is Mode.QUICK else self.speech

    @property
    def discussion_seconds(self) -> int:
        return QUICK_DISCUSSION if self.mode is Mode.QUICK else self.discussion
