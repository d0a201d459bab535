"""An announcement as the browser takes it, made once for all of a table's readers of one language."""

from itertools import count
from typing import NamedTuple
from weakref import WeakValueDictionary

from shelter.i18n.translator import Translator
from shelter.media.voice import Voice
from shelter.pages.presenter.voice_routes import LINE_PATH, warm_up
from shelter.state.news import Announcement, Line
from shelter.state.table import Table

BrowserLine = dict[str, object]


class Told(NamedTuple):
    lines: list[BrowserLine]
    first_key: str | None
    likely: list[str]


class BrowserLines:
    def __init__(self, voice: Voice, t: Translator) -> None:
        self.numbers = count(1)
        """A page says a line only if its number is above the last that it said."""
        self._voice, self._t = voice, t
        self._latest: tuple[Announcement, Told] | None = None

    def of(self, announcement: Announcement) -> Told:
        """It must have lines in this language."""
        if self._latest is None or self._latest[0] is not announcement:
            self._latest = announcement, self._tell(announcement)
        return self._latest[1]

    def _tell(self, announcement: Announcement) -> Told:
        # The voice may have been downloaded since the page was opened.
        warm_up(self._voice, self._t)
        lines = announcement.lines[self._t.language]
        keys, likely = list(map(self._issue, lines)), map(self._issue, announcement.likely[self._t.language])
        return Told(list(map(self._line, lines, keys)), keys[0], [LINE_PATH.format(key=key) for key in likely if key])

    def _issue(self, line: Line) -> str | None:
        return self._voice.issue(line.language, line.speech)

    def _line(self, line: Line, key: str | None) -> BrowserLine:
        return {
            "id": next(self.numbers),
            "caption": line.caption,
            "seconds": line.seconds,
            "at": line.at,
            "hail": line.hail,
            "pitch": line.pitch,
            "speech": line.speech,
            "language": line.language,
            "path": key and LINE_PATH.format(key=key),
        }


_in_use = WeakValueDictionary[tuple[Table, Translator], BrowserLines]()


def browser_lines_of(table: Table, voice: Voice, t: Translator) -> BrowserLines:
    """It lasts as long as a page holds it."""
    return _in_use.get((table, t)) or _in_use.setdefault((table, t), BrowserLines(voice, t))
