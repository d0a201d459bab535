"""A table's link: its own people go straight in, and a newcomer gives a name first."""

from shelter.pages.call import DeviceCheck
from shelter.pages.components import Node
from shelter.pages.context import PageContext
from shelter.pages.site.address_change import ask_who_is_back, played_before_link
from shelter.pages.site.messenger_transfer import SeatOffer
from shelter.pages.site.name_form import name_form, update_name
from shelter.pages.table.page import open_table
from shelter.state.codes import read_code
from shelter.state.errors import Denied
from shelter.state.people import Person
from shelter.state.seat_commands import Join
from shelter.state.table import Table
from shelter.state.view import TableView


async def table_page(page: PageContext, code: str) -> None:
    services, visitor, t = page.services, page.visitor, page.t
    person = await page.person()
    table = await services.tables.find(code, person.id if person else None, visitor.address)
    if person and table.has(person.id):
        await update_name(table, person)
        await open_table(page, table, person.id)
        return
    offer, refusal = SeatOffer(page, table, read_code(code)), None
    if offer.owner is None and await ask_who_is_back(page, table.has, f"/t/{read_code(code)}"):
        return
    try:
        await _check_entry(page, table, person)
    except Denied as denied:
        # A table that is closed to newcomers is still open to its own player in another browser.
        if offer.owner is None:
            raise
        refusal = visitor.explain(denied)

    async def enter(person: Person) -> None:
        # The table may have left memory, or changed its code, while the name was being typed.
        table = await services.tables.find(code, person.id, visitor.address)
        await _check_entry(page, table, person)
        await table.submit(person.id, Join(person.name))
        await open_table(page, table, person.id)

    view = table.view(None)
    seated = view.game is None and view.has_room
    with page.sheet():
        if offer.owner:
            offer.draw(person)
        Node("p", "lead", refusal or _welcome(page, view), testid="welcome")
        if refusal is None:
            with Node("section", "card"):
                name_form(page, person, t("take-seat" if seated else "watch"), enter)
                if view.call.on:
                    DeviceCheck(t)
        Node("p", "hint", t("tagline"))
        with Node("nav", "links"):
            page.link(t("rules"), "/rules", data_icon="help", target="_blank")
            played_before_link(page, f"/t/{read_code(code)}")
            page.language_links(f"/t/{read_code(code)}")


async def _check_entry(page: PageContext, table: Table, person: Person | None) -> None:
    if not (person and table.has(person.id)):
        table.check_entry(person.id if person else None)
        await page.services.people.check_not_barred(page.visitor.device, table.id)


def _welcome(page: PageContext, view: TableView) -> str:
    if view.game:
        return page.t("join-under-way")
    if not view.has_room:
        return page.t("join-full")
    host = next((each.name for each in (*view.members, *view.spectators) if each.host), None)
    return page.t("join-invites", name=host, seated=len(view.members)) if host else page.t("join-empty")
