"""One page's stay at a table: what it may know, who draws it, and how it acts."""

from collections.abc import Callable, Set

from nicegui import ui

from shelter.i18n.translator import Translator
from shelter.pages.components.nodes import Row, When
from shelter.pages.context import PageContext
from shelter.pages.table.broadcast import broadcast_of
from shelter.pages.table.read_tracker import changed_fields, tracked
from shelter.pages.table.updates import Updates
from shelter.state.draft import Change
from shelter.state.errors import Denied, Why
from shelter.state.model import PersonId
from shelter.state.news import News
from shelter.state.table import Table
from shelter.state.view import TableView

Draw = Callable[[TableView], None]
Question = Callable[[TableView, Translator], object]
"""Gives the action bar's step for a view, or None once it makes no sense."""

EVENTS = "news with entries, a new phase or a reaction"
OTHER_NEWS = "news that no field of the view shows"
AFRESH = "the page's socket has connected"
TURNOUT = frozenset({"game.acted", "game.open_votes"})


class Follower(set[str]):
    """The fields of the view, and the kinds of news, that call for drawing an element again."""

    __slots__ = ("draw", "element", "fixed", "is_tracked")

    def __init__(self, element: ui.element, draw: Draw, fixed: tuple[str, ...], *, is_tracked: bool) -> None:
        super().__init__(fixed)
        self.element, self.draw, self.fixed, self.is_tracked = element, draw, fixed, is_tracked

    def show(self, view: TableView) -> None:
        if self.is_tracked:
            self.intersection_update(self.fixed)
            view = tracked(view, self)
        self.draw(view)


class TableSession:
    """The parts of a page read `view`, `news` and the table's public log, and never the table's state.

    A part that changes at nearly every action is a component that is fed values: from `broadcast` if they are public,
    and through `updates` if not. Any other is made of elements, and follows the view.
    """

    def __init__(self, page: PageContext, table: Table, person: PersonId | None) -> None:
        """`person` is None for the shared screen."""
        self.page, self.t, self.table, self.person = page, page.t, table, person
        self.view = table.view(person)
        self.news = News(new_phase=True)
        self.afresh = page.is_resumed
        """The browser has shown this table before, and may have missed news since."""
        self.question: Question | None = None
        """What the action bar is asking, in place of the next step."""
        self.broadcast = broadcast_of(table, page.t)
        self.updates = Updates(self.broadcast)
        self._followers: list[Follower] = []
        self._has_grown = False
        self._of_turnout: list[Follower] | None = None
        """Those that read it. It holds for a run of votes, during which nothing else is drawn."""
        # Invitations follow the server's address.
        page.services.sharing.listeners.add(self.redraw)
        page.client.on_delete(lambda: self._let_go())

    def follow(self, element: ui.element, draw: Draw, *also: str) -> None:
        """Call `draw` now and, while `element` lasts, whenever something that it read of its view has changed."""
        self._add(Follower(element, draw, also, is_tracked=True))

    def on_change(self, element: ui.element, draw: Draw, *causes: str) -> None:
        """Call `draw` now and for these causes alone. It is cheaper than `follow`, for what is drawn very often."""
        self._add(Follower(element, draw, causes, is_tracked=False))

    def when(self, subject: Callable[[TableView], Row | None], build: Callable[[Row], ui.element]) -> When[Row]:
        """A part that is built anew for each subject, and is not in the page while there is none."""
        part = When(build)

        def draw(view: TableView) -> None:
            if self.news.erased:
                part.value = None
            part.value = subject(view)

        self.follow(part, draw, OTHER_NEWS)
        return part

    def show(self, view: TableView, news: News, *, afresh: bool = False) -> None:
        causes = changed_fields(self.view, view)
        if afresh or news.erased or not causes:
            causes.add(OTHER_NEWS)
        if afresh:
            causes.add(AFRESH)
        if news.entries or news.new_phase or news.reaction:
            causes.add(EVENTS)
        self.view, self.news, self.afresh = view, news, afresh
        self._draw(self._followers_of(causes))
        self._of_turnout = None
        if news.erased:
            self.updates.renew_first()

    def show_turnout(self, news: News) -> None:
        """Somebody else has voted, or is ready."""
        assert news.turnout
        self.view, self.news, self.afresh = news.turnout.applied_to(self.view), news, False
        if self._of_turnout is None:
            self._of_turnout = self._followers_of(TURNOUT)
        self._draw(self._of_turnout)

    def redraw(self) -> None:
        """Something has changed that is not in the view."""
        self.show(self.view, News())

    def ask(self, question: Question | None) -> None:
        if question != self.question:
            self.question = question
            self.redraw()

    async def submit(self, change: Change, moment: str | None = None) -> None:
        if self.person is None:
            raise Denied(Why.NOT_AT_TABLE)
        await self.table.submit(self.person, change, moment)

    def link(self, path: str) -> str:
        """An address that other devices can open."""
        return self.page.services.address.invitation(self.page.visitor.origin).base + path

    def _followers_of(self, causes: Set[str]) -> list[Follower]:
        return [each for each in self._followers if not each.isdisjoint(causes)]

    def _draw(self, followers: list[Follower]) -> None:
        view = self.view
        for follower in followers:
            if not follower.element.is_deleted:
                follower.show(view)
        if self._has_grown:
            self._followers, self._has_grown = [each for each in self._followers if not each.element.is_deleted], False
        self.updates.send()

    def _add(self, follower: Follower) -> None:
        self._followers.append(follower)
        self._has_grown, self._of_turnout = True, None
        follower.show(self.view)

    def _let_go(self) -> None:
        """Its parts refer back to this session, which would otherwise wait for a full garbage collection."""
        self._followers, self._of_turnout = [], None
        self.updates.stop()
        self.page.services.sharing.listeners.discard(self.redraw)
