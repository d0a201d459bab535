"""A card of the lobby that is one line until it is tapped. The browser opens it, so it answers at once on any link."""

from collections.abc import Callable

from shelter.pages.components import Node
from shelter.pages.table.session import TableSession
from shelter.state.view import TableView


def folded_card(session: TableSession, name: str, summary: Callable[[TableView], str]) -> Node:
    """Returns the place for its content."""

    def draw(view: TableView) -> None:
        detail.text = summary(view)

    with Node("details", "card folded-card"):
        with Node("summary", testid=f"fold-{name}"), Node("span", "btn-text"):
            Node("h2", "", session.t(f"fold-{name}"))
            detail = Node("span", "btn-detail")
        body = Node("div", "folded-body")
    session.follow(detail, draw)
    return body
