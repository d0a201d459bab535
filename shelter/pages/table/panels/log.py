"""The log and the chat."""

from collections.abc import Sequence

import msgspec

from shelter.i18n.translator import Translator
from shelter.narration.log import ADDRESSED, log_for_reader
from shelter.pages.components import Feed, Form
from shelter.pages.table.action_bar.reactions import reactions
from shelter.pages.table.panels.panel import panel
from shelter.pages.table.session import EVENTS, OTHER_NEWS, TableSession
from shelter.state.log_entries import Entry
from shelter.state.player_commands import Say
from shelter.state.view import TableView


def log_panel(session: TableSession) -> None:
    t = session.t

    async def say(text: str) -> None:
        with session.page.refusals():
            await session.submit(Say(text))
            form.clear_field(text)

    def draw(view: TableView) -> None:
        if not session.page.client.has_socket_connection:
            return
        afresh = session.afresh or session.news.erased or (session.news.new_phase and view.game is None)
        entries = session.table.log if afresh else session.news.entries
        if entries or afresh:
            if any(isinstance(entry, ADDRESSED) and entry.person == view.person for entry in entries):
                lines = _lines(view, entries, t)
            elif afresh:
                # After a restart the whole table asks, and each arrival makes a new view.
                public = session.table.view(None)
                sources = list(entries), public.names, public.game and public.game.seats
                lines = session.broadcast.kept(lambda: _lines(public, entries, t), "log", sources)
            else:
                lines = session.broadcast.shared(_lines, entries, t)
            session.updates.call(feed, "extend", lines, afresh)

    with panel("log", t("log-title"), t):
        feed = Feed(t("log-title"), testid="log")
        reactions(session)
        field = {"enterkeyhint": "send", "placeholder": t("chat-label")}
        form = Form(
            t("chat-label"),
            t("chat-send"),
            say,
            "chat",
            field_id="chat",
            button_id="send",
            button_icon="send",
            field=field,
            draft_key=f"chat.{session.person}.{session.table.id}",
        )
    session.on_change(feed, draw, EVENTS, OTHER_NEWS)


def _lines(view: TableView, entries: Sequence[Entry], t: Translator) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(log_for_reader(entries, view, t)))
