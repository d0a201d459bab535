"""A person's packs away from any table, and the page that a shared pack's link leads to."""

from functools import partial

from nicegui import ui

from shelter.packs.card_rows import cards_by_key
from shelter.pages.components import Button, Node, Rows
from shelter.pages.context import PageContext
from shelter.pages.packs.editor import Editor
from shelter.pages.packs.routes import AT_HOME, SHARED
from shelter.pages.site.name_form import name_form
from shelter.state.errors import Denied, Why
from shelter.state.model import PackChoice
from shelter.state.pack_library import INSTALLED
from shelter.state.people import Person


async def packs_page(page: PageContext) -> None:
    if not page.services.access.admits(page.visitor.device):
        page.show_message(page.t("editor-not-admitted"))
    elif person := await page.services.people.owner_of(page.visitor.device):
        await _shelf(page, person)
    else:
        with page.article(AT_HOME, page.t("packs-title"), "packs-page"), Node("section", "card"):
            name_form(page, None, page.t("sign-in"), partial(_shelf, page))


async def _shelf(page: PageContext, person: Person) -> None:
    async def edit(pack: PackChoice, _moment: str) -> None:
        editor.open_pack(pack.key)

    async def load(_new: str = "") -> None:
        with page.refusals():
            packs = await page.services.pack_library.choices(person.id)
            if not shelf.is_deleted:
                shelf.rows = [pack for pack in packs if not pack.key.startswith(INSTALLED)]

    with page.article(AT_HOME, page.t("packs-title"), "packs-page"):
        Node("p", "hint", page.t("packs-page-hint"))
        with Node("section", "card"):
            shelf: Rows[PackChoice] = Rows(
                lambda pack: Button(pack.name, partial(edit, pack), data_icon="notes", testid="pack-edit"),
                classes="pack-shelf",
            )
            editor = Editor(page, AT_HOME, person.id, load, load)
    await load()


async def shared_pack_page(page: PageContext, link: str) -> None:
    services, t, here = page.services, page.t, SHARED.format(link=link)
    try:
        shared = await services.pack_library.open_shared(link)
    except Denied as error:
        if error.why is not Why.PACK_GONE:
            raise
        page.show_message(t("editor-link-withdrawn"))
        return
    person, is_keeping = await services.people.owner_of(page.visitor.device), False

    async def keep_copy(keeper: Person) -> None:
        nonlocal is_keeping
        # A second tap, while the next page loads, must not keep a second copy.
        if is_keeping:
            return
        is_keeping = True
        try:
            # The link may have been withdrawn since this page was opened.
            now = await services.pack_library.open_shared(link)
            copy = await services.pack_library.keep(keeper.id, now.name, now.decks)
        except Denied as error:
            is_keeping = False
            page.shell.say(t("editor-link-withdrawn") if error.why is Why.PACK_GONE else page.visitor.explain(error))
        else:
            ui.navigate.to(f"{AT_HOME}#pack={copy.key}")

    with page.article(here, shared.name, "packs-page"):
        Node("p", "", t("packs-shared", count=len(cards_by_key(shared.decks))), testid="shared-pack")
        with Node("section", "card"):
            if not services.access.admits(page.visitor.device):
                Node("p", "hint", t("editor-not-admitted"))
            elif keeper := person:
                Button(t("packs-keep-copy"), lambda _: keep_copy(keeper), "btn btn-primary", testid="pack-keep-copy")
            else:
                name_form(page, None, t("packs-keep-copy"), keep_copy)
            page.link(t("pack-ui-download"), f"{here}/workbook", "btn", data_icon="download", testid="pack-download")
