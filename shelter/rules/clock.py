"""A phase's deadline. The time is always passed in, in seconds."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

LONGEST_ANNOUNCEMENT = 20.0


class HeldBy(StrEnum):
    HOST = "host"
    EMPTY_TABLE = "empty_table"


class Clock(Struct, frozen=True):
    length: float
    ends_at: float
    runs_from: float = 0.0
    """Until then the presenter is talking, and the clock stands still."""
    held_at: float | None = None
    holds: frozenset[HeldBy] = frozenset()
    endless: bool = False
    """In a game with no clocks. It has no length and never runs out, but can still be held."""

    def left(self, now: float) -> float:
        return max(0.0, self.ends_at - max(self.runs_from, self._moment(now)))

    def announcement_left(self, now: float) -> float:
        return max(0.0, self.runs_from - self._moment(now))

    def has_run_out(self, now: float) -> bool:
        return not (self.holds or self.endless) and now >= self.ends_at

    def restarted(self, length: float, now: float) -> "Clock":
        """The next phase's clock: whatever holds this one holds that one too."""
        return Clock(length, now + length, now, now if self.holds else None, self.holds, self.endless)

    def extended(self, seconds: float) -> "Clock":
        return replace(self, length=self.length + seconds, ends_at=self.ends_at + seconds)

    def announcing(self, seconds: float, now: float, longest: float = LONGEST_ANNOUNCEMENT) -> "Clock":
        """Stand still for this long from now, instead of for what is left of an earlier announcement."""
        runs_from = self._moment(now) + min(max(seconds, 0.0), longest)
        return replace(self, runs_from=runs_from, ends_at=runs_from + self.left(now))

    def held(self, by: HeldBy, now: float) -> "Clock":
        return replace(self, held_at=self._moment(now), holds=self.holds | {by})

    def released(self, by: HeldBy, now: float) -> "Clock":
        if by not in self.holds:
            return self
        if holds := self.holds - {by}:
            return replace(self, holds=holds)
        return Clock(self.length, now + self.left(now), now, endless=self.endless)

    def _moment(self, now: float) -> float:
        return now if self.held_at is None else self.held_at
