"""Everyone's closed cards, for a moderator whom the lobby has allowed them. Others' pages have no such panel."""

from collections.abc import Iterator

from nicegui import ui

from shelter.i18n.translator import Translator
from shelter.narration.phrases import action_item, goal_text, trait_items
from shelter.pages.components import Button, Item, Items, Node
from shelter.pages.table.panels.panel import panel
from shelter.pages.table.session import TableSession
from shelter.state.view import TableView


def secrets_tab(session: TableSession) -> None:
    def build(_: bool) -> ui.element:
        look = {"data_icon": "eye", "data_opens": "secrets", "aria_expanded": False}
        return Button(session.t("secrets"), None, "tab", testid="open-secrets", **look)

    session.when(lambda view: bool(view.secrets) or None, build)


def secrets_panel(session: TableSession) -> None:
    t = session.t

    def build(seats: int) -> ui.element:
        with Node("div", "contents") as box, panel("secrets", t("secrets"), t):
            # A list for each seat, since two players may have the same goal and a list's lines must differ.
            lists = [Items("all-secrets", text_id="secret") for _ in range(seats)]

        def draw(view: TableView) -> None:
            for seat, each in enumerate(lists[: len(view.secrets)]):
                each.items = tuple(_of_seat(view, seat, t))

        session.follow(box, draw)
        return box

    session.when(lambda view: len(view.secrets) or None, build)


def _of_seat(view: TableView, seat: int, t: Translator) -> Iterator[Item]:
    secrets = view.secrets[seat]
    yield Item(view.members[seat].name, kind="heading")
    yield from trait_items(secrets.closed, t)
    yield from (action_item(card.effect, t, own=card.own) for card in secrets.actions if not card.played)
    if secrets.traitor:
        yield Item(t("role-traitor"), "traitor", kind="danger")
    elif secrets.goal:
        yield Item(goal_text(secrets.goal, view.names, t), "goal", t("secrets-goal"))
