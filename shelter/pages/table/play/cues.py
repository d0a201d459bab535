"""What a page does once, as news arrives: a sound, a vibration, a flash, a reaction, a word about the host."""

from nicegui import ui

from shelter.narration.log import log_for_reader
from shelter.pages.table.session import EVENTS, TableSession
from shelter.rules import facts
from shelter.state import log_entries
from shelter.state.news import News
from shelter.state.view import TableView

TOLD_TO_ALL = (
    facts.Moderated
    | log_entries.ModeratorChanged
    | log_entries.SeatTaken
    | log_entries.HostChanged
    | log_entries.Removed
    | log_entries.MuteChanged
)
FLASHED = {"turn": "step-speech", "next": "step-next", "ballot": "cue-ballot"}
"""The cues that ask something of the player, with their words."""


def follow_cues(session: TableSession, root: ui.element) -> None:
    shell, call, has_flashed = session.page.shell, session.updates.call, False

    def draw(view: TableView) -> None:
        nonlocal has_flashed
        news = session.news
        if news.new_phase and has_flashed:
            call(shell, "endFlash")
            has_flashed = False
        if news.reaction:
            call(shell, "floatUp", news.reaction.emoji, news.reaction.name)
        if not session.afresh and (cue := _cue(view, news)):
            call(shell, "cue", cue, session.t(FLASHED[cue]) if cue in FLASHED else None)
            has_flashed |= cue in FLASHED
        for entry in news.entries:
            if isinstance(entry, TOLD_TO_ALL) and not (view.moderating and isinstance(entry, facts.Moderated)):
                shell.say(log_for_reader([entry], view, session.t)[0].text)
            elif isinstance(entry, facts.CardPlayed) and entry.seat == view.seat and _has_learned(view):
                call(shell, "showPanel", "card")

    session.on_change(root, draw, EVENTS)


def _has_learned(view: TableView) -> bool:
    return bool(view.game and view.game.own and view.game.own.secrets.learned)


def _cue(view: TableView, news: News) -> str | None:
    game = view.game
    if game is None:
        return None
    if news.new_phase:
        if game.ending:
            return "doors"
        if game.own and game.own.can_vote and game.own.seat not in game.acted:
            return "ballot"
        if game.own and game.own.seat in (game.speaker, game.next_speaker):
            return "turn" if game.own.seat == game.speaker else "next"
    kinds = {type(entry) for entry in news.entries}
    if facts.Eliminated in kinds:
        return "out"
    return "card" if kinds & {facts.TraitOpened, facts.CardPlayed} else None
