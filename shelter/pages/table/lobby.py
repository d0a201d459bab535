"""The lobby: its settings, the plan for this many players, and the way to start."""

from shelter.pages.kit import Item, Items, Node
from shelter.pages.own_packs import pack_picker
from shelter.pages.table.steps import Choice, Step, Submit
from shelter.pages.table.switches import option_of, option_picker, option_switch
from shelter.pages.table.visit import Visit
from shelter.pages.wording import Wording
from shelter.rules.options import (
    DISCUSSION_CHOICES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    MIN_PLAYERS_FOR_TRAITOR,
    SPEECH_CHOICES,
    Mode,
)
from shelter.rules.schedule import plan, planned_seconds, seats_for
from shelter.state.hosting import AddBot, Start
from shelter.state.seating import SitDown
from shelter.state.view import TableView

SWITCHES = ("open_votes", "justification", "events", "goals", "traitor", "family")


def lobby_step(view: TableView, t: Wording) -> Step:
    missing = (MIN_PLAYERS_FOR_TRAITOR if view.options.traitor else MIN_PLAYERS) - len(view.members)
    buttons = []
    if view.seat is None and view.has_room:
        style = "" if view.hosting else "btn-primary"
        buttons.append(Choice(t("take-seat"), Submit(SitDown()), "sit-down", "seats", style=style))
        if not view.hosting:
            return Step(t("step-sit-down"), t("step-sit-down-hint"), buttons=tuple(buttons), urgent=True)
    if view.hosting:
        if len(view.members) < MAX_PLAYERS:
            buttons.append(Choice(t("add-bot"), Submit(AddBot(tuple(t("bot-names").split(", ")))), "add-bot", "bot"))
        buttons.append(Choice(t("start"), _start, "start", "play", style="" if missing > 0 else "btn-primary"))
    hint = None
    if missing > 0:
        prompt = t("step-need-players", count=missing)
        hint = t("step-need-players-hint" if view.hosting else "invite")
    elif view.hosting:
        prompt = t("step-start")
        if view.has_room and (standing := [each.name for each in view.spectators if each.online and not each.host]):
            hint = t("step-start-hint", name=standing[0], others=len(standing) - 1)
    else:
        prompt = t(
            "step-wait-for-host", name=next((each.name for each in (*view.members, *view.spectators) if each.host), "")
        )
    return Step(prompt, hint, buttons=tuple(buttons))


async def _start(visit: Visit, moment: str) -> None:
    services = visit.frame.services
    await visit.submit(Start(await services.shelf.pack_for(visit.view.pack), services.new_seed()), moment)


def lobby_settings(visit: Visit) -> None:
    def build(hosting: bool) -> Node:
        with Node("div", "lobby") as lobby:
            with Node("section", "card"):
                Node("h2", "", visit.t("settings" if hosting else "plan"))
                if hosting:
                    option_picker(visit, "mode", {mode.value: visit.t(f"mode-{mode}") for mode in Mode})
                _plan(visit, with_settings=not hosting)
                if hosting:
                    _controls(visit)
            if hosting:
                pack_picker(visit)
                with Node("section", "card"):
                    call_settings(visit)
        return lobby

    visit.when(lambda view: None if view.game else view.hosting, build)


def call_settings(visit: Visit, prefix: str = "") -> None:
    Node("h2", "", visit.t("call-settings"))
    for option in ("on", "silence_eliminated", "speaker_alone"):
        control = option_switch(visit, option)
        control.props["data-testid"] = f"{prefix}call-{control.props['data-testid']}"


def _controls(visit: Visit) -> None:
    def timings(_: bool) -> Node:
        with Node("div", "contents") as pickers:
            for option, choices in (("speech", SPEECH_CHOICES), ("discussion", DISCUSSION_CHOICES)):
                option_picker(visit, option, {each: visit.t("seconds", count=each) for each in choices})
        return pickers

    visit.when(lambda view: view.options.mode is not Mode.QUICK or None, timings)
    for option in SWITCHES:
        option_switch(visit, option)


def _plan(visit: Visit, *, with_settings: bool) -> None:
    t, items = visit.t, Items("plan", text_id="plan")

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
                lines.append(Item(view.pack.name, "action", t("plan-pack")))
        items.items = tuple(lines)

    visit.follow(items, draw, lambda view: (view.options, len(view.members), view.pack))
