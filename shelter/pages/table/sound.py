"""Keeps a page's call and its presenter in step with the table. They sound together or are silent together."""

from collections.abc import Callable

from shelter.pages.call import Call
from shelter.pages.presenter import Presenter
from shelter.pages.table.connection import Connection
from shelter.pages.table.session import TableSession
from shelter.state.hearing import heard_through_another
from shelter.state.view import TableView


def follow_sound(
    session: TableSession,
    connection: Connection,
    call: Call,
    presenter: Presenter,
    is_silent: Callable[[TableView], bool],
) -> None:
    def draw(view: TableView) -> None:
        silent = is_silent(view)
        nearby = session.broadcast.shared(heard_through_another)
        call.follow(connection.room.plan, silent=silent, nearby=nearby, host=view.hosting)
        presenter.set_silent(silent)
        presenter.follow(session.table, view, session.news)
        session.updates.put("call", call.part)
        session.updates.put("lines", presenter.lines)
        session.updates.put("likely", presenter.likely)

    session.on_news(presenter, draw, "members", "spectators", "call", "one_room", "game.clock")
