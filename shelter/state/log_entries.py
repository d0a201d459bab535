"""What a table's log records besides the facts of its game. All of it is public.

Each name is stored with the person who bears it, so that it can be erased when they ask.
"""

from enum import StrEnum

from msgspec import Struct

from shelter.rules.facts import Fact
from shelter.state.talk import Pleaded, Remark


class GameStarted(Struct, frozen=True, tag="game_started"):
    pass


class PollClosed(Struct, frozen=True, tag="poll_closed"):
    totals: dict[int, int]
    """The audience's votes against each seat, most first, at the instant that the ballot closed."""


class SeatTaken(Struct, frozen=True, tag="seat_taken"):
    before: str
    after: str
    by_host: bool
    before_person: str | None = None
    after_person: str | None = None
    seat: int | None = None


class Renamed(Struct, frozen=True, tag="renamed"):
    before: str
    after: str
    person: str | None = None


class BotStandsIn(Struct, frozen=True, tag="bot_stands_in"):
    name: str
    person: str | None = None


class Removed(Struct, frozen=True, tag="removed"):
    name: str
    person: str | None = None


class HostChanged(Struct, frozen=True, tag="host_changed"):
    name: str
    person: str | None = None


class ModeratorChanged(Struct, frozen=True, tag="moderator_changed"):
    name: str | None
    """None if there is none now."""
    person: str | None = None
    sees_secrets: bool = False


class MuteChanged(Struct, frozen=True, tag="mute_changed"):
    name: str
    muted: bool
    person: str | None = None


class Deed(StrEnum):
    PAUSED = "paused"
    RESUMED = "resumed"
    ADDED_TIME = "added-time"
    SKIPPED = "skipped"
    SKIPPED_LINE = "skipped-line"
    ENDED_GAME = "ended-game"
    RENEWED_INVITATION = "renewed-invitation"


class HostDid(Struct, frozen=True, tag="host_did"):
    deed: Deed


class Said(Struct, frozen=True, tag="said"):
    person: str
    name: str
    text: str


Aside = SeatTaken | Renamed | BotStandsIn | Removed | HostChanged | ModeratorChanged | MuteChanged | HostDid | Said
"""What people can add to a log without end. A game's own entries are few."""
Entry = Fact | Remark | Pleaded | GameStarted | PollClosed | Aside


class Reaction(Struct, frozen=True):
    """Shown for a moment and never stored."""

    name: str
    emoji: str


REACTIONS = ("👏", "😂", "😱", "🤔", "🔥", "💀")
