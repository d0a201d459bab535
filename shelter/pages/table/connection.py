"""Ties a page to its table: the person is present while its socket is, and it is redrawn on each piece of news."""

import secrets
from collections.abc import Callable

from shelter.pages.table.session import TableSession
from shelter.state import limits
from shelter.state.errors import Denied, Why
from shelter.state.news import News
from shelter.state.view import TableView

ClosingMessage = Callable[[TableView], str | None]
"""The words that replace the page once it may no longer show this table."""


class Connection:
    def __init__(self, session: TableSession, closing_message: ClosingMessage) -> None:
        self._session, self._closing_message = session, closing_message
        self._client, self._rooms = session.page.client, session.page.services.rooms
        self.person = session.person
        self.caller = session.person or f"screen-{secrets.token_hex(8)}"
        """Who this page is in the call."""
        self.connected = self.has_connected = self._closed = self._missed_erasure = False
        session.page.stay_with(session.table)
        self._make_room()
        session.page.on_close(self._close)
        session.broadcast.enter()
        self.room = self._rooms.enter(session.table, self)
        self._client.on_connect(self.follow_socket)
        self._client.on_disconnect(self.follow_socket)
        self._client.on_delete(self._close)

    def hear(self, news: News) -> None:
        session = self._session
        session.broadcast.hear(news)
        if not self.connected:
            self._missed_erasure |= news.erased
        elif news.turnout and session.view.seat not in news.turnout.movers:
            session.show_turnout(news)
        else:
            self._show(news, afresh=False)

    def follow_socket(self) -> None:
        """A half-open old socket may outlive its successor, so this asks how things stand rather than counting."""
        if self._closed:
            return
        self._set_connected(self._client.has_socket_connection)
        if self.connected:
            self.has_connected = True
            self._drop_reloaded_pages()
            new_phase = self._session.table.view(None).moment != self._session.view.moment
            self._show(News(new_phase=new_phase, erased=self._missed_erasure), afresh=True)
            self._missed_erasure = False

    def discard(self) -> None:
        """Should its browser come back, it gets the page afresh."""
        self._client.delete()

    def _show(self, news: News, *, afresh: bool) -> None:
        if self._closed or not self.connected:
            return
        view = self._session.table.view(self.person)
        if words := self._closing_message(view):
            self._close()
            self._session.page.show_message(words)
        else:
            self._session.show(view, news, afresh=afresh)

    def _set_connected(self, connected: bool) -> None:
        if connected == self.connected:
            return
        # The table may tell every page of an arrival at once. This one skips that, and is redrawn whole just after.
        self.connected = False
        if self.person:
            (self._session.table.arrive if connected else self._session.table.depart)(self.person)
        self.connected = connected

    def _close(self) -> None:
        if not self._closed:
            self._closed = True
            self._rooms.leave(self.room, self)
            self._session.broadcast.leave()
            self._set_connected(False)

    def _make_room(self) -> None:
        most = limits.PAGES_PER_PERSON if self.person else limits.SCREENS
        if len(pages := self._rooms.pages_of(self._session.table, self.person)) >= most:
            idle = next((each for each in pages if not each.connected), None)
            if idle is None:
                raise Denied(Why.TOO_MANY_PAGES, most=most)
            idle.discard()

    def _drop_reloaded_pages(self) -> None:
        for each in self._rooms.pages_of(self._session.table, self.person) if self.person else ():
            if each.has_connected and not each.connected:
                each.discard()
