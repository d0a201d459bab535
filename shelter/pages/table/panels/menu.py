"""Everything that is seldom needed: the host's tools, sound, the invitation, moving my seat and leaving."""

from shelter.i18n.translator import Translator
from shelter.pages.components import Button, Node, Share, When
from shelter.pages.presenter import Volume
from shelter.pages.table.action_bar.steps import Ask, Choice, Confirm, Step, Submit, button, cancel
from shelter.pages.table.lobby.club import club_link
from shelter.pages.table.lobby.invitation import invitation, qr_code
from shelter.pages.table.lobby.switches import switch
from shelter.pages.table.panels.host_tools import game_tools, table_tools
from shelter.pages.table.panels.notes import last_game_notes
from shelter.pages.table.panels.panel import panel
from shelter.pages.table.panels.people import people_list
from shelter.pages.table.session import TableSession
from shelter.state.hearing import room_device
from shelter.state.people import TRANSFER_MINUTES
from shelter.state.seat_commands import Leave, ShareRoom, StandUp
from shelter.state.view import TableView


def menu_panel(session: TableSession) -> None:
    """It is larger than the rest of a page, and most never open it, so it is filled when they do.

    The host's is at hand from the start, except after a restart, when every page waits for those before it.
    """

    def fill() -> None:
        if not body.default_slot.children:
            with body:
                _contents(session)

    body = panel("menu", session.t("menu-title"), session.t).on("opened", fill, args=[])
    if not session.page.is_resumed:
        session.follow(body, lambda view: fill() if view.hosting else None)


def _contents(session: TableSession) -> None:
    t = session.t
    game_tools(session)
    with Node("section", "group"):
        Node("h3", "", t("sound"))
        Volume(t)
        switch(session, "one-room", lambda view: view.person in view.one_room, ShareRoom)
        _room_device(session)
    people_list(session)
    session.when(lambda view: bool(view.game) or None, lambda _: invitation(session, "menu-invitation"))
    table_tools(session)
    club_link(session, "menu-club")
    last_game_notes(session)
    with Node("section", "group"):
        Node("h3", "", t("this-device"))
        _transfer(session)
        session.page.link(t("devices"), "/devices", "btn", data_icon="lock", target="_blank", testid="devices")
        session.when(lambda view: view.code, lambda code: _links(session, code))
        button(session, Choice(t("leave"), Ask(_how_to_leave), "leave", "door", style="btn-danger"), data_closes="")


def _room_device(session: TableSession) -> None:
    def words(view: TableView) -> str:
        device = room_device(view) if view.person in view.one_room else None
        owner = next((each for each in (*view.members, *view.spectators) if device and each.person == device), None)
        if owner is None:
            return ""
        return session.t("room-device-mine") if device == view.person else session.t("room-device", name=owner.name)

    def draw(view: TableView) -> None:
        note.text = words(view)

    note = Node("p", "hint", role="status", testid="room-device")
    session.follow(note, draw)


def _links(session: TableSession, code: str) -> Node:
    page, t = session.page, session.t
    with Node("div", "contents") as links:
        page.link(t("shared-screen"), f"/t/{code}/tv", "btn", data_icon="tv", target="_blank", testid="shared-screen")
        page.link(t("rules"), "/rules", "btn", data_icon="help", target="_blank")
        page.language_links(f"/t/{code}", "btn")
    return links


def _transfer(session: TableSession) -> None:
    page, t = session.page, session.t

    async def offer(_moment: str) -> None:
        with page.refusals():
            token = await page.services.people.offer_transfer(
                str(session.person), session.table.id, page.visitor.device
            )
            offered.value = session.link(f"/move/{token}")

    def build(link: str) -> Node:
        with Node("div", "invitation") as box:
            qr_code(link, t)
            Node("p", "hint", t("transfer-offered", minutes=TRANSFER_MINUTES))
            Share(link, t, testid="transfer-link")
        return box

    Button(t("transfer"), offer, data_icon="phone", testid="transfer")
    offered = When(build)


def _how_to_leave(view: TableView, t: Translator) -> Step | None:
    game, hint = view.game, t("ask-leave-locked") if view.locked else None
    if game and not game.ending and view.seat is not None and game.seats[view.seat].alive:
        options = (
            Choice(t("leave-to-bot"), Submit(Leave(to_bot=True), in_any_phase=True), "leave-to-bot", "bot"),
            Choice(t("leave-out"), Submit(Leave(to_bot=False), in_any_phase=True), "leave-out", "door"),
        )
        return Step(t("ask-leave"), hint, options, (cancel(t),))
    if game is None and view.seat is not None:
        options = (
            Choice(t("stand-up"), Submit(StandUp()), "stand-up", "eye"),
            Choice(t("leave"), Submit(Leave()), "confirm", "door"),
        )
        return Step(t("ask-leave"), hint, options, (cancel(t),))
    return Confirm(t("ask-leave"), t("leave"), Submit(Leave(), in_any_phase=True), hint)(view, t)
