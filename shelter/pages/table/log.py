"""The log, the chat and reactions."""

from shelter.pages.kit import Feed, Form, Reactions
from shelter.pages.table.log_lines import log_lines
from shelter.pages.table.panel import panel
from shelter.pages.table.visit import Visit
from shelter.state.notices import REACTIONS
from shelter.state.playing import Say
from shelter.state.view import TableView


def log_panel(visit: Visit) -> None:
    t = visit.t

    async def say(text: str) -> None:
        with visit.frame.refusals():
            await visit.submit(Say(text))
            form.clear_field(text)

    def draw(view: TableView) -> None:
        afresh = visit.afresh or (visit.news.new_phase and view.game is None)
        entries = visit.table.log if afresh else visit.news.entries
        if entries or afresh:
            feed.extend(log_lines(entries, view.names, t), afresh=afresh)

    with panel("log", t("log-title"), t):
        feed = Feed(t("log-title"), testid="log")
        reactions(visit)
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
        )
    visit.follow(feed, draw)


def reactions(visit: Visit) -> Reactions:
    def react(emoji: str) -> None:
        with visit.frame.refusals():
            visit.table.react(str(visit.person), emoji)

    return Reactions(visit.t("reactions"), REACTIONS, react)
