"""What a table shows to all who read one language. It is drawn and encoded once, however many pages show it."""

import operator
from collections import deque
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
PublicPart = Callable[[TableView, Translator], Values]
"""It gets a spectator's view, so it can draw no secret."""
Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")
NEWS_REMEMBERED = 4
"""A page that closes on some news makes more, which the pages after it hear first."""


class Telling(NamedTuple):
    """What a part that follows the news is given. All of it is public."""

    view: TableView
    news: News
    log: Sequence[Entry]
    t: Translator
    last: Mapping[str, Any]
    """What it drew before."""


NewsPart = Callable[[Telling], Values]


class Broadcast:
    def __init__(self, table: Table, t: Translator) -> None:
        self._table, self._t, self._view = table, t, table.view(None)
        self._parts: dict[PublicPart, tuple[set[str], Values]] = {}
        """The fields that each read, and what it drew."""
        self._news_parts: dict[NewsPart, Values] = {}
        self._heard = deque[News](maxlen=NEWS_REMEMBERED)
        self._pages = 0
        self._values: dict[str, object] = {}
        self._encoded: tuple[Values, msgspec.Raw] | None = None
        """The changes since some earlier values. A table's pages nearly always have the same ones."""
        self._results: dict[object, tuple[tuple[object, ...], Any]] = {}
        self._kept: dict[str, tuple[object, Any]] = {}

    def add(self, part: PublicPart) -> None:
        if part not in self._parts:
            self._draw([part])

    def add_for_news(self, part: NewsPart) -> None:
        if part not in self._news_parts:
            self._tell([part], News(new_phase=True))

    def enter(self) -> None:
        """One more page passes on its news."""
        self._pages += 1

    def leave(self) -> None:
        """A closed page may still hold this, and what was drawn from the news would go stale for the next to open."""
        self._pages -= 1
        if not self._pages:
            self._news_parts = {}
            self._gather()

    def hear(self, news: News) -> None:
        """Every page passes on all its news, and the first to do so has it drawn."""
        if id(news) not in map(id, self._heard):
            self._heard.appendleft(news)
            self._tell(list(self._news_parts), news)

    def changes_since(self, known: Values) -> tuple[Values, msgspec.Raw]:
        """The present values, and as JSON those that differ from `known`. One that is gone becomes null."""
        self._catch_up()
        if self._encoded is None or self._encoded[0] is not known:
            changes = dict.fromkeys(known.keys() - self._values.keys())
            changes.update((name, value) for name, value in self._values.items() if value != known.get(name))
            self._encoded = known, msgspec.Raw(msgspec.json.encode(changes))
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
            self._draw([part for part, (read, _) in self._parts.items() if not changed.isdisjoint(read)])

    def _draw(self, parts: list[PublicPart]) -> None:
        for part in parts:
            read: set[str] = set()
            self._parts[part] = read, part(tracked(self._view, read), self._t)
        self._gather()

    def _tell(self, parts: list[NewsPart], news: News) -> None:
        view, log = self._table.view(None), self._table.log
        before = dict(self._news_parts)
        for part in parts:
            self._news_parts[part] = part(Telling(view, news, log, self._t, before.get(part, {})))
        if self._news_parts != before:
            self._gather()

    def _gather(self) -> None:
        self._values, self._encoded = {}, None
        for values in (*(values for _, values in self._parts.values()), *self._news_parts.values()):
            self._values.update(values)


_in_use = WeakValueDictionary[tuple[Table, Translator], Broadcast]()


def broadcast_of(table: Table, t: Translator) -> Broadcast:
    """It lasts as long as a page holds it."""
    return _in_use.get((table, t)) or _in_use.setdefault((table, t), Broadcast(table, t))
