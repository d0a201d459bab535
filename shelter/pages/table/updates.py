"""One message a page for each piece of news: the broadcast's changes, the page's own, and calls to its components."""

import msgspec
from nicegui import ui

from shelter.pages.components import Node
from shelter.pages.nicegui_patches.outbox import run_and_forget
from shelter.pages.table.broadcast import Broadcast, Values

NO_VALUES = "[{},{}]"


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
        self._root, root.props["first"] = root, self._take_values()

    def renew_first(self) -> None:
        """The page's first values stay in memory with it, and may name someone who has since been erased."""
        if self._root:
            public, own = self._broadcast.changes_since({})[1], msgspec.json.encode(self._own).decode()
            self._root.props["first"] = f"[{public},{own}]"

    def stop(self) -> None:
        self._root = None

    def put(self, name: str, value: object) -> None:
        """A value for this page alone."""
        if value != self._own.get(name):
            self._own[name] = self._unsent[name] = value

    def lacks(self, name: str) -> bool:
        """Whether the broadcast has a newer value than the one that this page was sent."""
        return name in self._public and self._public[name] is not self._broadcast.changes_since(self._public)[0][name]

    def call(self, element: ui.element, method: str, *arguments: object) -> None:
        """As `run_method`, but in the same message as the values, and once they are drawn."""
        self._calls.append((element.id, method, arguments))

    def send(self) -> None:
        if self._root is None or self._root.is_deleted:
            return
        if (values := self._take_values()) != NO_VALUES or self._calls:
            # `run_method` would encode the broadcast again for each page.
            calls, self._calls = msgspec.json.encode(self._calls).decode(), []
            run_and_forget(self._root.client, f'return runMethod({self._root.id}, "apply", [{values},{calls}])')

    def _take_values(self) -> str:
        """As JSON: the broadcast's changes, then this page's."""
        self._public, public = self._broadcast.changes_since(self._public)
        own, self._unsent = msgspec.json.encode(self._unsent).decode(), {}
        return f"[{public},{own}]"
