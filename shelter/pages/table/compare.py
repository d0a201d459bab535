"""Everyone's open traits side by side, with my notes."""

import asyncio
import random
from collections.abc import Mapping

from nicegui import binding

from shelter.pages.kit import Item, Items, Node, Note, Sieve
from shelter.pages.table.panel import panel
from shelter.pages.table.phrases import action_item, open_traits
from shelter.pages.table.visit import Visit
from shelter.rules.pack import TRAITS
from shelter.rules.phases import Seat
from shelter.state import limits
from shelter.state.view import TableView

FILLED_WITHIN = 0.25


@binding.bindable_dataclass
class RowModel:
    name: str = ""
    icon: str | None = None
    traits: tuple[Item, ...] = ()


def compare_panel(visit: Visit, notes: Mapping[int, Mapping[Seat, str]]) -> None:
    """`notes` are those written before this page opened, by sitting."""
    t = visit.t

    def build(sitting: int) -> Node:
        rows = Node("ul", "comparison")
        if visit.news.entries:
            # The panel is closed as a game starts, and building it on every page at once would hold up other tables.
            asyncio.get_running_loop().call_later(random.uniform(0, FILLED_WITHIN), fill, rows, sitting)
        else:
            fill(rows, sitting)
        return rows

    def fill(rows: Node, sitting: int) -> None:
        if rows.is_deleted or visit.table.view(None).sitting != sitting:
            return
        with rows:
            models = [
                _row(visit, seat, notes.get(sitting, {}).get(seat, "")) for seat in range(len(visit.view.members))
            ]
        drawn: dict[Seat, object] = {}

        def draw(view: TableView) -> None:
            for seat, player in enumerate(view.game.seats if view.game else ()):
                if drawn.get(seat) != (inputs := (player, view.members[seat].name)):
                    drawn[seat], model = inputs, models[seat]
                    model.name, model.icon = view.members[seat].name, None if player.alive else "door"
                    played = [action_item(player.played, t, _played(visit, player.played))] if player.played else []
                    model.traits = (*visit.shared(open_traits, t)[seat], *played)

        visit.follow(rows, draw, lambda view: view.game and (view.game.seats, view.members))

    with panel("compare", t("compare-title"), t):
        Sieve(t("compare-by"), t("compare-all"), {trait: t(f"trait-{trait}") for trait in TRAITS})
        visit.when(lambda view: view.sitting if view.game else None, build)


def _played(visit: Visit, card: str) -> str:
    return visit.t("my-action-played", card=visit.t(f"card-{card}"))


def _row(visit: Visit, seat: Seat, note: str) -> RowModel:
    frame, table, model = visit.frame, visit.table, RowModel()

    async def write(text: str) -> bool:
        with frame.refusals():
            await frame.services.notes.write(table.state, str(visit.person), seat, text)
            return True
        return False

    with Node("li", "compared", data_compared=seat):
        Node("h3", dir="auto").bind(model, text="name", data_icon="icon")
        Items("traits").bind(model, items="traits")
        if seat != visit.view.seat:
            key = f"note.{table.state.id}.{visit.view.sitting}.{seat}"
            Note(visit.t("my-note"), note, key, limits.NOTE_LENGTH, write)
    return model
