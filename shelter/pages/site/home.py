"""The front page: sign in, create a table, join by code."""

import asyncio
import re
from contextlib import suppress

from nicegui import ui

from shelter.pages.call import DeviceCheck
from shelter.pages.components import Button, Form, Item, Items, Node
from shelter.pages.context import PageContext
from shelter.pages.site.history import way_back
from shelter.pages.site.name_form import name_form
from shelter.state.codes import read_code
from shelter.state.errors import Denied, Why
from shelter.state.history import tables_of
from shelter.state.leases import Elsewhere
from shelter.state.people import TOKEN, Person
from shelter.state.view import TableView

MOVE_LINK = re.compile(rf"/move/{TOKEN.pattern}")


async def home_page(page: PageContext) -> None:
    services = page.services
    person = await page.person()
    Home(page, person, await tables_of(services.store, person.id, services.time.now()) if person else [])


class Home:
    def __init__(self, page: PageContext, person: Person | None, tables: list[TableView]) -> None:
        self._page, self._person, self._tables, t = page, person, tables, page.t
        self._creating, self._created = asyncio.Lock(), ""
        with page.screen(), Node("main", "sheet home"):
            with Node("header", "home-title"):
                page.door()
                Node("h1", "", t("game-name"))
                Node("p", "lead", t("tagline"))
            with Node("div", "home-actions"):
                self._account = Node("section", "card")
                with Node("section", "card"):
                    field = {"inputmode": "numeric", "placeholder": "0000 0000 0000", "enterkeyhint": "go"}
                    Form(
                        t("join-code"),
                        t("join"),
                        self._join,
                        field_id="code",
                        button_id="join",
                        button_class="btn",
                        field=field,
                    )
            steps = (("profession", "deal"), ("chat", "argue"), ("vote", "vote"), ("door", "end"))
            Items("home-steps", [Item(t(f"home-{step}-text"), icon, t(f"home-{step}")) for icon, step in steps])
            with Node("nav", "links"):
                page.link(t("rules"), "/rules", data_icon="help")
                page.link(t("packs-title"), "/packs", data_icon="notes", testid="my-packs")
                page.link(t("check-link"), "/check", data_icon="check", testid="check")
                page.language_links("/")
        if person:
            self._greet(person)
        else:
            self._ask_name()

    def _ask_name(self) -> None:
        self._account.clear()
        with self._account:
            name_form(self._page, self._person, self._page.t("sign-in"), self._signed_in)
            DeviceCheck(self._page.t)

    def _greet(self, person: Person) -> None:
        t = self._page.t
        self._account.clear()
        with self._account:
            with Node("div", "spread"):
                Node("h2", "greeting", t("hello", name=person.name))
                Button(t("change-name"), self._rename, "btn btn-quiet", testid="change-name")
            way_back(self._page, self._tables)
            if self._page.is_a_guest():
                Node("p", "hint", t("operator-only"), testid="operator-only")
            else:
                create = {"data_icon": "plus", "data_needs_cookies": "", "testid": "create-table"}
                Button(t("create-table"), self._create, "btn btn-primary btn-large", **create)
            DeviceCheck(t)
            with Node("nav", "links"):
                self._page.link(t("history-link"), "/history", data_icon="history", testid="history")
                self._page.link(t("clubs"), "/clubs", data_icon="crown", testid="clubs")
                self._page.link(t("devices"), "/devices", data_icon="phone", testid="devices")

    async def _signed_in(self, person: Person) -> None:
        self._person = person
        self._greet(person)

    async def _rename(self, _moment: str) -> None:
        self._ask_name()

    async def _create(self, _moment: str) -> None:
        page = self._page
        if not page.may_create_tables(self._ask_access_code):
            return
        # However often it is pressed, one page makes one table.
        async with self._creating:
            with page.refusals():
                if not self._created:
                    # Another tab may have changed the name.
                    if (person := await page.person()) is None:
                        raise Denied(Why.SIGNED_OUT)
                    self._created = (await page.services.tables.create(person, page.visitor.address)).view(None).code
                ui.navigate.to(f"/t/{self._created}")

    def _ask_access_code(self) -> None:
        t = self._page.t
        self._account.clear()
        with self._account:
            Node("p", "", t("access-code-hint"))
            Form(
                t("access-code"),
                t("create-table"),
                self._create_with_code,
                "form-stacked",
                field_id="access-code",
                button_id="create-table",
                field={"autocapitalize": "none", "autocorrect": "off", "spellcheck": False, "enterkeyhint": "go"},
            )

    async def _create_with_code(self, typed: str) -> None:
        page = self._page
        with page.refusals():
            page.services.access.admit(page.visitor.device, typed, page.visitor.address)
            await self._create("")

    async def _join(self, typed: str) -> None:
        page = self._page
        # The game on a phone's home screen has no address bar to paste it into.
        if move_link := MOVE_LINK.search(typed):
            ui.navigate.to(move_link[0])
            return
        with page.refusals():
            with suppress(Elsewhere):
                await page.services.tables.find(typed, self._person.id if self._person else None, page.visitor.address)
            ui.navigate.to(f"/t/{read_code(typed)}")
