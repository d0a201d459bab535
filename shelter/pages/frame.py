"""What every page starts from: its head, its language, and a way to tell the visitor why something was refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from nicegui import Client, ui
from starlette.responses import HTMLResponse

from shelter.pages.assets import asset
from shelter.pages.kit import Node, Shell
from shelter.pages.services import Services
from shelter.pages.visitor import REFUSALS, Visitor
from shelter.pages.wording import LANGUAGES

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, auto_reload=False
)


class Frame:
    def __init__(self, client: Client, services: Services, visitor: Visitor) -> None:
        self.client, self.services, self.visitor, self.t = client, services, visitor, visitor.t
        # NiceGUI has one language for a route, and we have one for each visitor.
        client.page = copy(client.page)
        client.page.language = "ru" if visitor.t.language == "ru" else "en-US"
        client.page.title = visitor.t("game-name")
        ui.add_head_html(_render("head.html", visitor))
        self.shell = Shell(visitor.t)
        self.body = Node("div", "contents")

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Turns a refusal into a message in the visitor's language."""
        try:
            yield
        except REFUSALS as error:
            self.shell.say(self.visitor.explain(error))

    @contextmanager
    def screen(self) -> Iterator[None]:
        """Replaces what the page shows."""
        self.body.clear()
        with self.body:
            yield

    def show_message(self, message: str) -> None:
        with self.screen(), Node("main", "sheet"):
            self.door()
            Node("h1", "", self.t("game-name"))
            Node("p", "lead", message, testid="problem")
            self.link(self.t("go-home"), "/", "btn btn-primary")

    def door(self) -> Node:
        return Node("img", "door", src=self.visitor.url(asset("app/door.svg")), alt="")

    def link(self, text: str, path: str, classes: str = "btn btn-quiet", **attributes: object) -> Node:
        return Node("a", classes, text, href=self.visitor.url(path), **attributes)

    def top_links(self, here: str) -> None:
        """The way home, and this page in the other language."""
        with Node("nav", "spread"):
            self.link(self.t("go-home"), "/", data_icon="back")
            self.language_link(here)

    def language_link(self, back_to: str, classes: str = "btn btn-quiet") -> Node:
        other = next(language for language in LANGUAGES if language != self.t.language)
        path = f"/language/{other}?back={back_to}"
        return self.link(
            self.t(f"language-{other}"), path, classes, data_icon="language", lang=other, testid="language"
        )


def problem_page(visitor: Visitor, message: str, status: int) -> HTMLResponse:
    """Plain HTML: a wrong address should cost the server no live page."""
    return HTMLResponse(_render("problem.html", visitor, message=message), status, {"Cache-Control": "no-store"})


def _render(template: str, visitor: Visitor, **values: str) -> str:
    return TEMPLATES.get_template(template).render(
        t=visitor.t, url=visitor.url, asset=lambda name: visitor.url(asset(name)), **values
    )
