"""The host's buttons for the game and for the table."""

from functools import partial

from shelter.i18n.translator import Translator
from shelter.pages.components import Node, Rows
from shelter.pages.table.action_bar.steps import Ask, Choice, Confirm, Submit, button
from shelter.pages.table.lobby.settings import call_settings
from shelter.pages.table.lobby.switches import option_switch
from shelter.pages.table.lobby.watch_link import audience_settings
from shelter.pages.table.session import TableSession
from shelter.rules.clock import HeldBy
from shelter.state.codes import new_code
from shelter.state.host_commands import ADDED_SECONDS, AddTime, BackToLobby, Pause, RenewInvitation, SkipLine, SkipPhase
from shelter.state.view import TableView


def game_tools(session: TableSession) -> None:
    """A pause replaces its own button alone, so a tap that is on its way to another still finds it."""

    def draw(view: TableView) -> None:
        choices = _game_choices(view, session.t) if view.hosting or view.moderating else ()
        if choices != tools.rows:
            tools.rows = choices

    tools = Rows[Choice](partial(button, session), classes="tools")
    session.follow(tools, draw)


def table_tools(session: TableSession) -> None:
    t = session.t

    def build(in_game: bool) -> Node:
        with Node("section", "group") as group:
            Node("h3", "", t("host-table"))
            option_switch(session, "locked")
            option_switch(session, "invitation_on_screen")
            option_switch(session, "talkative")
            renew = Confirm(t("ask-renew"), t("renew"), _renew, t("ask-renew-hint"))
            button(session, Choice(t("renew-invitation"), Ask(renew), "renew", "link"), data_closes="")
            if in_game:
                end = Confirm(t("ask-end"), t("end-game"), Submit(BackToLobby(), in_any_phase=True), t("ask-end-hint"))
                button(
                    session, Choice(t("end-game"), Ask(end), "end-game", "close", style="btn-danger"), data_closes=""
                )
                Node("h2", "", t("fold-call"))
                call_settings(session)
        return group

    def audience(_: bool) -> Node:
        with Node("section", "group") as group:
            audience_settings(session)
        return group

    session.when(lambda view: bool(view.game and not view.game.ending) if view.hosting else None, build)
    session.when(lambda view: (view.hosting and view.game is not None) or None, audience)


def _game_choices(view: TableView, t: Translator) -> tuple[Choice, ...]:
    if view.game is None:
        return ()
    skip_line = Choice(t("skip-line"), Submit(SkipLine(), in_any_phase=True), "skip-line", "volume-off")
    if view.game.ending:
        return (skip_line,)
    if HeldBy.HOST in view.game.clock.holds:
        pause = Choice(t("resume"), Submit(Pause(False), in_any_phase=True), "unpause", "play")
    else:
        pause = Choice(t("pause"), Submit(Pause(True), in_any_phase=True), "pause", "pause")
    add_time = Choice(t("add-time", seconds=ADDED_SECONDS), Submit(AddTime()), "add-time", "clock")
    return (
        pause,
        *(() if view.game.clock.endless else (add_time,)),
        Choice(t("skip-phase"), Submit(SkipPhase()), "skip", "skip"),
        skip_line,
    )


async def _renew(session: TableSession, moment: str) -> None:
    await Submit(RenewInvitation(new_code()), in_any_phase=True)(session, moment)
