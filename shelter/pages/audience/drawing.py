"""The audience's page in one language. It is drawn from the audience's view and entries alone."""

from collections.abc import Sequence

from shelter.i18n.translator import Translator
from shelter.narration.log import log_for_reader
from shelter.pages.assets import asset, emblem
from shelter.pages.audience import markup
from shelter.pages.audience.captions import Captions
from shelter.pages.audience.channel import Frame
from shelter.pages.table.play.ballot import AFTER_A_BALLOT
from shelter.rules.facts import BallotClosed
from shelter.state.audience_view import audience_entries, audience_view
from shelter.state.log_entries import Deed, Entry, HostDid
from shelter.state.news import Announcement, News
from shelter.state.table import Table
from shelter.state.view import TableView


class Drawing:
    def __init__(self, table: Table, t: Translator) -> None:
        self._table, self._t = table, t
        self._captions = Captions()
        self._log: list[str] = []
        self._entries_drawn = 0
        self._sitting = table.view(None).sitting
        self._counted_at: str | None = None
        """The moment that followed the latest ballot."""
        self._story: tuple[list[str], str] | None = None
        """The names that it was told with, and its HTML. It stays through the next lobby, for those still reading."""
        began_at = table.audience.game_ended_at if table.view(None).phase == "epilogue" else table.time.now()
        self._say(table.phase_announcement(), began_at, interrupt=True)

    def hear(self, news: News) -> None:
        """Only notes what a later drawing could not work out, since the table waits for this."""
        view, now = self._table.view(None), self._table.time.now()
        if news.erased or view.sitting != self._sitting:
            self._log, self._entries_drawn, self._sitting = [], 0, view.sitting
        if news.erased:
            self._captions, self._story = Captions(), None
        if any(isinstance(entry, BallotClosed) for entry in news.entries):
            self._counted_at = view.moment
        if HostDid(Deed.SKIPPED_LINE) in news.entries:
            self._captions.cut_short(now)
        elif news.announcement:
            self._say(news.announcement, now, interrupt=news.new_phase)

    def draw(self) -> Frame:
        table, t = self._table, self._t
        view, poll = audience_view(table.view(None)), table.audience.poll
        lines = log_for_reader(audience_entries(table.log[self._entries_drawn :]), view, t)
        self._log, self._entries_drawn = [*self._log, *map(markup.line, lines)], len(table.log)
        parts = markup.parts(view, self._latest_ballot(view), t)
        parts["story"] = self._story_of(view)
        parts["size"] = t("watch-size", count=table.audience.size) if table.audience.size else ""
        game = view.game
        clock = game.clock if game and not (game.ending or game.clock.endless) else None
        data = {
            "phase": view.phase,
            "moment": view.moment,
            "emblem": emblem(game.catastrophe.id) if game else asset("app/icon.svg"),
            "clock": clock
            and {"length": clock.length, "endsAt": clock.ends_at, "runsFrom": clock.runs_from, "heldAt": clock.held_at},
            "captions": self._captions.timetable,
            "poll": poll and poll.totals,
        }
        return Frame(table.time.now(), parts, data, self._log)

    def _say(self, announcement: Announcement, now: float, *, interrupt: bool) -> None:
        self._captions.add(announcement.lines.get(self._t.language, ()), now, interrupt=interrupt)

    def _latest_ballot(self, view: TableView) -> Sequence[Entry]:
        """The entries from its count on, while it is still the news."""
        if view.phase not in AFTER_A_BALLOT and (view.moment != self._counted_at or view.phase == "epilogue"):
            return ()
        log = self._table.log
        places = (place for place in reversed(range(len(log))) if isinstance(log[place], BallotClosed))
        return audience_entries(log[next(places, len(log)) :])

    def _story_of(self, view: TableView) -> str:
        if view.phase not in ("epilogue", "lobby"):
            self._story = None
        elif view.phase == "epilogue" and (self._story is None or self._story[0] != view.names):
            self._story = view.names, markup.story(view, self._table.audience.game_ended_at, self._t)
        return self._story[1] if self._story else ""
