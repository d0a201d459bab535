"""What is always in sight: who speaks, where the game stands, and the time left."""

from msgspec import Struct

from shelter.i18n.translator import Translator
from shelter.pages.assets import asset, emblem
from shelter.pages.components import Node
from shelter.pages.table.broadcast import Values
from shelter.pages.table.session import TableSession
from shelter.rules.clock import HeldBy
from shelter.rules.options import MAX_PLAYERS
from shelter.rules.view import View
from shelter.state.view import TableView


class Header(Node, component="header.js"):
    """With no `about`, its emblem is no button."""


class Countdown(Node, component="countdown.js"):
    """Counts down from the time that is left, so the device's own idea of the hour does not matter."""


class HeaderModel(Struct):
    emblem: str
    title: str
    standing: str
    icon: str | None


def header(session: TableSession) -> None:
    t, shown = session.t, None

    def draw_clock(view: TableView) -> None:
        nonlocal shown
        clock = view.game.clock if view.game and not view.game.ending else None
        if clock and clock.endless:
            clock = None
        if clock != shown or session.afresh:
            shown, now = clock, session.table.time.now()
            reading = clock and {
                "left": clock.left(now),
                "wait": clock.announcement_left(now),
                "length": clock.length,
                "running": not clock.holds,
            }
            session.updates.put("clock", reading)

    session.broadcast.add(_header)
    with Header(None, "top", prefix=session.page.visitor.prefix, about=t("about") if session.person else None):
        countdown = Countdown(None, "countdown", aria_label=t("time-left"), testid="countdown")
    session.on_news(countdown, draw_clock, "game", "game.clock", "game.ending")


def _header(view: TableView, t: Translator) -> Values:
    picture = emblem(view.game.catastrophe.id) if view.game else asset("app/icon.svg")
    return {"header": HeaderModel(picture, *header_words(view, t))}


def header_words(view: TableView, t: Translator) -> tuple[str, str, str | None]:
    """The title, the standing and an icon."""
    game = view.game
    if game is None:
        watching = len(view.onlookers)
        return (
            t("game-name"),
            t("lobby-standing", players=len(view.members), most=MAX_PLAYERS, spectators=watching),
            None,
        )
    if game.clock.holds and view.failure:
        return t("step-stalled"), t(f"stalled-{view.failure}"), "warning"
    if not game.ending and HeldBy.HOST in game.clock.holds:
        return t("step-paused"), _standing(game, t), "pause"
    if not game.ending and HeldBy.EMPTY_TABLE in game.clock.holds:
        return t("stopped-empty"), _standing(game, t), "pause"
    if game.speaker is None:
        return t(f"phase-{game.phase}"), _standing(game, t), None
    return view.members[game.speaker].name, f"{t(f'phase-{game.phase}')} · {_standing(game, t)}", "host"


def _standing(game: View, t: Translator) -> str:
    if game.phase in ("intro", "epilogue"):
        return t.of(game.catastrophe.title)
    number, due = game.round.number, game.round.due
    message = "round-standing" if due == game.round.quota else "round-standing-later"
    return t(message, number=number, rounds=max(number, game.last_round), leaving=due)
