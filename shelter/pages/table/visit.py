"""One page's stay at a table: what it may know, who draws it, and how it acts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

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


@dataclass(slots=True)
class Follower:
    element: ui.element
    draw: Draw
    reads: Reads | None
    seen: object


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
        self._followers: list[Follower] = []

    def follow(self, element: ui.element, draw: Draw, reads: Reads | None = None) -> None:
        """Call `draw` now and, while `element` lasts, whenever what `reads` returns has changed."""
        self._followers.append(Follower(element, draw, reads, reads and reads(self.view)))
        draw(self.view)

    def when(self, subject: Callable[[TableView], Row | None], build: Callable[[Row], ui.element]) -> When[Row]:
        """A part that is built anew for each subject, and is not in the page while there is none."""
        part = When(build)

        def draw(view: TableView) -> None:
            part.value = subject(view)

        self.follow(part, draw)
        return part

    def show(self, view: TableView, news: News, *, afresh: bool = False) -> None:
        self.view, self.news, self.afresh = view, news, afresh
        self._followers = [each for each in self._followers if not each.element.is_deleted]
        for follower in tuple(self._followers):
            if follower.reads:
                if (seen := follower.reads(view)) == follower.seen:
                    continue
                follower.seen = seen
            if not follower.element.is_deleted:
                follower.draw(view)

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
