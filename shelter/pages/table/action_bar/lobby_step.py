"""What to do in the lobby: sit down, add a bot, start."""

from shelter.i18n.translator import Translator
from shelter.pages.table.action_bar.steps import Choice, Step, Submit
from shelter.pages.table.session import TableSession
from shelter.rules.house_rules import rules_in_force
from shelter.rules.options import MAX_PLAYERS, MIN_PLAYERS, Options
from shelter.state.host_commands import AddBot, Start
from shelter.state.seat_commands import SitDown
from shelter.state.view import TableView


def lobby_step(view: TableView, t: Translator) -> Step:
    missing = view.options.fewest_players - len(view.members)
    buttons = []
    if view.seat is None and view.has_room and not (view.moderating and view.hosting):
        style = "" if view.hosting or view.moderating else "btn-primary"
        buttons.append(Choice(t("take-seat"), Submit(SitDown()), "sit-down", "seats", style=style))
        if view.moderating:
            return Step(t("step-moderating"), buttons=tuple(buttons))
        if not view.hosting:
            return Step(t("step-sit-down"), t("step-sit-down-hint"), buttons=tuple(buttons), urgent=True)
    if view.hosting:
        if len(view.members) < MAX_PLAYERS:
            buttons.append(Choice(t("add-bot"), Submit(AddBot(tuple(t("bot-names").split(", ")))), "add-bot", "bot"))
        buttons.append(Choice(t("start"), _start, "start", "play", style="" if missing > 0 else "btn-primary"))
    hint = None
    if missing > 0:
        prompt = t("step-need-players", count=missing)
        hint = _why_more(view.options, t) if view.hosting else t("invite")
    elif view.hosting:
        prompt = t("step-start")
        if view.has_room and (standing := [each.name for each in view.onlookers if not each.host]):
            hint = t("step-start-hint", name=standing[0], others=len(standing) - 1)
        elif view.call.television:
            hint = t("step-start-television")
    else:
        prompt = t(
            "step-wait-for-host", name=next((each.name for each in (*view.members, *view.spectators) if each.host), "")
        )
        # On a phone the plan is below the tiles.
        if count := sum(not rule.usual for rule in rules_in_force(view.options)):
            hint = t("step-house-rules-hint", count=count)
    return Step(prompt, hint, buttons=tuple(buttons))


def _why_more(options: Options, t: Translator) -> str:
    """A setting that asks for more players may be left from a larger table, so it is named."""
    if options.fewest_players == MIN_PLAYERS:
        return t("step-need-players-hint")
    if options.seats and options.fewest_players == options.seats + 1:
        return t("step-need-for-seats", seats=options.seats)
    return t("step-need-for-traitor")


async def _start(session: TableSession, moment: str) -> None:
    services = session.page.services
    pack = await services.pack_library.pack_for(session.view.pack)
    await session.submit(Start(pack, services.new_seed(), await session.table.recent_cards()), moment)
