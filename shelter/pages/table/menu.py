"""Everything that is seldom needed: the host's tools, sound, the invitation, moving my seat and leaving."""

from shelter.pages.kit import Button, Node, Share, When
from shelter.pages.presenter import Volume
from shelter.pages.rooms import room_device
from shelter.pages.table.host_tools import game_tools, table_tools
from shelter.pages.table.invitation import invitation, qr_code
from shelter.pages.table.panel import panel
from shelter.pages.table.people import people_list
from shelter.pages.table.steps import Ask, Choice, Confirm, Step, Submit, button, cancel
from shelter.pages.table.switches import switch
from shelter.pages.table.visit import Visit
from shelter.pages.wording import Wording
from shelter.state.people import TRANSFER_MINUTES
from shelter.state.seating import Leave, ShareRoom, StandUp
from shelter.state.view import TableView


def menu_panel(visit: Visit) -> None:
    t = visit.t
    with panel("menu", t("menu-title"), t):
        game_tools(visit)
        with Node("section", "group"):
            Node("h3", "", t("sound"))
            Volume(t)
            switch(visit, "one-room", lambda view: view.person in view.one_room, ShareRoom)
            _room_device(visit)
        people_list(visit)
        visit.when(lambda view: bool(view.game) or None, lambda _: invitation(visit, "menu-invitation"))
        table_tools(visit)
        with Node("section", "group"):
            Node("h3", "", t("this-device"))
            _transfer(visit)
            visit.when(lambda view: view.code, lambda code: _links(visit, code))
            button(visit, Choice(t("leave"), Ask(_how_to_leave), "leave", "door", style="btn-danger"), data_closes="")


def _room_device(visit: Visit) -> None:
    def words(view: TableView) -> str:
        device = room_device(view) if view.person in view.one_room else None
        owner = next((each for each in (*view.members, *view.spectators) if device and each.person == device), None)
        if owner is None:
            return ""
        return visit.t("room-device-mine") if device == view.person else visit.t("room-device", name=owner.name)

    def draw(view: TableView) -> None:
        note.text = words(view)

    note = Node("p", "hint", role="status", testid="room-device")
    visit.follow(note, draw, words)


def _links(visit: Visit, code: str) -> Node:
    frame, t = visit.frame, visit.t
    with Node("div", "contents") as links:
        frame.link(t("shared-screen"), f"/t/{code}/tv", "btn", data_icon="tv", target="_blank", testid="shared-screen")
        frame.link(t("rules"), "/rules", "btn", data_icon="help", target="_blank")
        frame.language_link(f"/t/{code}", "btn")
    return links


def _transfer(visit: Visit) -> None:
    t = visit.t

    async def offer(_moment: str) -> None:
        with visit.frame.refusals():
            token = await visit.frame.services.people.offer_transfer(str(visit.person), visit.table.state.id)
            offered.value = visit.link(f"/move/{token}")

    def build(link: str) -> Node:
        with Node("div", "invitation") as box:
            qr_code(link, t)
            Node("p", "hint", t("transfer-offered", minutes=TRANSFER_MINUTES))
            Share(link, t, testid="transfer-link")
        return box

    Button(t("transfer"), offer, data_icon="phone", testid="transfer")
    offered = When(build)


def _how_to_leave(view: TableView, t: Wording) -> Step | None:
    game = view.game
    if game and not game.ending and view.seat is not None and game.seats[view.seat].alive:
        options = (
            Choice(t("leave-to-bot"), Submit(Leave(to_bot=True), in_any_phase=True), "leave-to-bot", "bot"),
            Choice(t("leave-out"), Submit(Leave(to_bot=False), in_any_phase=True), "leave-out", "door"),
        )
        return Step(t("ask-leave"), None, options, (cancel(t),))
    if game is None and view.seat is not None:
        options = (
            Choice(t("stand-up"), Submit(StandUp()), "stand-up", "eye"),
            Choice(t("leave"), Submit(Leave()), "confirm", "door"),
        )
        return Step(t("ask-leave"), None, options, (cancel(t),))
    return Confirm(t("ask-leave"), t("leave"), Submit(Leave(), in_any_phase=True))(view, t)
