"""The lobby's settings, and the plan for this many players."""

from shelter.pages.components import Item, Items, Node
from shelter.pages.table.lobby.company import company_card, company_lines
from shelter.pages.table.lobby.pack_picker import pack_picker
from shelter.pages.table.lobby.slipped_cards import slipped_cards
from shelter.pages.table.lobby.switches import option_of, option_picker, option_switch
from shelter.pages.table.session import TableSession
from shelter.rules.options import (
    DISCUSSION_CHOICES,
    MIN_PLAYERS,
    SPEECH_CHOICES,
    Mode,
)
from shelter.rules.schedule import plan, planned_seconds, seats_for
from shelter.state.view import TableView

SWITCHES = ("open_votes", "justification", "events", "goals", "traitor", "family")


def lobby_settings(session: TableSession) -> None:
    def build(hosting: bool) -> Node:
        with Node("div", "lobby") as lobby:
            if session.page.services.narrator.model:
                Node(
                    "p",
                    "hint narrator-notice",
                    session.t("retelling-notice"),
                    data_icon="bot",
                    testid="narrator-notice",
                )
            if not hosting:
                slipped_cards(session)
            with Node("section", "card"):
                Node("h2", "", session.t("settings" if hosting else "plan"))
                if hosting:
                    option_picker(session, "mode", {mode.value: session.t(f"mode-{mode}") for mode in Mode})
                _plan(session, with_settings=not hosting)
                if hosting:
                    _controls(session)
            if hosting:
                pack_picker(session)
                slipped_cards(session)
                with Node("section", "card"):
                    call_settings(session)
                company_card(session)
        return lobby

    session.when(lambda view: None if view.game else view.hosting, build)


def call_settings(session: TableSession, prefix: str = "") -> None:
    Node("h2", "", session.t("call-settings"))
    for option in ("on", "silence_eliminated", "speaker_alone"):
        control = option_switch(session, option)
        control.props["data-testid"] = f"{prefix}call-{control.props['data-testid']}"


def _controls(session: TableSession) -> None:
    def timings(_: bool) -> Node:
        with Node("div", "contents") as pickers:
            for option, choices in (("speech", SPEECH_CHOICES), ("discussion", DISCUSSION_CHOICES)):
                option_picker(session, option, {each: session.t("seconds", count=each) for each in choices})
        return pickers

    session.when(lambda view: view.options.mode is not Mode.QUICK or None, timings)
    for option in SWITCHES:
        option_switch(session, option)


def _plan(session: TableSession, *, with_settings: bool) -> None:
    t, items = session.t, Items("plan", text_id="plan")

    def draw(view: TableView) -> None:
        options, players = view.options, max(len(view.members), MIN_PLAYERS)
        minutes = round(planned_seconds(options, players) / 60)
        lines = [
            Item(t(f"mode-{options.mode}-text"), "settings", t(f"mode-{options.mode}")),
            Item(t("plan-seats-text", players=players, seats=seats_for(players)), "seats", t("bunker-seats")),
            Item(" · ".join(map(str, plan(options.mode, players))), "door", t("plan-leaving")),
            Item(t("plan-length-text", minutes=minutes), "clock", t("plan-length")),
        ]
        if with_settings:
            timing = t("plan-timing-text", speech=options.speech_seconds, discussion=options.discussion_seconds)
            on = [t(f"setting-{option.replace('_', '-')}") for option in SWITCHES if option_of(view, option)]
            lines.append(Item(" · ".join([timing, *on]), "check", t("settings")))
            if view.pack:
                lines.append(Item(view.pack.names, "action", t("plan-pack")))
        items.items = (*lines, *company_lines(view, t))

    session.follow(items, draw)
