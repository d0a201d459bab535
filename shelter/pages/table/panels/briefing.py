"""The catastrophe, the bunker and the house rules: the intro, and the panel that keeps them at hand."""

from msgspec.structs import replace

from shelter.i18n.translator import Translator
from shelter.narration.house_rules import rule_items
from shelter.narration.phrases import bunker_items, event_item
from shelter.pages.assets import emblem
from shelter.pages.components import Node
from shelter.pages.table.broadcast import Values
from shelter.pages.table.panels.panel import panel
from shelter.pages.table.session import TableSession
from shelter.state.view import TableView


class Briefing(Node, component="briefing.js"):
    """It is empty in the lobby, and outside its `phases` if it has any."""


def about_panel(session: TableSession) -> None:
    t = session.t
    with panel("about", t("about"), t):
        briefing(session, otherwise=t("tagline-at-table"))
        session.page.link(t("rules"), "/rules", data_icon="help", target="_blank")


def briefing(session: TableSession, phases: tuple[str, ...] | None = None, otherwise: str | None = None) -> Node:
    session.broadcast.add(_catastrophe)
    session.broadcast.add(_bunker)
    return Briefing(prefix=session.page.visitor.prefix, phases=phases, otherwise=otherwise)


def _catastrophe(view: TableView, t: Translator) -> Values:
    if not (game := view.game):
        return {}
    # The briefing names the catastrophe and the seats already, chosen or not.
    rules = rule_items(replace(game.options, catastrophe=None, seats=None), None, t)
    title, story = t.of(game.catastrophe.title), t.of(game.catastrophe.story)
    return {"briefing": {"emblem": emblem(game.catastrophe.id), "title": title, "story": story, "rules": rules}}


def _bunker(view: TableView, t: Translator) -> Values:
    if not (game := view.game):
        return {}
    return {"bunker": (*bunker_items(game, t), *([event_item(game.round.event, t)] if game.round.event else []))}
