"""One page's stay at a table: what it may know, who draws it, and how it acts."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, TypeVarTuple

from nicegui import ui

from shelter.pages.frame import Frame
from shelter.pages.kit.nodes import Row, When
from shelter.state.denials import Denied, Why
from shelter.state.draft import Change
from shelter.state.model import PersonId
from shelter.state.table import News, Table
from shelter.state.view import TableView

if TYPE_CHECKING:
    from shelter.pages.table.steps import Question

Draw = Callable[[TableView], None]
Reads = Callable[[TableView], object]
Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


@dataclass(slots=True, eq=False)
class Follower:
    element: ui.element
    draw: Draw
    reads: Reads | None
    seen: object


class Shared:
    """What has been worked out from the latest public view. A table's pages draw in a row, so one view is enough."""

    view: ClassVar[TableView | None] = None
    results: ClassVar[dict[object, tuple[tuple[object, ...], Any]]] = {}
    """By the work and its language: its arguments, and its result."""


class Visit:
    """The parts of a page read `view`, `news` and the table's public log, and never the table's state."""

    def __init__(self, frame: Frame, table: Table, person: PersonId | None) -> None:
        """`person` is None for the shared screen."""
        self.frame, self.t, self.table, self.person = frame, frame.t, table, person
        self.view = table.view(person)
        self.news = News(new_phase=True)
        self.afresh = False
        """The browser may have missed earlier news."""
        self.question: Question | None = None
        """What the dock is asking, in place of the next step."""
        self._followers: dict[Follower, None] = {}
        # They refer back to this visit, which would otherwise wait for a full garbage collection.
        frame.client.on_delete(lambda: self._followers.clear())

    def follow(self, element: ui.element, draw: Draw, reads: Reads | None = None) -> None:
        """Call `draw` now and, while `element` lasts, whenever what `reads` returns has changed."""
        self._followers[Follower(element, draw, reads, reads and reads(self.view))] = None
        draw(self.view)

    def when(self, subject: Callable[[TableView], Row | None], build: Callable[[Row], ui.element]) -> When[Row]:
        """A part that is built anew for each subject, and is not in the page while there is none."""
        part = When(build)

        def draw(view: TableView) -> None:
            part.value = subject(view)

        self.follow(part, draw, subject)
        return part

    def show(self, view: TableView, news: News, *, afresh: bool = False) -> None:
        self.view, self.news, self.afresh = view, news, afresh
        for follower in tuple(self._followers):
            if follower.element.is_deleted:
                self._followers.pop(follower, None)
            elif follower.reads is None:
                follower.draw(view)
            elif (seen := follower.reads(view)) != follower.seen:
                follower.seen = seen
                follower.draw(view)

    def shared(self, work: Callable[[TableView, *Arguments], T], *arguments: *Arguments) -> T:
        """Work that is done once for all the pages of the table. It gets a spectator's view, so it holds no secret."""
        if (view := self.table.view(None)) is not Shared.view:
            Shared.view, Shared.results = view, {}
        key = (work, self.t) if arguments else work
        known = Shared.results.get(key)
        if known is None or not all(map(operator.is_, known[0], arguments)):
            known = Shared.results[key] = arguments, work(view, *arguments)
        result: T = known[1]
        return result

    def ask(self, question: "Question | None") -> None:
        if question != self.question:
            self.question = question
            self.show(self.view, News())

    async def submit(self, change: Change, moment: str | None = None) -> None:
        if self.person is None:
            raise Denied(Why.NOT_AT_TABLE)
        await self.table.submit(self.person, change, moment)

    def link(self, path: str) -> str:
        """An address that other devices can open."""
        return self.frame.services.address.invitation(self.frame.visitor.origin).base + path
