"""What a table shows to all who read one language. It is drawn and encoded once, however many pages show it."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

import msgspec

from shelter.i18n.translator import Translator
from shelter.pages.table.read_tracker import changed_fields, tracked
from shelter.state.log_entries import Entry
from shelter.state.news import News
from shelter.state.table import Table
from shelter.state.view import TableView

Values = Mapping[str, object]
"""Data for the components in the browser, which find it by these names in `browser/table-values.js`."""
Part = tuple[Callable[..., Values], tuple[object, ...]]
Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class Telling(NamedTuple):
    """What a part that follows the news is given. All of it is public."""

    view: TableView
    news: News
    log: Sequence[Entry]
    t: Translator
    last: Mapping[str, Any]
    """What it drew before."""


class Broadcast:
    """A part is a function that draws some of the values. Pages that add the same one and arguments share it."""

    def __init__(self, table: Table, t: Translator) -> None:
        self._table, self._t, self._view = table, t, table.view(None)
        self._parts: dict[Part, set[str]] = {}
        """With the fields that each read."""
        self._news_parts: list[Part] = []
        self._drawn: dict[Part, Values] = {}
        self._last_heard: dict[bool, News] = {}
        """By whether it told of anything. A page that closes on such news makes bare news, in the midst of it."""
        self._pages = 0
        self._values: Values = {}
        """A page holds this as what its browser knows, so it is replaced and never changed."""
        self._encoded: tuple[Values, str] | None = None
        """The changes since some earlier values. A table's pages nearly always have the same ones."""
        self._results: dict[object, tuple[tuple[object, ...], Any]] = {}
        self._kept: dict[str, tuple[object, Any]] = {}

    def add(self, draw: Callable[[TableView, Translator, *Arguments], Values], *arguments: *Arguments) -> None:
        """`draw` gets a spectator's view, so it can draw no secret. It is called when a field that it read changes."""
        if (part := (draw, arguments)) not in self._parts:
            self._draw(part)

    def add_for_news(self, draw: Callable[[Telling, *Arguments], Values], *arguments: *Arguments) -> None:
        """`draw` is called at all news but a turnout with no open votes."""
        if (part := (draw, arguments)) not in self._news_parts:
            self._news_parts.append(part)
            self._tell(part, News(new_phase=True))

    def enter(self) -> None:
        """One more page passes on its news."""
        self._pages += 1

    def leave(self) -> None:
        """A closed page may still hold this, and what was drawn from the news would go stale for the next to open."""
        self._pages -= 1
        while self._news_parts and not self._pages:
            self._put(part := self._news_parts.pop(), {})
            del self._drawn[part]

    def hear(self, news: News) -> None:
        """Every page passes on all its news, and the first to do so has it drawn."""
        if news.turnout and not news.turnout.open_votes:
            return
        tells = bool(news.entries or news.new_phase or news.erased or news.turnout)
        if self._last_heard.get(tells) is not news:
            self._last_heard[tells] = news
            for part in self._news_parts:
                self._tell(part, news)

    def changes_since(self, known: Values) -> tuple[Values, str]:
        """The present values, and as JSON those that differ from `known`. One that is gone is null."""
        self._catch_up()
        if self._encoded is None or self._encoded[0] is not known:
            changes = {name: value for name, value in self._values.items() if value is not known.get(name)}
            self._encoded = known, msgspec.json.encode(changes).decode()
        return self._values, self._encoded[1]

    def shared(self, work: Callable[[TableView, *Arguments], T], *arguments: *Arguments) -> T:
        """Other work on a spectator's view. The result is kept while that view and the arguments are the same."""
        self._catch_up()
        known = self._results.get(work)
        if known is None or not all(map(operator.is_, known[0], arguments)):
            known = self._results[work] = arguments, work(self._view, *arguments)
        result: T = known[1]
        return result

    def kept(self, work: Callable[[], T], name: str, sources: object) -> T:
        """As `shared`, but the result outlasts the view, for as long as its `sources` are equal."""
        known = self._kept.get(name)
        if known is None or known[0] != sources:
            known = self._kept[name] = sources, work()
        result: T = known[1]
        return result

    def _catch_up(self) -> None:
        if (view := self._table.view(None)) is not self._view:
            changed, self._view, self._results = changed_fields(self._view, view), view, {}
            for part in [part for part, read in self._parts.items() if not changed.isdisjoint(read)]:
                self._draw(part)

    def _draw(self, part: Part) -> None:
        draw, arguments = part
        self._put(part, draw(tracked(self._view, read := set[str]()), self._t, *arguments))
        self._parts[part] = read

    def _tell(self, part: Part, news: News) -> None:
        draw, arguments = part
        now = Telling(self._table.view(None), news, self._table.log, self._t, self._drawn.get(part, {}))
        self._put(part, draw(now, *arguments))

    def _put(self, part: Part, values: Values) -> None:
        """A value that equals the last stays the same object, by which `changes_since` knows it."""
        before, self._drawn[part] = self._drawn.get(part, {}), values
        if values != before:
            changes = {name: value for name, value in values.items() if value != before.get(name)}
            gone = dict.fromkeys(before.keys() - values.keys())
            self._values, self._encoded = {**self._values, **gone, **changes}, None


_in_use = WeakValueDictionary[tuple[Table, Translator], Broadcast]()


def broadcast_of(table: Table, t: Translator) -> Broadcast:
    """It lasts as long as a page holds it."""
    return _in_use.get((table, t)) or _in_use.setdefault((table, t), Broadcast(table, t))
