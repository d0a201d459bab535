"""A tile for each seat. It is mounted once, by its slot in the call, so its video never restarts."""

from collections.abc import Iterator

from nicegui import binding

from shelter.pages.call import Camera
from shelter.pages.kit import Item, Items, Node, Rows
from shelter.pages.table.phrases import trait_items
from shelter.pages.table.visit import Visit
from shelter.rules.effects import Effect, ExtraTime, Immunity, Veto, VoteWeight
from shelter.rules.phases import Seat
from shelter.rules.view import View
from shelter.state.notices import Said
from shelter.state.view import Someone, TableView

BADGE_ICONS = {
    "you": None,
    "host": "crown",
    "bot": "bot",
    "muted": "mic-off",
    "offline": "warning",
    "away": "clock",
    "out": "door",
    "quit": "door",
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


@binding.bindable_dataclass
class TileModel:
    name: str = ""
    initial: str = ""
    state: str | None = None
    badges: tuple[Item, ...] = ()
    traits: tuple[Item, ...] = ()
    said: tuple[Item, ...] = ()
    opens: str = ""
    shows: str = ""


class Tiles(Rows[int]):
    def __init__(self, visit: Visit) -> None:
        super().__init__(self._tile, "ul", "seats", aria_label=visit.t("players"))
        self._visit = visit
        self._models: dict[int, TileModel] = {}
        self._drawn: dict[int, object] = {}
        visit.follow(self, self._seat, lambda view: [member.slot for member in view.members])
        visit.follow(self, self._draw)

    def _seat(self, view: TableView) -> None:
        self.rows = [member.slot for member in view.members if member.slot is not None]

    def _tile(self, slot: int) -> Node:
        model = self._models[slot] = TileModel()
        self._drawn.pop(slot, None)
        with Node("li", "tile", testid="seat", data_slot=slot).bind(
            model, data_state="state", data_name="name"
        ) as tile:
            with Node("div", "picture").bind(model, data_initial="initial"):
                Camera(slot)
                Items("badges").bind(model, items="badges")
                Items("bubble", text_id="said").bind(model, items="said")
                if self._visit.person:
                    name = Node("button", "tile-name", type="button").bind(
                        model, data_opens="opens", data_shows="shows"
                    )
                else:
                    name = Node("div", "tile-name")
                with name:
                    Node("bdi").bind(model, text="name")
            Items("traits", text_id="open-trait").bind(model, items="traits")
        return tile

    def _draw(self, view: TableView) -> None:
        game, news = view.game, self._visit.news
        said = {entry.person: entry.text for entry in news.entries if isinstance(entry, Said)}
        for seat, member in enumerate(view.members):
            assert member.slot is not None
            model = self._models[member.slot]
            if member.person in said:
                model.said = (Item(said[member.person]),)
            elif news.new_phase:
                model.said = ()
            badges = (*_of_person(member, mine=seat == view.seat), *(_of_player(game, seat) if game else ()))
            inputs = (seat, member.name, badges, game and game.seats[seat].open, game and _state(game, seat))
            if inputs != self._drawn.get(member.slot):
                self._drawn[member.slot] = inputs
                self._fill(model, view, seat, badges)

    def _fill(self, model: TileModel, view: TableView, seat: Seat, badges: tuple[str, ...]) -> None:
        t, game, name = self._visit.t, view.game, view.members[seat].name
        model.name, model.initial = name, next((char for char in name if char.isalnum()), name[0]).upper()
        model.badges = tuple([Item(t(f"badge-{badge}"), BADGE_ICONS[badge], None, badge) for badge in badges])
        model.state = _state(game, seat) if game else None
        model.traits = trait_items(game.seats[seat].open, t) if game else ()
        model.opens, model.shows = ("compare", f'[data-compared="{seat}"]') if game else ("menu", ".people")


def _state(game: View, seat: Seat) -> str | None:
    if seat == game.speaker:
        return "speaking"
    if not game.seats[seat].alive:
        return "out"
    return "suspect" if _is_suspect(game, seat) else None


def _is_suspect(game: View, seat: Seat) -> bool:
    return game.phase != "vote" and seat in game.candidates


def _of_person(member: Someone, *, mine: bool) -> Iterator[str]:
    if mine:
        yield "you"
    if member.host:
        yield "host"
    if member.bot:
        yield "bot"
    if member.muted:
        yield "muted"
    if member.person and not member.online and not mine:
        yield "offline"


def _of_player(game: View, seat: Seat) -> Iterator[str]:
    player = game.seats[seat]
    if not player.alive:
        yield "quit" if player.quit else "out"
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
    if seat in game.acted:
        yield "voted" if game.candidates else "ready"
    for lasting in game.effects.lasting:
        if badge := _of_effect(lasting.effect, seat):
            yield badge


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
