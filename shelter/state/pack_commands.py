"""The host's changes to a table's packs. Each starts from the draft, so that two quick taps do not undo each other."""

from dataclasses import dataclass

from msgspec.structs import replace

from shelter.state.draft import Draft
from shelter.state.host_commands import ChoosePack, HostCommand
from shelter.state.model import PackChoice


@dataclass(frozen=True)
class AddPack(HostCommand):
    pack: PackChoice
    library: frozenset[str]
    """The keys of the host's packs. An earlier host's are dropped, so that erasing one person clears a whole choice."""

    def run(self, draft: Draft) -> None:
        chosen = draft.state.pack or self.pack
        others = [each for each in chosen.packs if each.key in self.library - {self.pack.key}]
        ChoosePack(chosen.with_packs([*others, self.pack])).run(draft)


@dataclass(frozen=True)
class DropPack(HostCommand):
    key: str

    def run(self, draft: Draft) -> None:
        if chosen := draft.state.pack:
            ChoosePack(chosen.with_packs([each for each in chosen.packs if each.key != self.key])).run(draft)


@dataclass(frozen=True)
class SetPackUse(HostCommand):
    replaces: bool

    def run(self, draft: Draft) -> None:
        if chosen := draft.state.pack:
            ChoosePack(replace(chosen, replaces=self.replaces)).run(draft)


@dataclass(frozen=True)
class RereadPacks(HostCommand):
    def run(self, draft: Draft) -> None:
        if chosen := draft.state.pack:
            ChoosePack(replace(chosen, edits=chosen.edits + 1)).run(draft)
