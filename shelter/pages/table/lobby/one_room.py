"""Leads the host of a table around a television to open the shared screen, where alone the presenter is heard."""

from shelter.pages.components import Node
from shelter.pages.table.session import TableSession
from shelter.state.view import TableView


def screen_prompt(session: TableSession) -> None:
    t, page = session.t, session.page

    def build(shown: tuple[str, str | None, bool]) -> Node:
        path, address, is_open = shown
        if is_open:
            return Node("p", "hint screen-open", t("screen-is-open"), data_icon="check", testid="screen-is-open")
        with Node("div", "screen-prompt", testid="screen-prompt") as box:
            Node("p", "", t("screen-prompt"))
            page.link(t("screen-open"), path, "btn", data_icon="tv", target="_blank", testid="open-screen")
            if address:
                Node("p", "hint", t("screen-address"))
                Node("p", "screen-address", address, testid="screen-address")
        return box

    def subject(view: TableView) -> tuple[str, str | None, bool] | None:
        if not view.call.television:
            return None
        path = f"/t/{view.code}/tv"
        address = None if view.invitation_hidden else session.link(path)
        return path, address, bool(page.services.rooms.pages_of(session.table, None))

    session.when(subject, build)
