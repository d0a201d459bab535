"""Everyone's open traits side by side, with my notes."""

from collections.abc import Mapping

from msgspec import Struct

from shelter.i18n.translator import Translator
from shelter.narration.phrases import action_item, action_name, trait_name
from shelter.pages.components import Item, Node, TraitFilter
from shelter.pages.table.broadcast import Values
from shelter.pages.table.panels.notes import follow_notes
from shelter.pages.table.panels.panel import panel
from shelter.pages.table.session import TableSession
from shelter.rules.pack import TRAITS, Trait
from shelter.rules.phases import Seat
from shelter.rules.view import SeatView
from shelter.state import limits
from shelter.state.view import TableView


class Comparison(Node, component="compare.js"):
    """It shows the traits that the tiles do."""


class RowModel(Struct):
    name: str
    icon: str | None
    played: list[Item]


def compare_panel(session: TableSession, notes: Mapping[int, Mapping[Seat, str]]) -> None:
    """`notes` are those written before this page opened, by sitting."""
    t, key = session.t, f"note.{session.person}.{session.table.id}"
    with panel("compare", t("compare-title"), t):
        by_trait = TraitFilter(t("compare-by"), t("compare-all"), {})
        comparison = Comparison(note_label=t("my-note"), note_key=key, note_length=limits.NOTE_LENGTH)
    session.broadcast.add(_rows)
    follow_notes(session, comparison, notes)

    def draw_filter(view: TableView) -> None:
        by_trait.props["kinds"] = _columns(view, t)

    session.follow(comparison, draw_filter)


def _columns(view: TableView, t: Translator) -> tuple[tuple[str, str], ...]:
    """Each trait's icon and name."""
    extra = view.game.options.extra_traits if view.game else ()
    return tuple([(trait.kind, trait_name(trait, t)) for trait in (*TRAITS, *map(Trait, extra))])


def _rows(view: TableView, t: Translator) -> Values:
    if view.game is None:
        return {}
    rows = [
        RowModel(name, None if player.alive else "door", _played(player, t))
        for name, player in zip(view.names, view.game.seats, strict=True)
    ]
    return {"compared": {"sitting": view.sitting, "columns": _columns(view, t), "rows": rows}}


def _played(player: SeatView, t: Translator) -> list[Item]:
    return [
        action_item(each.effect, t, t("my-action-played", card=action_name(each.effect, each.own, t)), own=each.own)
        for each in player.played_actions
    ]
