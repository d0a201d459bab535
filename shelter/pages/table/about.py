"""The catastrophe and the bunker: the intro, and the panel that keeps them at hand."""

from shelter.pages.assets import emblem
from shelter.pages.kit import Items, Node
from shelter.pages.table.panel import panel
from shelter.pages.table.phrases import bunker_items, event_item
from shelter.pages.table.visit import Visit
from shelter.state.view import TableView


def about_panel(visit: Visit) -> None:
    t = visit.t

    def build(subject: tuple[int, bool]) -> Node:
        return briefing(visit) if subject[1] else Node("p", "lead", t("tagline"))

    with panel("about", t("about"), t):
        visit.when(lambda view: (view.sitting, view.game is not None), build)
        visit.frame.link(t("rules"), "/rules", data_icon="help", target="_blank")


def briefing(visit: Visit) -> Node:
    t, game = visit.t, visit.view.game
    assert game
    with Node("article", "briefing") as article:
        Node("img", "emblem", src=visit.frame.visitor.url(emblem(game.catastrophe.id)), alt="")
        Node("h2", "", t.of(game.catastrophe.title))
        Node("p", "story", t.of(game.catastrophe.story))
        facts = Items("bunker")

    def draw(view: TableView) -> None:
        if game := view.game:
            facts.items = (*bunker_items(game, t), *([event_item(game.round.event, t)] if game.round.event else []))

    visit.follow(article, draw, lambda view: view.game and (view.game.bunker, view.game.round.event))
    return article
