"""The one exit from a table: what a person's page may know, built by listing it."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import replace

from shelter.rules.clock import Clock
from shelter.rules.moderation import open_acts
from shelter.rules.moderator_acts import Act
from shelter.rules.options import Options
from shelter.rules.phases import Seat
from shelter.rules.slipped_cards import SlippedCard
from shelter.rules.view import Secrets, View, own_view, secrets_of, view
from shelter.state.errors import Why
from shelter.state.model import CallOptions, Forecast, PackChoice, PersonId, TableState
from shelter.state.names import isolated
from shelter.state.pleas import open_pleas
from shelter.state.seat_commands import has_room, open_seats
from shelter.state.talk import Pleaded
from shelter.state.watch_links import watch_link


class Someone(Struct, frozen=True, gc=False, cache_hash=True):
    """A player, a bot or a spectator."""

    name: str
    person: PersonId | None
    """None for a bot, and for a seat whose player has left."""
    slot: int | None
    bot: bool
    online: bool
    host: bool
    muted: bool


class TableView(Struct, frozen=True, gc=False):
    code: str
    moment: str
    sitting: int
    members: tuple[Someone, ...]
    spectators: tuple[Someone, ...]
    options: Options
    call: CallOptions
    pack: PackChoice | None
    slipping: bool
    locked: bool
    invitation_on_screen: bool
    talkative: bool
    one_room: tuple[PersonId, ...]
    has_room: bool
    game: View | None
    forecasts: tuple[Forecast, ...]
    """Everyone's, once the game is over."""
    club: str | None = None
    moderator: Someone | None = None
    """They are among the spectators too."""
    moderator_sees_secrets: bool = False
    failure: Why | None = None
    """Why the running game cannot be stored, and so stands still."""

    person: PersonId | None = None
    at_table: bool = False
    seat: Seat | None = None
    hosting: bool = False
    watch_link: str = ""
    invitation_hidden: bool = False
    forecast: Forecast | None = None
    can_take_over: tuple[Seat, ...] = ()
    slipped: tuple[SlippedCard, ...] = ()
    pleas: tuple[Pleaded, ...] = ()
    moderating: bool = False
    acts: tuple[Act, ...] = ()
    secrets: tuple[Secrets, ...] = ()
    """By seat, for a moderator who may see them."""

    @property
    def callers(self) -> tuple[Someone, ...]:
        """Whoever has a slot in the call, and a tile."""
        return (*self.members, self.moderator) if self.moderator else self.members

    @property
    def onlookers(self) -> list[Someone]:
        """The spectators who are connected, and only watch."""
        return [each for each in self.spectators if each.online and each.slot is None]

    @property
    def names(self) -> list[str]:
        """By seat."""
        return [member.name for member in self.members]

    @property
    def phase(self) -> str:
        return self.game.phase if self.game else "lobby"


def public_view(state: TableState, online: Set[PersonId], failure: Why | None = None) -> TableView:
    """What a shared screen may know."""

    def someone(name: str, who: PersonId | None, slot: int | None, *, bot: bool = False) -> Someone:
        return Someone(isolated(name), who, slot, bot, bot or who in online, who == state.host, who in state.muted)

    slots = {state.moderator.person: state.moderator.slot} if state.moderator else {}
    spectators = tuple([someone(each.name, each.person, slots.get(each.person)) for each in state.spectators])
    forecasts = () if state.running_game else state.forecasts.values()
    return TableView(
        code=state.code,
        moment=state.moment,
        sitting=state.sitting,
        members=tuple([someone(each.name, each.sitter, each.slot, bot=each.person is None) for each in state.members]),
        spectators=spectators,
        moderator=next((each for each in spectators if each.person in slots), None),
        moderator_sees_secrets=bool(state.moderator and state.moderator.sees_secrets),
        options=state.options,
        call=state.call,
        pack=state.pack,
        slipping=state.slipping,
        locked=state.locked,
        invitation_on_screen=state.invitation_on_screen,
        talkative=state.talkative,
        one_room=state.one_room,
        has_room=has_room(state),
        game=view(state.game, None) if state.game else None,
        forecasts=tuple([replace(each, name=isolated(each.name)) for each in forecasts]),
        club=state.club,
        failure=failure,
    )


def sharing_with(earlier: TableView, public: TableView) -> TableView:
    """`public`, with its larger parts taken from `earlier` if unchanged, so that pages compare them at once."""
    same: dict[str, object] = {"members": earlier.members} if public.members == earlier.members else {}
    if (game := public.game) and (before := earlier.game) and game.seats == before.seats:
        same["game"] = replace(game, seats=before.seats)
    return replace(public, **same)


def with_clock(public: TableView, clock: Clock) -> TableView:
    assert public.game
    return replace(public, game=replace(public.game, clock=clock))


def personal_view(public: TableView, state: TableState, person: PersonId) -> TableView:
    """The public view of that state, and what is this person's own."""
    seat, game = state.seat_of(person), public.game
    at_table = seat is not None or person in state.people
    if game and state.game and seat is not None:
        game = replace(game, own=own_view(state.game, seat))
    if moderating := at_table and person == state.moderator_id:
        public = _for_moderator(public, state)
    free_seats = open_seats(state) if at_table and seat is None and not moderating else ()
    hosting = at_table and person == state.host
    return replace(
        public,
        # The invitation may have been renewed to keep them out.
        code="" if person in state.removed else state.code,
        game=game,
        person=person,
        at_table=at_table,
        seat=seat,
        pleas=open_pleas(state, seat),
        hosting=hosting,
        watch_link=watch_link(state) if hosting else "",
        invitation_hidden=hosting and state.invitation_hidden,
        forecast=state.forecasts.get(person),
        slipped=state.slipped.get(person, ()),
        can_take_over=tuple([each for each in free_seats if state.has_played.get(person, each) == each]),
    )


def _for_moderator(public: TableView, state: TableState) -> TableView:
    game = state.running_game
    seats = range(len(game.players)) if game and public.moderator_sees_secrets else ()
    secrets = tuple([secrets_of(game, seat) for seat in seats]) if game else ()
    return replace(public, moderating=True, acts=tuple(open_acts(game)) if game else (), secrets=secrets)


def table_view(state: TableState, person: PersonId | None, online: Set[PersonId]) -> TableView:
    public = public_view(state, online)
    return public if person is None else personal_view(public, state, person)
