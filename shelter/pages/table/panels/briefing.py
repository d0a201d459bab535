"""The catastrophe, the bunker and the house rules: the intro, and the panel that keeps them at hand."""

from msgspec.structs import replace

from shelter.narration.house_rules import rule_items
from shelter.narration.phrases import bunker_items, event_item
from shelter.pages.assets import emblem
from shelter.pages.components import Items, Node
from shelter.pages.table.panels.panel import panel
from shelter.pages.table.session import TableSession
from shelter.state.view import TableView


def about_panel(session: TableSession) -> None:
    t = session.t

    def build(subject: tuple[int, bool]) -> Node:
        return briefing(session) if subject[1] else Node("p", "lead", t("tagline"))

    with panel("about", t("about"), t):
        session.when(lambda view: (view.sitting, view.game is not None), build)
        session.page.link(t("rules"), "/rules", data_icon="help", target="_blank")


def briefing(session: TableSession) -> Node:
    t, game = session.t, session.view.game
    assert game
    with Node("article", "briefing") as article:
        Node("img", "emblem", src=session.page.visitor.url(emblem(game.catastrophe.id)), alt="")
        Node("h2", "", t.of(game.catastrophe.title))
        Node("p", "story", t.of(game.catastrophe.story))
        facts = Items("bunker")
        # The briefing names the catastrophe and the seats already, chosen or not.
        options = replace(game.options, catastrophe=None, seats=None)
        Items("house-rules", rule_items(options, None, t), text_id="house-rule")

    def draw(view: TableView) -> None:
        if game := view.game:
            facts.items = (*bunker_items(game, t), *([event_item(game.round.event, t)] if game.round.event else []))

    session.follow(article, draw)
    return article
