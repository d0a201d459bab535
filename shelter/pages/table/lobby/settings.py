"""The lobby's cards: presets and the plan in sight, and every other setting one tap away."""

from shelter.i18n.translator import Translator
from shelter.pages.components import Node
from shelter.pages.table.action_bar.steps import Choice, Submit, button
from shelter.pages.table.lobby.company import company_card
from shelter.pages.table.lobby.folded_card import folded_card
from shelter.pages.table.lobby.one_room import screen_prompt
from shelter.pages.table.lobby.pack_picker import pack_picker
from shelter.pages.table.lobby.plan import game_plan
from shelter.pages.table.lobby.presets import DEFAULTS, presets
from shelter.pages.table.lobby.rules_card import rules_card
from shelter.pages.table.lobby.seat_order import order_card
from shelter.pages.table.lobby.slipped_cards import slipped_cards
from shelter.pages.table.lobby.switches import option_of, option_picker, option_switch
from shelter.pages.table.session import TableSession
from shelter.rules.options import Mode
from shelter.state.host_settings import SETTINGS
from shelter.state.lobby_commands import ResetSettings
from shelter.state.view import TableView

CALL_SWITCHES = ("on", "silence_eliminated", "speaker_alone")


def lobby_settings(session: TableSession) -> None:
    t = session.t

    def build(hosting: bool) -> Node:
        with Node("div", "lobby") as lobby:
            if session.page.services.narrator.model:
                Node("p", "hint narrator-notice", t("retelling-notice"), data_icon="bot", testid="narrator-notice")
            (_for_the_host if hosting else _for_a_guest)(session)
        return lobby

    session.when(lambda view: None if view.game else view.hosting, build)


def call_settings(session: TableSession) -> None:
    for option in CALL_SWITCHES:
        control = option_switch(session, option)
        control.props["data-testid"] = f"call-{control.props['data-testid']}"


def _for_a_guest(session: TableSession) -> None:
    slipped_cards(session)
    with Node("section", "card"):
        Node("h2", "", session.t("plan"))
        game_plan(session)


def _for_the_host(session: TableSession) -> None:
    t = session.t
    reset = Choice(t("reset-settings"), Submit(ResetSettings()), "reset-settings", "refresh", style="btn-quiet")
    with Node("section", "card"):
        with Node("div", "spread plan-title"):
            Node("h2", "", t("plan"))
            session.when(lambda view: _is_changed(view) or None, lambda _: button(session, reset))
        option_picker(session, "mode", {mode.value: t(f"mode-{mode}") for mode in Mode})
        presets(session)
        screen_prompt(session)
        game_plan(session)
    rules_card(session)
    order_card(session)
    pack_picker(session)
    slipped_cards(session)
    with folded_card(session, "call", lambda view: _call_summary(view, t)):
        call_settings(session)
    company_card(session)


def _is_changed(view: TableView) -> bool:
    return any(getattr(view, name) != getattr(DEFAULTS, name) for name in SETTINGS)


def _call_summary(view: TableView, t: Translator) -> str:
    if not view.call.on:
        return t("call-is-off")
    return " · ".join(t(f"setting-{name.replace('_', '-')}") for name in CALL_SWITCHES if option_of(view, name))
