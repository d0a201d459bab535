"""Leads the host of a table around a television to open the shared screen, where alone the presenter is heard."""

from shelter.pages.components import Node
from shelter.pages.table.session import TableSession
from shelter.state.view import TableView


def screen_prompt(session: TableSession) -> None:
    t, page = session.t, session.page

    def build(shown: tuple[str, bool, bool]) -> Node:
        code, is_hidden, is_open = shown
        if is_open:
            return Node("p", "hint screen-open", t("screen-is-open"), data_icon="check", testid="screen-is-open")
        with Node("div", "screen-prompt", testid="screen-prompt") as box:
            Node("p", "", t("screen-prompt"))
            page.link(t("screen-open"), f"/t/{code}/tv", "btn", data_icon="tv", target="_blank", testid="open-screen")
            if not is_hidden:
                Node("p", "hint", t("screen-address"))
                Node("p", "screen-address", session.link(f"/t/{code}/tv"))
        return box

    def subject(view: TableView) -> tuple[str, bool, bool] | None:
        if not view.call.television:
            return None
        return view.code, view.invitation_hidden, bool(page.services.rooms.pages_of(session.table, None))

    session.when(subject, build)
