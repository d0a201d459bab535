"""A person's clubs, and the founding of a new one."""

from nicegui import ui

from shelter.pages.components import Form, Node
from shelter.pages.context import PageContext
from shelter.state.people import Person


async def clubs_page(page: PageContext) -> None:
    t, person = page.t, await page.person()
    if person is None:
        page.show_message(t("clubs-signed-out"))
        return
    clubs = await page.services.clubs.of(person.id)
    with page.article("/clubs", t("clubs")):
        Node("p", "", t("clubs-text"))
        for club in clubs:
            href = page.visitor.url(f"/c/{club.link or club.id}")
            link = Node("a", "btn way-back", href=href, data_icon="crown" if club.link else "seats", testid="my-club")
            with link, Node("span", "btn-text"):
                Node("bdi", "btn-label", club.name)
                Node("span", "btn-detail", t("club-season", number=club.season))
        _founding(page, person)


def _founding(page: PageContext, person: Person) -> None:
    t, is_busy = page.t, False

    async def found(name: str) -> None:
        nonlocal is_busy
        if is_busy or not page.may_create_tables():
            return
        is_busy, club = True, None
        with page.refusals():
            club = await page.services.clubs.create(person.id, name)
            ui.navigate.to(f"/c/{club.link}")
        is_busy = club is not None

    with Node("section", "card"):
        Form(t("club-name"), t("club-found"), found, "form-stacked", field_id="club-name", button_id="found-club")
