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
    return cast(TableView, ReadTracker(view, read))


def changed_fields(old: TableView, new: TableView) -> set[str]:
    """`game` itself changes only when a game comes or goes."""
    changed = set(compress(TableView.__struct_fields__, map(ne, astuple(old), astuple(new))))
    if old.game and new.game:
        changed.discard("game")
        changed.update(compress(GAME_FIELDS, map(ne, astuple(old.game), astuple(new.game))))
    return changed


class ReadTracker:
    def __init__(self, target: TableView | View, read: set[str], prefix: str = "") -> None:
        self._target, self._read, self._prefix = target, read, prefix

    def __getattr__(self, name: str) -> object:
        if isinstance(derived := getattr(type(self._target), name), (property, FunctionType)):
            return derived.__get__(self)
        self._read.add(self._prefix + name)
        value = getattr(self._target, name)
        vars(self)[name] = value = ReadTracker(value, self._read, GAME) if type(value) is View else value
        return value
