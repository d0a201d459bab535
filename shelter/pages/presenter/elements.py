"""The Python halves of the presenter's components. What they share in the browser is under `browser/`."""

from nicegui import ui

from shelter.i18n.translator import Translator
from shelter.media.voice import Mode, Voice
from shelter.pages.presenter.browser_lines import BrowserLine, browser_lines_of
from shelter.pages.presenter.voice_routes import warm_up
from shelter.state.log_entries import Deed, HostDid
from shelter.state.news import Announcement, Line, News
from shelter.state.table import Table
from shelter.state.view import TableView

MAX_LINES = 60
MOST_CARDS_TOLD_LATE = 2
NOBODY_SPEAKS = ("discussion", "vote", "final-vote")
SKIP = HostDid(Deed.SKIPPED_LINE)


class Presenter(ui.element, component="presenter_caption.js", dependencies=["browser/*.js"]):
    """The caption and the voice. The page says each of `lines` once, and drops any that leaves the list.

    It fetches the recordings in `likely` when it has time.
    """

    def __init__(self, table: Table, voice: Voice, t: Translator) -> None:
        super().__init__()
        self._voice = voice
        self._t = t
        self._shared = browser_lines_of(table, voice, t)
        self._numbers = self._shared.numbers
        self._last: Line | None = None
        self._cards: list[list[BrowserLine]] = []
        """What was said of each card played in this phase."""
        self.lines: list[BrowserLine] = []
        self.likely: list[str] = []
        self.set_silent(False)

    def follow(self, table: Table, view: TableView, news: News) -> None:
        if view.game is None:
            # The voice may have been downloaded since this page was opened.
            warm_up(self._voice, self._t)
        arrived = self._last is None and not news.entries
        missed = arrived or (news.new_phase and news.announcement is None)
        announcement = table.phase_announcement() if missed else news.announcement or Announcement()
        lines = announcement.lines.get(self._t.language, ())
        # Someone who reloads the page must not have the presenter talk over a speaker.
        arrived_midway = arrived and view.phase not in ("lobby", "intro")
        # An epilogue's last line would give its ending away.
        self._last = next((line for line in reversed(lines) if not line.at), self._last)
        if self._last and (SKIP in news.entries or arrived_midway):
            self.lines = [{"id": next(self._numbers), "caption": self._last.caption, "seconds": 0}]
            self._cards.clear()
        elif lines:
            told, first_key, _ = self._shared.of(announcement)
            if not self.props["silent"]:
                self._voice.hurry(first_key)
            # A rematch leaves the epilogue on the page, so its telling goes on.
            telling = view.phase == "lobby" and any(line.get("at") for line in self.lines)
            if news.new_phase and not telling:
                late = self._cards_again() if view.phase in NOBODY_SPEAKS else []
                self.lines = [*told, *late][-MAX_LINES:]
                self._cards.clear()
            else:
                self.lines = [*self.lines, *told][-MAX_LINES:]
            if card := [each for each, line in zip(told, lines, strict=True) if line.lasting]:
                self._cards.append(card)
        if lines:
            self.likely = self._shared.of(announcement).likely

    def set_silent(self, silent: bool) -> None:
        """Captions only."""
        silent = silent or self._voice.config.mode is Mode.OFF
        if silent != self.props.get("silent"):
            self.props["silent"] = silent

    def _cards_again(self) -> list[BrowserLine]:
        """For a page that the new phase cut short: only it knows whether it has said the line named by `unless`."""
        cards = self._cards[-MOST_CARDS_TOLD_LATE:]
        return [line | {"id": next(self._numbers), "unless": card[-1]["id"]} for card in cards for line in card]


class Volume(ui.element, component="presenter_slider.js", dependencies=["browser/*.js"]):
    """This listener's volume, which their browser remembers."""

    def __init__(self, t: Translator) -> None:
        super().__init__()
        self.props["label"] = t("presenter-volume")
