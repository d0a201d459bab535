"""A tile for each seat. It is mounted once, by its slot in the call, so its video never restarts."""

from collections.abc import Container, Iterator
from functools import lru_cache

from msgspec import Struct

from shelter.i18n.translator import Translator
from shelter.narration.bots.log_items import talk_items
from shelter.narration.phrases import open_traits
from shelter.pages.components import Item, Node
from shelter.pages.table.broadcast import Telling, Values
from shelter.pages.table.session import TableSession
from shelter.rules.effects import Effect, ExtraTime, Immunity, Veto, VoteWeight
from shelter.rules.phases import Seat
from shelter.rules.view import View
from shelter.state.log_entries import Said
from shelter.state.talk import Remark
from shelter.state.view import Someone, TableView

Badges = tuple[str, ...]

MOST_BUBBLES = 5
"""At once. Every bot explains its vote, which at a full table would cover the stage; the log has them all."""

BADGE_ICONS = {
    "you": None,
    "host": "crown",
    "bot": "bot",
    "sees-secrets": "eye",
    "moderator": "moderator",
    "muted": "mic-off",
    "offline": "offline",
    "away": "clock",
    "out": "door",
    "quit": "door",
    "keeps-vote": "vote",
    "inside": "bunker",
    "next": "skip",
    "suspect": "warning",
    "ready": "check",
    "voted": "check",
    "immunity": "shield",
    "veto": "shield",
    "double-vote": "vote",
    "gag": "vote",
    "extra-time": "clock",
}


class TileModel(Struct):
    seat: Seat | None
    name: str
    initial: str
    state: str | None
    badges: tuple[Item, ...]
    effects: tuple[Item, ...]
    """Badges too. They come last, where a small tile has room for words."""


class Tiles(Node, component="tiles.js"):
    def __init__(self, session: TableSession) -> None:
        t = session.t
        you = tuple(_badge_items(("you",), t)[0]) if session.person else None
        super().__init__(None, "seats", aria_label=t("players"), you=you)
        session.broadcast.add(_tiles)
        session.broadcast.add(_acted)
        session.broadcast.add(_traits)
        session.broadcast.add_for_news(_bubbles)


def _tiles(view: TableView, t: Translator) -> Values:
    values = dict[str, object](slots=[member.slot for member in view.callers])
    for seat, member in enumerate(view.members):
        values[f"tile.{member.slot}"] = tile_model(view, seat, t, acted=())
    if moderator := view.moderator:
        role = ("sees-secrets", "moderator") if view.moderator_sees_secrets else ("moderator",)
        values[f"tile.{moderator.slot}"] = _tile(None, moderator, "moderator", role, (), t)
    return values


def _acted(view: TableView, t: Translator) -> Values:
    """The browser adds this badge, so that no tile is drawn or sent again for a vote."""
    if not (view.game and view.game.acted):
        return {}
    return {"acted": {"seats": have_acted(view.game), "badge": _badge_items((_acted_badge(view.game),), t)[0]}}


def have_acted(game: View) -> list[Seat]:
    """Less those who have left the game since."""
    return [seat for seat in game.voters if seat in game.acted and (game.candidates or game.seats[seat].alive)]


def tile_model(view: TableView, seat: Seat, t: Translator, acted: Container[Seat]) -> TileModel:
    if not (game := view.game):
        return _tile(seat, view.members[seat], None, (), (), t)
    badges = (*_of_player(game, seat),)
    if seat in acted:
        badges = (*(each for each in badges if each != "keeps-vote"), _acted_badge(game))
    return _tile(seat, view.members[seat], _state(game, seat), badges, _effects(game, seat), t)


@lru_cache(maxsize=4096)
def _tile(
    seat: Seat | None, someone: Someone, state: str | None, badges: Badges, effects: Badges, t: Translator
) -> TileModel:
    initial = next(filter(str.isalnum, someone.name), someone.name[0]).upper()
    shown = _badge_items((*_of_person(someone), *badges), t)
    return TileModel(seat, someone.name, initial, state, shown, _badge_items(effects, t))


def _traits(view: TableView, t: Translator) -> Values:
    return {f"traits.{seat}": traits for seat, traits in enumerate(open_traits(view, t))}


def _bubbles(now: Telling) -> Values:
    """The latest that has been said in this phase, by slot."""
    view, news, t = now.view, now.news, now.t
    said = {} if news.new_phase or news.erased else dict(now.last["bubbles"])
    for entry in news.entries:
        if isinstance(entry, Said):
            said |= {each.slot: [Item(entry.text)] for each in view.callers if each.person == entry.person}
        elif isinstance(entry, Remark) and entry.bot is not None:
            said[view.members[entry.bot].slot] = [Item(item.text) for item in talk_items(entry, view.names, t)]
    # The speaker's stays, however many others talk meanwhile.
    speaker = view.members[view.game.speaker].slot if view.game and view.game.speaker is not None else None
    return {"bubbles": {slot: said[slot] for slot in (*list(said)[-MOST_BUBBLES:], speaker) if slot in said}}


@lru_cache(maxsize=1024)
def _badge_items(badges: Badges, t: Translator) -> tuple[Item, ...]:
    return tuple([Item(t(f"badge-{badge}"), BADGE_ICONS[badge], None, badge) for badge in badges])


def _state(game: View, seat: Seat) -> str | None:
    if seat == game.speaker:
        return "speaking"
    if not game.seats[seat].alive:
        return "out"
    return "suspect" if _is_suspect(game, seat) else None


def _is_suspect(game: View, seat: Seat) -> bool:
    return game.phase != "vote" and seat in game.candidates


def _of_person(member: Someone) -> Iterator[str]:
    if member.host:
        yield "host"
    if member.bot:
        yield "bot"
    if member.muted:
        yield "muted"
    if member.person and not member.online:
        yield "offline"


def _of_player(game: View, seat: Seat) -> Iterator[str]:
    player = game.seats[seat]
    if not player.alive:
        yield "quit" if player.quit else "out"
        if seat in game.voters and not game.ending:
            yield "keeps-vote"
        return
    if game.ending:
        yield "inside"
        return
    if player.away:
        yield "away"
    if seat == game.next_speaker:
        yield "next"
    if _is_suspect(game, seat):
        yield "suspect"


def _effects(game: View, seat: Seat) -> Badges:
    if not game.effects.lasting or game.ending or not game.seats[seat].alive:
        return ()
    return tuple([badge for lasting in game.effects.lasting if (badge := _of_effect(lasting.effect, seat))])


def _acted_badge(game: View) -> str:
    return "voted" if game.candidates else "ready"


def _of_effect(effect: Effect, seat: Seat) -> str | None:
    match effect:
        case Immunity(holder) if holder == seat:
            return "immunity"
        case Veto(holder) if holder == seat:
            return "veto"
        case VoteWeight(holder, weight) if holder == seat:
            return "double-vote" if weight else "gag"
        case ExtraTime(holder) if holder == seat:
            return "extra-time"
    return None
