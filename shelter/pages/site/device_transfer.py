"""The private link that takes a player to another device."""

import asyncio
from functools import partial

from nicegui import ui

from shelter.pages.components import Button, Node
from shelter.pages.context import PageContext
from shelter.state.errors import Denied, Why


async def transfer_page(page: PageContext, token: str) -> None:
    services, device, t = page.services, page.visitor.device, page.t
    person = await services.people.offered_by(token)
    signed_in = await services.people.owner_of(device)
    turn, table_id = asyncio.Lock(), ""

    # It takes a tap, because a messenger opens every link for a preview, and this one works once.
    async def accept(_moment: str, *, move: bool) -> None:
        nonlocal table_id
        async with turn:
            with page.refusals():
                try:
                    table_id = table_id or await services.people.accept_transfer(
                        token, device, page.user_agent, move=move
                    )
                except Denied as denied:
                    if denied.why is not Why.LINK_SPENT:
                        raise
                    page.show_message(page.visitor.explain(denied))
                    return
                # The invitation may have been renewed to keep this very person out.
                view = await services.tables.view(table_id, person.id)
                ui.navigate.to(f"/t/{view.code}" if view.at_table else "/")

    with page.sheet():
        Node("p", "lead", t("transfer-arrived", name=person.name))
        if signed_in and signed_in.id != person.id:
            Node("p", "card", t("device-has-player", name=signed_in.name), testid="has-player")
        move, add = partial(accept, move=True), partial(accept, move=False)
        Button(t("transfer-move"), move, "btn btn-primary btn-large", detail=t("transfer-move-text"), testid="enter")
        Button(t("transfer-add"), add, "btn btn-large", detail=t("transfer-add-text"), testid="add-device")
        page.link(t("cancel"), "/", testid="cancel")
