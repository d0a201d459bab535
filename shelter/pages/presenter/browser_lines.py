"""What the presenter is saying, as browsers take it. It is worked out once for a table's readers of one language."""

from collections.abc import Sequence
from itertools import count
from weakref import WeakSet, WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace

from shelter.i18n.translator import Translator
from shelter.media.voice import Voice
from shelter.pages.presenter.voice_routes import LINE_PATH, warm_up
from shelter.state.log_entries import Deed, HostDid
from shelter.state.news import Announcement, Line, News
from shelter.state.table import Table
from shelter.state.view import TableView

MAX_LINES = 60
MOST_CARDS_TOLD_LATE = 2
NOBODY_SPEAKS = ("discussion", "vote", "final-vote")
TOLD_TO_LATECOMERS = ("lobby", "intro", "epilogue")
"""In the rounds, someone who reloads the page or comes back to it must not have the presenter talk over a speaker."""
SKIP = HostDid(Deed.SKIPPED_LINE)


class BrowserLine(Struct, omit_defaults=True):
    id: int
    """A page says a line only if its number is above the last that it said."""
    caption: str
    seconds: float
    speech: str = ""
    language: str = ""
    path: str | None = None
    at: float = 0
    hail: bool = False
    pitch: float = 1
    unless: int | None = None
    """A page that has said this line leaves it out."""


class BrowserLines:
    """A page says each of `lines` once, and drops any that leaves the list. It fetches `likely` when it has time."""

    def __init__(self, table: Table, voice: Voice, t: Translator) -> None:
        self.lines: list[BrowserLine] = []
        self.likely: list[str] = []
        self.listeners = WeakSet[object]()
        """The pages that sound."""
        self._table, self._voice, self._t = table, voice, t
        self._numbers = count(1)
        self._last_said: Sequence[Line] = ()
        self._named: set[str] = set()
        """Whom the lines may name."""
        self._of_phase: Announcement | None = None
        self._cards: list[list[BrowserLine]] = []
        """What was said of each card played in this phase."""

    def begin(self) -> None:
        """No page has been following the table."""
        self.lines, self._cards, self._of_phase = [], [], None
        self._tell(self._phase_announcement(), self._table.view(None), News(new_phase=True))

    def follow(self, view: TableView, news: News) -> None:
        self._of_phase = None
        # The voice may have been downloaded since the pages were opened.
        warm_up(self._voice, self._t)
        if news.erased:
            self._drop_lines_naming(self._named.difference(view.names))
        elif news.announcement:
            self._tell(news.announcement, view, news)

    def opening(self, *, aloud: bool) -> list[BrowserLine]:
        """What a page that comes now says, in place of the lines so far."""
        if self._table.view(None).phase in TOLD_TO_LATECOMERS:
            return self._numbered(self._phase_lines(), hurry=aloud)
        return self._caption_alone(self._phase_lines())

    def _phase_announcement(self) -> Announcement:
        self._of_phase = self._of_phase or self._table.phase_announcement()
        return self._of_phase

    def _phase_lines(self) -> Sequence[Line]:
        return self._phase_announcement().lines.get(self._t.language, ())

    def _tell(self, announcement: Announcement, view: TableView, news: News) -> None:
        lines = announcement.lines.get(self._t.language, ())
        self._last_said = lines or self._last_said
        if SKIP in news.entries:
            self.lines, self._cards = self._caption_alone(self._last_said), []
        elif lines:
            told = self._numbered(lines, hurry=bool(news.announcement and self.listeners))
            # A rematch leaves the epilogue on the page, so its telling goes on.
            telling = view.phase == "lobby" and any(line.at for line in self.lines)
            if news.new_phase and not telling:
                late = self._cards_again() if view.phase in NOBODY_SPEAKS else []
                self.lines, self._cards = [*told, *late][-MAX_LINES:], []
                self._named = self._named if late else set()
            else:
                self.lines = [*self.lines, *told][-MAX_LINES:]
            self._named.update(view.names)
            if card := [each for each, line in zip(told, lines, strict=True) if line.lasting]:
                self._cards.append(card)
        if lines:
            keys = (self._voice.issue(line.language, line.speech) for line in announcement.likely[self._t.language])
            self.likely = [LINE_PATH.format(key=key) for key in keys if key]

    def _drop_lines_naming(self, names: set[str]) -> None:
        def is_kept(line: Line | BrowserLine) -> bool:
            return not any(name in line.caption for name in names)

        self.lines, self._last_said = list(filter(is_kept, self.lines)), list(filter(is_kept, self._last_said))
        self._cards = [card for card in self._cards if all(map(is_kept, card))]
        self._named -= names

    def _numbered(self, lines: Sequence[Line], *, hurry: bool) -> list[BrowserLine]:
        keys = [self._voice.issue(line.language, line.speech) for line in lines]
        if hurry and keys:
            self._voice.hurry(keys[0])
        paths = [key and LINE_PATH.format(key=key) for key in keys]
        return [
            BrowserLine(next(self._numbers), x.caption, x.seconds, x.speech, x.language, path, x.at, x.hail, x.pitch)
            for x, path in zip(lines, paths, strict=True)
        ]

    def _caption_alone(self, lines: Sequence[Line]) -> list[BrowserLine]:
        # An epilogue's last line would give its ending away.
        last = [line for line in lines if not line.at][-1:]
        return [BrowserLine(next(self._numbers), line.caption, 0) for line in last]

    def _cards_again(self) -> list[BrowserLine]:
        """For a page that the new phase cut short. Only it knows whether it was."""
        cards = self._cards[-MOST_CARDS_TOLD_LATE:]
        return [replace(line, id=next(self._numbers), unless=card[-1].id) for card in cards for line in card]


_in_use = WeakValueDictionary[tuple[Table, Translator], BrowserLines]()


def browser_lines_of(table: Table, voice: Voice, t: Translator) -> BrowserLines:
    """It lasts as long as a page holds it."""
    return _in_use.get((table, t)) or _in_use.setdefault((table, t), BrowserLines(table, voice, t))
