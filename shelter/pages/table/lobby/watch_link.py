"""The host's controls for an audience: its link, its shared screen, and what its poll counts for."""

from shelter.pages.components import Node, Share
from shelter.pages.table.action_bar.steps import Ask, Choice, Confirm, Submit, button
from shelter.pages.table.lobby.rule_controls import rule_switch
from shelter.pages.table.lobby.switches import option_switch
from shelter.pages.table.session import TableSession
from shelter.rules.house_rules import HOUSE_RULES
from shelter.state import limits
from shelter.state.watch_links import SetWatchKey, new_watch_key


def audience_settings(session: TableSession) -> None:
    def build(subject: tuple[str | None, bool]) -> Node:
        url, in_lobby = subject
        with Node("div", "watch-link", testid="watch-link", data_url=url) as box:
            if url:
                _link(session, url)
            else:
                button(session, Choice(session.t("watch-open"), _renew, "watch-open", "eye"))
            if in_lobby:
                rule_switch(session, HOUSE_RULES["audience_vote"])
            option_switch(session, "invitation_hidden")
        return box

    session.when(
        lambda view: (session.link(f"/w/{view.watch_link}") if view.watch_link else None, view.game is None), build
    )


def _link(session: TableSession, url: str) -> None:
    t, link = session.t, session.view.watch_link
    Node("h3", "", t("watch-link"))
    Node("p", "hint", t("watch-link-text", most=limits.WATCHERS))
    Share(url, t, testid="watch-address")
    screen = f"/w/{link}/tv?lang={t.language}"
    session.page.link(t("watch-screen"), screen, "btn", data_icon="tv", target="_blank", testid="watch-screen")
    turn_off = Submit(SetWatchKey(""), in_any_phase=True)
    with Node("div", "share-buttons"):
        for name, icon, action in (("renew", "refresh", _renew), ("close", "eye-off", turn_off)):
            confirm = Confirm(t(f"watch-ask-{name}"), t(f"watch-{name}"), action, t("watch-ask-hint"))
            button(session, Choice(t(f"watch-{name}"), Ask(confirm), f"watch-{name}", icon), data_closes="")


async def _renew(session: TableSession, moment: str) -> None:
    await Submit(SetWatchKey(new_watch_key()), in_any_phase=True)(session, moment)
