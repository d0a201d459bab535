"""One message a page for each piece of news: the broadcast's changes, the page's own, and calls to its components."""

import msgspec
from nicegui import ui

from shelter.pages.components import Node
from shelter.pages.nicegui_patches.outbox import run_and_forget
from shelter.pages.table.broadcast import Broadcast, Values

NOTHING = (msgspec.Raw(b"{}"), dict[str, object]())


class TableRoot(Node, component="table_root.js", dependencies=["browser/*.js"]):
    """Holds the table's page, and takes its updates in the browser."""


class Updates:
    def __init__(self, broadcast: Broadcast) -> None:
        self._broadcast = broadcast
        self._root: TableRoot | None = None
        self._public: Values = {}
        """As the browser has it."""
        self._own: dict[str, object] = {}
        self._unsent: dict[str, object] = {}
        self._calls: list[tuple[int, str, tuple[object, ...]]] = []

    def start(self, root: TableRoot) -> None:
        """The values so far go in the page itself, so it is drawn before its socket opens."""
        self._root, root.props["first"] = root, msgspec.json.encode(self._take_values()).decode()

    def stop(self) -> None:
        self._root = None

    def put(self, name: str, value: object) -> None:
        """A value for this page alone."""
        if value != self._own.get(name):
            self._own[name] = self._unsent[name] = value

    def call(self, element: ui.element, method: str, *arguments: object) -> None:
        """As `run_method`, but in the same message as the values, and once they are drawn."""
        self._calls.append((element.id, method, arguments))

    def send(self) -> None:
        if self._root is None or self._root.is_deleted:
            return
        values, calls, self._calls = self._take_values(), self._calls, []
        if values != NOTHING or calls:
            # `run_method` would encode the broadcast again for each page.
            arguments = msgspec.json.encode((values, calls)).decode()
            run_and_forget(self._root.client, f'return runMethod({self._root.id}, "apply", {arguments})')

    def _take_values(self) -> tuple[msgspec.Raw, dict[str, object]]:
        self._public, public = self._broadcast.changes_since(self._public)
        own, self._unsent = self._unsent, {}
        return public, own
