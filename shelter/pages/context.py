"""What every page starts from: its head, its language, and a way to tell the visitor why something was refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import cast

from jinja2 import Environment, FileSystemLoader
from nicegui import Client, ui
from nicegui.language import Language
from starlette.responses import HTMLResponse

from shelter.i18n.translator import LANGUAGES, translator
from shelter.pages.assets import asset
from shelter.pages.components import Node, Shell
from shelter.pages.nicegui_patches.hang_up import hang_up
from shelter.pages.resume import edition_for, resumption_of
from shelter.pages.services import Services
from shelter.pages.visitor import REFUSALS, Visitor
from shelter.state.errors import Denied, Why
from shelter.state.leases import Elsewhere
from shelter.state.people import Person
from shelter.state.table import Table
from shelter.state.watchers import Unwatch

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, auto_reload=False
)


class PageContext:
    def __init__(self, client: Client, services: Services, visitor: Visitor) -> None:
        self.client, self.services, self.visitor, self.t = client, services, visitor, visitor.t
        self.address = visitor.address
        # NiceGUI has one language for a route, and we have one for each visitor.
        client.page = copy(client.page)
        client.page.language = cast(Language, visitor.t("language-tag"))
        client.page.title = visitor.t("game-name")
        ui.add_head_html(_render("head.html", visitor))
        ui.add_body_html(_render("browser_notices.html", visitor))
        self.shell = Shell(visitor.t, shared=visitor.shared, edition=edition_for(visitor))
        self.is_resumed = resumption_of(client.request) is not None
        self.body = Node("div", "contents")
        self.user_agent = client.request.headers.get("user-agent", "")
        self._closed = False
        self._on_close: list[Callable[[], None]] = []
        self._unwatch: Unwatch | None = None
        client.on_delete(lambda: self._let_go())

    async def person(self) -> Person | None:
        """Whoever is signed in on this device. The page is theirs from now on."""
        person = await self.services.people.owner_of(self.visitor.device, self.user_agent)
        if person:
            self.belong_to(person)
        return person

    def belong_to(self, person: Person) -> None:
        """The page closes as soon as this device stops acting for the person."""
        if self._unwatch:
            self._unwatch()
        if not self.client.is_deleted:
            self._unwatch = self.services.people.watch(
                person.id, self.visitor.device, lambda cause: self.close(self.t(f"ended-{cause}"))
            )

    def stay_with(self, table: Table) -> None:
        """Should the table leave this node, the page dials again, and so finds it."""
        unwatch = table.on_move(lambda: hang_up(self.client))
        self.client.on_delete(lambda: unwatch())

    def on_close(self, handler: Callable[[], None]) -> None:
        self._check_open()
        self._on_close.append(handler)

    def close(self, message: str) -> None:
        """Replace the page for good. Its elements go, and with them its call and whatever could be pressed."""
        if self._closed or self.client.is_deleted:
            return
        for handler in self._on_close:
            handler()
        self.show_message(message)
        self._closed = True

    def is_a_guest(self) -> bool:
        """While the server is shared, only its operator creates tables."""
        sharing = self.services.sharing
        return sharing.is_on and not sharing.operator.admits(self.visitor.device)

    def may_create_tables(self, without_code: Callable[[], None] | None = None) -> bool:
        """If not, the visitor is told why. `without_code` asks for the access code instead, where that is why."""
        if self.is_a_guest():
            self.tell("operator-only")
        elif self.services.sharing.is_on or self.services.access.admits(self.visitor.device):
            return True
        elif without_code:
            without_code()
        else:
            self.tell("access-code-first")
        return False

    def tell(self, message_id: str) -> None:
        self.shell.say(self.t(message_id))

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Turns a refusal into a message in the visitor's language."""
        try:
            yield
        except REFUSALS as error:
            self.shell.say(self.visitor.explain(error))
        except Elsewhere:
            # Once forgotten, the page finds the table's owner.
            hang_up(self.client)

    @contextmanager
    def screen(self) -> Iterator[None]:
        """Replaces what the page shows."""
        self._check_open()
        self.body.clear()
        with self.body:
            yield

    @contextmanager
    def sheet(self) -> Iterator[None]:
        """A screen under the game's emblem and name."""
        with self.screen(), Node("main", "sheet"):
            self.door()
            Node("h1", "", self.t("game-name"))
            yield

    @contextmanager
    def article(self, here: str, title: str, classes: str = "") -> Iterator[None]:
        """A screen to read, at the path `here`."""
        with self.screen(), Node("main", f"sheet article {classes}"):
            self.top_links(here)
            Node("h1", "", title)
            yield

    def show_message(self, message: str) -> None:
        with self.sheet():
            Node("p", "lead", message, testid="problem")
            self.link(self.t("go-home"), "/", "btn btn-primary")

    def door(self) -> Node:
        return Node("img", "door", src=self.visitor.url(asset("app/door.svg")), alt="")

    def link(self, text: str, path: str, classes: str = "btn btn-quiet", **attributes: object) -> Node:
        return Node("a", classes, text, href=self.visitor.url(path), **attributes)

    def top_links(self, here: str) -> None:
        """The way home, and this page in other languages."""
        with Node("nav", "spread"):
            self.link(self.t("go-home"), "/", data_icon="back")
            self.language_links(here)

    def language_links(self, back_to: str, classes: str = "btn btn-quiet") -> None:
        for other in LANGUAGES:
            if other != self.t.language:
                name, path = translator(other)("language-name"), f"/language/{other}?back={back_to}"
                self.link(name, path, classes, data_icon="language", lang=other, testid="language")

    def _check_open(self) -> None:
        """A page may be signed out while it waits for what it is about to show."""
        if self._closed:
            raise Denied(Why.SIGNED_OUT)

    def _let_go(self) -> None:
        self._on_close.clear()
        if self._unwatch:
            self._unwatch()


def problem_page(visitor: Visitor, message: str, status: int, *, retry_after: int | None = None) -> HTMLResponse:
    """Plain HTML: a wrong address should cost the server no live page."""
    headers = {"Cache-Control": "no-store"} | ({} if retry_after is None else {"Refresh": str(retry_after)})
    return HTMLResponse(
        _render("problem.html", visitor, message=message, retries="Refresh" in headers), status, headers
    )


def _render(template: str, visitor: Visitor, **values: object) -> str:
    return TEMPLATES.get_template(template).render(
        t=visitor.t, url=visitor.url, asset=lambda name: visitor.url(asset(name)), **values
    )
