"""The element that holds a table's page. The stylesheets read its attributes, and buttons send back its moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from shelter.i18n.translator import Translator
from shelter.pages.table.broadcast import Values
from shelter.pages.table.session import TableSession
from shelter.pages.table.table_size import size_of, tiles_across
from shelter.pages.table.updates import TableRoot
from shelter.state.view import TableView


class RootModel(Struct):
    phase: str
    moment: str
    size: str
    across: int
    television: bool
    call: bool


@contextmanager
def table_root(session: TableSession) -> Iterator[TableRoot]:
    def draw(view: TableView) -> None:
        session.updates.put("seat", view.seat)
        session.updates.put("role", "screen" if view.person is None else "spectator" if view.seat is None else "player")

    session.broadcast.add(_root)
    with TableRoot(None, "table", testid="table") as root:
        session.follow(root, draw)
        yield root
    session.updates.start(root)


def _root(view: TableView, _t: Translator) -> Values:
    players, call = len(view.callers), view.call
    return {
        "root": RootModel(view.phase, view.moment, size_of(players), tiles_across(players), call.television, call.on)
    }
