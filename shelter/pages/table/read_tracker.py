"""Notes which fields of a view a part of the page reads, so that it is redrawn only when one of them changes."""

from collections.abc import Sequence
from itertools import compress, count
from operator import attrgetter, is_not
from types import FunctionType
from typing import cast

from msgspec.structs import astuple

from shelter.rules.view import View
from shelter.state.view import TableView

GAME = "game."
GAME_FIELDS = [GAME + name for name in View.__struct_fields__]
OTHER_FIELDS = [name for name in TableView.__struct_fields__ if name != "game"]
ALL_FIELDS = [*OTHER_FIELDS, *GAME_FIELDS]
_others_of = attrgetter(*OTHER_FIELDS)


def tracked(view: TableView, read: set[str]) -> TableView:
    """Stands in for the view during one draw, and adds to `read` the name of each field that is asked for."""
    return cast(TableView, TableTracker(view, read))


def changed_fields(old: TableView, new: TableView) -> set[str]:
    """`game` itself changes only when a game comes or goes."""
    if not (old.game and new.game):
        return _differing(TableView.__struct_fields__, astuple(old), astuple(new))
    return _differing(ALL_FIELDS, _others_of(old) + astuple(old.game), _others_of(new) + astuple(new.game))


def _differing(names: Sequence[str], old: Sequence[object], new: Sequence[object]) -> set[str]:
    return {names[place] for place in compress(count(), map(is_not, old, new)) if old[place] != new[place]}


class ReadTracker:
    def __init__(self, target: TableView | View, read: set[str]) -> None:
        self.tracked, self.fields_read = target, read


class Field:
    """Its first reading leaves the value in the tracker, where Python finds it from then on, with no call."""

    def __init__(self, name: str, path: str) -> None:
        self._name, self._path = name, path

    def __get__(self, tracker: ReadTracker, _owner: type) -> object:
        tracker.fields_read.add(self._path)
        value = getattr(tracker.tracked, self._name)
        if type(value) is View:
            value = GameTracker(value, tracker.fields_read)
        setattr(tracker, self._name, value)
        return value


def _tracker_of(view: type[TableView | View], prefix: str) -> type[ReadTracker]:
    """It has the view's own properties and methods, which then read their fields through it."""
    derived = {name: each for name, each in vars(view).items() if isinstance(each, property | FunctionType)}
    fields = {name: Field(name, prefix + name) for name in view.__struct_fields__}
    return type(f"Tracked{view.__name__}", (ReadTracker,), derived | fields)


TableTracker, GameTracker = _tracker_of(TableView, ""), _tracker_of(View, GAME)
