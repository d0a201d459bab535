"""The front page: sign in, create a table, join by code."""

from nicegui import ui

from shelter.pages.call import DeviceCheck
from shelter.pages.frame import Frame
from shelter.pages.history import way_back
from shelter.pages.kit import Button, Form, Item, Items, Node
from shelter.pages.name_form import name_form
from shelter.state.codes import read_code
from shelter.state.people import Person
from shelter.state.view import TableView
from shelter.state.whereabouts import tables_of


async def home_page(frame: Frame) -> None:
    services = frame.services
    person = await services.people.owner_of(frame.visitor.device)
    Home(frame, person, await tables_of(services.store, person.id, services.time.now()) if person else [])


class Home:
    def __init__(self, frame: Frame, person: Person | None, tables: list[TableView]) -> None:
        self._frame, self._person, self._tables, t = frame, person, tables, frame.t
        with frame.screen(), Node("main", "sheet home"):
            with Node("header", "home-title"):
                frame.door()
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
                frame.link(t("rules"), "/rules", data_icon="help")
                frame.link(t("check-link"), "/check", data_icon="check", testid="check")
                frame.language_link("/")
        if person:
            self._greet(person)
        else:
            self._ask_name()

    def _ask_name(self) -> None:
        self._account.clear()
        with self._account:
            name_form(self._frame, self._person, self._frame.t("sign-in"), self._signed_in)
            DeviceCheck(self._frame.t)

    def _greet(self, person: Person) -> None:
        t = self._frame.t
        self._account.clear()
        with self._account:
            with Node("div", "spread"):
                Node("h2", "greeting", t("hello", name=person.name))
                Button(t("change-name"), self._rename, "btn btn-quiet", testid="change-name")
            way_back(self._frame, self._tables)
            Button(
                t("create-table"), self._create, "btn btn-primary btn-large", data_icon="plus", testid="create-table"
            )
            self._frame.link(t("history-link"), "/history", data_icon="history", testid="history")

    async def _signed_in(self, person: Person) -> None:
        self._person = person
        self._greet(person)

    async def _rename(self, _moment: str) -> None:
        self._ask_name()

    async def _create(self, _moment: str) -> None:
        assert self._person is not None
        if not self._frame.services.access.admits(self._frame.visitor.device):
            self._ask_access_code()
            return
        with self._frame.refusals():
            table = await self._frame.services.tables.create(self._person, self._frame.visitor.address)
            ui.navigate.to(f"/t/{table.state.code}")

    def _ask_access_code(self) -> None:
        t = self._frame.t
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
        frame = self._frame
        with frame.refusals():
            frame.services.access.admit(frame.visitor.device, typed, frame.visitor.address)
            await self._create("")

    async def _join(self, typed: str) -> None:
        frame = self._frame
        with frame.refusals():
            await frame.services.tables.find(typed, self._person.id if self._person else None, frame.visitor.address)
            ui.navigate.to(f"/t/{read_code(typed)}")
