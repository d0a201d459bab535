"""Keeps a page's call and its presenter in step with the table. They sound together or are silent together."""

from collections.abc import Callable

from shelter.pages.call import Call
from shelter.pages.call.membership import Room
from shelter.pages.presenter import Presenter
from shelter.pages.presenter.browser_lines import TOLD_TO_LATECOMERS, BrowserLines
from shelter.pages.table.broadcast import Telling, Values
from shelter.pages.table.connection import Connection
from shelter.pages.table.session import OTHER_NEWS, TableSession
from shelter.state.hearing import heard_through_another
from shelter.state.view import TableView

PEOPLE = ("members", "spectators", "moderator", "call", "one_room")


def follow_sound(
    session: TableSession,
    connection: Connection,
    call: Call,
    presenter: Presenter,
    is_silent: Callable[[TableView], bool],
) -> None:
    def draw(view: TableView) -> None:
        silent = is_silent(view)
        call.follow(connection.room.plan, silent=silent, host=view.hosting)
        presenter.set_silent(silent)
        session.updates.put("call", call.part)

    def catch_up(view: TableView) -> None:
        if session.news.erased:
            presenter.drop_opening()
        if session.afresh and view.phase not in TOLD_TO_LATECOMERS and session.updates.lacks("lines"):
            presenter.open()

    session.broadcast.add_for_news(_floor, connection.room)
    session.broadcast.add_for_news(_lines, presenter.told)
    session.on_change(presenter, draw, OTHER_NEWS, *PEOPLE)
    presenter.open()
    session.on_change(presenter, catch_up, OTHER_NEWS)


def _floor(now: Telling, room: Room) -> Values:
    """Who speaks, and who is heard. `nearby` are the slots of silent devices whose owners are heard all the same."""
    if not (plan := room.plan):
        return {}
    return {"floor": {"speaker": plan.speaker, "heard": sorted(plan.heard), "nearby": heard_through_another(now.view)}}


def _lines(now: Telling, told: BrowserLines) -> Values:
    if now.last:
        told.follow(now.view, now.news)
    else:
        told.begin()
    return {"lines": told.lines, "likely": told.likely}
