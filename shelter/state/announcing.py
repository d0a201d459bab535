"""The presenter's part in a commit: its words go into the news, its remarks into the log, its time onto the clock."""

from dataclasses import replace

from shelter.rules.commands import Announce
from shelter.rules.phases import speaker_of
from shelter.state.draft import Draft
from shelter.state.faults import log_fault
from shelter.state.news import LONGEST_HOLD, Announcement, Announcer, News, Past, with_remarks
from shelter.state.view import TableView, public_view, sharing_with, with_clock


def announced(announcer: Announcer, draft: Draft, news: News, shown: TableView) -> tuple[News, TableView]:
    """The news with its announcement, and the public view after it. `shown` is the one before."""
    game, past = draft.state.running_game, Past(shown, draft.log, draft.state.evening.at(draft.now))
    public = sharing_with(shown, public_view(draft.state, draft.online))
    announcement = announce(announcer, public, replace(news, past=past))
    if announcement.remarks:
        draft.entries[:] = with_remarks(draft.entries, announcement.remarks)
        draft.set(evening=past.evening.after(announcement.remarks, draft.now))
    if game and speaker_of(game.phase) is not None and (seconds := announcement.seconds):
        draft.step(Announce(game.clock.announcement_left(draft.now) + seconds, LONGEST_HOLD))
        public = with_clock(public, draft.game.clock)
    return replace(news, announcement=announcement), public


def announce(announcer: Announcer, view: TableView, news: News) -> Announcement:
    """A presenter that fails says nothing, and the game goes on."""
    try:
        return announcer(view, news)
    except Exception as error:
        log_fault("The presenter failed", error)
        return Announcement()
