"""How far a vote or a discussion has got, for the shared screen, which has no action bar to say so."""

from msgspec import Struct

from shelter.i18n.translator import Translator
from shelter.pages.components import Node
from shelter.pages.table.action_bar.move_on import awaited_seats, progress
from shelter.pages.table.broadcast import Values
from shelter.pages.table.session import TableSession
from shelter.state.view import TableView

MOST_NAMED = 3


class Awaited(Node, component="awaited.js"):
    def __init__(self, session: TableSession) -> None:
        super().__init__()
        session.broadcast.add(_awaited)


class AwaitedModel(Struct):
    progress: str
    last_few: str | None


def _awaited(view: TableView, t: Translator) -> Values:
    if not (game := view.game) or not game.acted:
        return {}
    names = [view.members[seat].name for seat in awaited_seats(game)]
    last_few = t("move-on-awaited", names=", ".join(names)) if 0 < len(names) <= MOST_NAMED else None
    return {"awaited": AwaitedModel(progress(game, t), last_few)}
