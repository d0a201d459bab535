"""What is always in sight: who speaks, where the game stands, and the time left."""

from msgspec import Struct

from shelter.i18n.translator import Translator
from shelter.pages.assets import asset, emblem
from shelter.pages.components import Node
from shelter.pages.table.broadcast import Values
from shelter.pages.table.play.awaited import Awaited
from shelter.pages.table.session import AFRESH, TableSession
from shelter.rules.clock import HeldBy
from shelter.rules.options import MAX_PLAYERS
from shelter.rules.view import View
from shelter.state.timing import Time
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


class ClockReading(Struct):
    left: float
    wait: float
    length: float
    running: bool
    phase: int
    """Or a speech might seem to have the reading of the one before, and its countdown not start again."""


def header(session: TableSession) -> None:
    t, time = session.t, session.table.time

    def read_clock(view: TableView) -> None:
        """The broadcast's reading was taken when the clock last changed, so a page that comes later needs its own."""
        session.updates.put("clock", _reading(view, time))

    session.broadcast.add(_header)
    session.broadcast.add(_clock, time)
    with Header(None, "top", prefix=session.page.visitor.prefix, about=t("about") if session.person else None):
        if session.person is None:
            Awaited(session)
        countdown = Countdown(None, "countdown", aria_label=t("time-left"), testid="countdown")
    session.on_change(countdown, read_clock, AFRESH)


def _clock(view: TableView, _t: Translator, time: Time) -> Values:
    return {"clock": _reading(view, time)}


def _reading(view: TableView, time: Time) -> ClockReading | None:
    if not (game := view.game) or game.ending or game.clock.endless:
        return None
    clock, now = game.clock, time.now()
    return ClockReading(clock.left(now), clock.announcement_left(now), clock.length, not clock.holds, game.phase_id)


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
