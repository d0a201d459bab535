"""All that the relay is told about a table."""

from collections.abc import Mapping
from dataclasses import dataclass

SLOTS = 21
"""The most people who can send in one room."""


@dataclass(frozen=True)
class RoomPlan:
    slots: Mapping[int, str]
    """Who may send in each slot, by an opaque person id."""

    watchers: frozenset[str]
    """Who may only receive. Anyone who is in neither is refused."""

    speaker: int | None
    """The slot whose picture is large."""

    heard: frozenset[int]
    """The slots whose sound is forwarded."""

    screens: frozenset[str] = frozenset()
    """The watchers that a whole room looks at. They get every picture, where the rest get only the speaker's."""

    trial: bool = False
    """Anyone may open a trial, so it may not take from the players' share of a free tunnel."""

    def slot_of(self, person: str) -> int | None:
        return next((slot for slot, holder in self.slots.items() if holder == person), None)

    def admits(self, person: str) -> bool:
        return person in self.watchers or person in self.slots.values()
