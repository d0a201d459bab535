"""The private link that moves a seat to another device."""

from nicegui import ui

from shelter.pages.frame import Frame
from shelter.pages.kit import Button, Node


async def transfer_page(frame: Frame, token: str) -> None:
    # It takes a tap, because a messenger opens every link for a preview, and this one works once.
    async def accept(_moment: str) -> None:
        with frame.refusals():
            table_id = await frame.services.people.accept_transfer(token, frame.visitor.device)
            ui.navigate.to(f"/t/{(await frame.services.tables.load(table_id)).state.code}")

    with frame.screen(), Node("main", "sheet"):
        frame.door()
        Node("h1", "", frame.t("game-name"))
        Node("p", "lead", frame.t("transfer-arrived"))
        Button(frame.t("transfer-accept"), accept, "btn btn-primary btn-large", testid="enter")
