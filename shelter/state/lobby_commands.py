"""The host's commands that change several settings at once, or the order of the seats."""

import random
from dataclasses import dataclass

from shelter.state.draft import Draft
from shelter.state.errors import Denied, Why
from shelter.state.host_commands import HostCommand, SetOption
from shelter.state.host_settings import settings_of
from shelter.state.model import TableState

NEW_TABLE = TableState(id="", code="", host="")


@dataclass(frozen=True)
class SetOptions(HostCommand):
    """All of them, or none."""

    settings: tuple[tuple[str, object], ...]

    def run(self, draft: Draft) -> None:
        for name, value in self.settings:
            SetOption(name, value).run(draft)


@dataclass(frozen=True)
class SetListed(HostCommand):
    """Put one value on an option's list or take it off, so that two quick taps do not undo each other."""

    name: str
    value: str
    listed: bool

    def run(self, draft: Draft) -> None:
        others = tuple(each for each in getattr(draft.state.options, self.name) if each != self.value)
        SetOption(self.name, (*others, self.value) if self.listed else others).run(draft)


@dataclass(frozen=True)
class ResetSettings(HostCommand):
    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        draft.set(**settings_of(NEW_TABLE))


@dataclass(frozen=True)
class MoveSeat(HostCommand):
    """The others close up. A place past either end is that end, since someone may have just left."""

    slot: int
    place: int

    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        members = list(draft.state.members)
        moved = next((each for each in members if each.slot == self.slot), None)
        if moved is None:
            raise Denied(Why.NO_SUCH_PERSON)
        members.remove(moved)
        members.insert(max(0, self.place), moved)
        draft.set(members=tuple(members))


@dataclass(frozen=True)
class ShuffleSeats(HostCommand):
    seed: str

    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        members = draft.state.members
        draft.set(members=tuple(random.Random(self.seed).sample(members, len(members))))
