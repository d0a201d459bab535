"""Keeps tables in step with the clubs and packs that they name, which their owners change on other pages and nodes."""

from dataclasses import dataclass

from msgspec.structs import replace

from shelter.state.draft import Draft
from shelter.state.model import TableState


@dataclass(frozen=True)
class ClubDeleted:
    club: str

    def concerns(self, state: TableState) -> bool:
        return state.club == self.club

    def __call__(self, draft: Draft) -> None:
        draft.counts_as_use = False
        if self.concerns(draft.state):
            draft.set(club=None)


@dataclass(frozen=True)
class PackChanged:
    key: str
    name: str
    """Empty if it has been deleted."""

    def concerns(self, state: TableState) -> bool:
        return state.pack is not None and any(each.key == self.key for each in state.pack.packs)

    def __call__(self, draft: Draft) -> None:
        draft.counts_as_use = False
        if not (chosen := draft.state.pack):
            return
        named = (replace(each, name=self.name) if each.key == self.key else each for each in chosen.packs)
        left = chosen.with_packs([each for each in named if each.name])
        draft.set(pack=left, pack_chosen_by=draft.state.pack_chosen_by if left else None)
