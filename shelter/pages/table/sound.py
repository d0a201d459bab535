"""Keeps a page's call and its presenter in step with the table. They sound together or are silent together."""

from collections.abc import Callable

from shelter.pages.call import Call
from shelter.pages.presenter import Presenter
from shelter.pages.rooms import heard_through_another
from shelter.pages.table.connection import Connection
from shelter.pages.table.visit import Visit
from shelter.state.view import TableView


def follow_sound(
    visit: Visit, connection: Connection, call: Call, presenter: Presenter, is_silent: Callable[[TableView], bool]
) -> None:
    def draw(view: TableView) -> None:
        silent = is_silent(view)
        call.follow(connection.room.plan, silent=silent, nearby=visit.shared(heard_through_another))
        presenter.set_silent(silent)
        presenter.follow(visit)

    visit.follow(presenter, draw)
