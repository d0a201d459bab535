"""For the front page: links to the tables where a person still has a place."""

from collections.abc import Sequence

from shelter.pages.components import Node
from shelter.pages.context import PageContext
from shelter.state.codes import spaced
from shelter.state.view import TableView


def way_back(page: PageContext, tables: Sequence[TableView]) -> None:
    t = page.t
    for view in tables:
        href = page.visitor.url(f"/t/{view.code}")
        link = Node("a", "btn way-back", href=href, data_icon="door", testid="my-table")
        with link, Node("span", "btn-text"):
            Node(
                "span",
                "btn-label",
                t("way-back-watch" if view.seat is None and not view.moderating else "way-back-play"),
            )
            Node("span", "btn-detail", _describe(page, view))


def _describe(page: PageContext, view: TableView) -> str:
    t, game = page.t, view.game
    if game is None:
        return t("way-back-lobby", code=spaced(view.code))
    return t("way-back-over" if game.ending else "way-back-running", catastrophe=t.of(game.catastrophe.title))
