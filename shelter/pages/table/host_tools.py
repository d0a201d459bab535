"""The host's buttons for the game and for the table."""

from shelter.pages.kit import Node
from shelter.pages.table.lobby import call_settings
from shelter.pages.table.steps import Ask, Choice, Confirm, Submit, button
from shelter.pages.table.switches import option_switch
from shelter.pages.table.visit import Visit
from shelter.pages.wording import Wording
from shelter.rules.clock import HeldBy
from shelter.state.codes import new_code
from shelter.state.hosting import ADDED_SECONDS, AddTime, BackToLobby, Pause, RenewInvitation, SkipLine, SkipPhase
from shelter.state.view import TableView


def game_tools(visit: Visit) -> None:
    def build(choices: tuple[Choice, ...]) -> Node:
        with Node("div", "tools") as tools:
            for choice in choices:
                button(visit, choice)
        return tools

    visit.when(lambda view: (view.hosting and _game_choices(view, visit.t)) or None, build)


def table_tools(visit: Visit) -> None:
    t = visit.t

    def build(in_game: bool) -> Node:
        with Node("section", "group") as group:
            Node("h3", "", t("host-table"))
            option_switch(visit, "locked")
            option_switch(visit, "invitation_on_screen")
            renew = Confirm(t("ask-renew"), t("renew"), _renew, t("ask-renew-hint"))
            button(visit, Choice(t("renew-invitation"), Ask(renew), "renew", "link"), data_closes="")
            if in_game:
                end = Confirm(t("ask-end"), t("end-game"), Submit(BackToLobby(), in_any_phase=True), t("ask-end-hint"))
                button(visit, Choice(t("end-game"), Ask(end), "end-game", "close", style="btn-danger"), data_closes="")
                call_settings(visit)
        return group

    visit.when(lambda view: bool(view.game and not view.game.ending) if view.hosting else None, build)


def _game_choices(view: TableView, t: Wording) -> tuple[Choice, ...]:
    if view.game is None:
        return ()
    skip_line = Choice(t("skip-line"), Submit(SkipLine(), in_any_phase=True), "skip-line", "volume-off")
    if view.game.ending:
        return (skip_line,)
    if HeldBy.HOST in view.game.clock.holds:
        pause = Choice(t("resume"), Submit(Pause(False), in_any_phase=True), "unpause", "play")
    else:
        pause = Choice(t("pause"), Submit(Pause(True), in_any_phase=True), "pause", "pause")
    return (
        pause,
        Choice(t("add-time", seconds=ADDED_SECONDS), Submit(AddTime()), "add-time", "clock"),
        Choice(t("skip-phase"), Submit(SkipPhase()), "skip", "skip"),
        skip_line,
    )


async def _renew(visit: Visit, moment: str) -> None:
    await Submit(RenewInvitation(new_code()), in_any_phase=True)(visit, moment)
