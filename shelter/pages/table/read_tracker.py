"""Notes which fields of a view a part of the page reads, so that it is redrawn only when one of them changes."""

from itertools import compress
from operator import ne
from types import FunctionType
from typing import cast

from msgspec.structs import astuple

from shelter.rules.view import View
from shelter.state.view import TableView

GAME = "game."
GAME_FIELDS = [GAME + name for name in View.__struct_fields__]


def tracked(view: TableView, read: set[str]) -> TableView:
    """Stands in for the view during one draw, and adds to `read` the name of each field that is asked for."""
    return cast(TableView, TableTracker(view, read))


def changed_fields(old: TableView, new: TableView) -> set[str]:
    """`game` itself changes only when a game comes or goes."""
    changed = set(compress(TableView.__struct_fields__, map(ne, astuple(old), astuple(new))))
    if old.game and new.game:
        changed.discard("game")
        changed.update(compress(GAME_FIELDS, map(ne, astuple(old.game), astuple(new.game))))
    return changed


class ReadTracker:
    def __init__(self, target: TableView | View, read: set[str]) -> None:
        self.tracked, self.fields_read = target, read


def _tracker_of(view: type[TableView | View], prefix: str) -> type[ReadTracker]:
    """It has the view's own properties and methods, which then read their fields through it."""

    def field(name: str, path: str) -> property:
        def read(self: ReadTracker) -> object:
            self.fields_read.add(path)
            value = getattr(self.tracked, name)
            return GameTracker(value, self.fields_read) if type(value) is View else value

        return property(read)

    derived = {name: each for name, each in vars(view).items() if isinstance(each, property | FunctionType)}
    fields = {name: field(name, prefix + name) for name in view.__struct_fields__}
    return type(f"Tracked{view.__name__}", (ReadTracker,), derived | fields)


TableTracker, GameTracker = _tracker_of(TableView, ""), _tracker_of(View, GAME)
