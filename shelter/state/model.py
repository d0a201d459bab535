"""A table as one immutable value. This is the saved form too, so field names are permanent."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from shelter.rules.model import Game
from shelter.rules.options import Options
from shelter.rules.pack import Verdict
from shelter.rules.phases import Epilogue, Seat
from shelter.rules.slipped_cards import SlippedCard
from shelter.state.talk import Evening

PersonId = str


class Member(Struct, frozen=True, omit_defaults=True):
    """Whoever occupies a seat. Members are in seat order."""

    name: str
    slot: int
    """Their place in the call. Unlike a seat number, it does not shift when someone leaves the lobby."""
    person: PersonId | None = None
    """None for a bot."""
    gone: bool = False
    """The seat lasts only until this game ends: its player left, and is out or has a bot standing in."""
    stands_in_for: PersonId | None = None

    @property
    def named_after(self) -> PersonId | None:
        return self.person or self.stands_in_for

    @property
    def sitter(self) -> PersonId | None:
        return None if self.gone else self.person


class Spectator(Struct, frozen=True):
    person: PersonId
    name: str


class Moderator(Struct, frozen=True):
    """A spectator who runs the table, and has a slot in the call as a player does."""

    person: PersonId
    slot: int
    sees_secrets: bool = False


class Forecast(Struct, frozen=True, omit_defaults=True):
    """The guesses of someone who is out or watching."""

    name: str
    next_out: Seat | None = None
    fate: Verdict | None = None
    guessed: int = 0
    right: int = 0
    last_settled: Seat | None = None
    """Their guess at the latest elimination, in case that is undone."""


class CallOptions(Struct, frozen=True):
    on: bool = True
    silence_eliminated: bool = False
    speaker_alone: bool = False
    television: bool = False
    """All sit around the shared screen, in place of a call: it alone sounds, and a phone shows its owner's hand."""


class PackChoice(Struct, frozen=True):
    key: str
    name: str
    replaces: bool = False
    more: tuple["PackChoice", ...] = ()
    """The other packs that it is combined with."""
    edits: int = 0
    """Raised when the editor closes, so that pages read the packs again."""

    @property
    def packs(self) -> tuple["PackChoice", ...]:
        return (PackChoice(self.key, self.name), *self.more)

    @property
    def names(self) -> str:
        return " + ".join(each.name for each in self.packs)

    def with_packs(self, packs: Sequence["PackChoice"]) -> "PackChoice | None":
        """These packs, used in the same way."""
        return replace(self, key=packs[0].key, name=packs[0].name, more=tuple(packs[1:])) if packs else None


class TableState(Struct, frozen=True, omit_defaults=True):
    id: str
    code: str
    host: PersonId
    members: tuple[Member, ...] = ()
    spectators: tuple[Spectator, ...] = ()
    moderator: Moderator | None = None
    """Until the game ends, even if they have left the table."""
    options: Options = Options()
    call: CallOptions = CallOptions()
    pack: PackChoice | None = None
    pack_chosen_by: PersonId | None = None
    slipping: bool = False
    """Whether people may slip cards of their own into the next deal."""
    slipped: dict[PersonId, tuple[SlippedCard, ...]] = {}

    club: str | None = None
    """The id of the club whose standings this table's games go into."""

    locked: bool = False
    invitation_on_screen: bool = False
    invitation_hidden: bool = False
    """From the host's own screen, which they may be streaming."""
    watch_key: str = ""
    """The half of the audience's link that can be changed. Empty while there is no link."""
    talkative: bool = True
    """Whether the presenter makes remarks."""
    removed: frozenset[PersonId] = frozenset()
    muted: frozenset[PersonId] = frozenset()
    one_room: tuple[PersonId, ...] = ()
    """People who share a room, in the order in which they said so."""
    lobby_host: PersonId | None = None
    """A host who gets the role back on returning: one who stepped out of the lobby, or a moderator who dropped out."""
    namesakes: dict[PersonId, str] = {}
    """The names that people gave, for those who bear a number after theirs."""

    sitting: int = 1
    """Counts the games at this table. A lobby belongs to the game that follows it."""
    game: Game | None = None
    previous_game: Game | None = None
    has_played: dict[PersonId, Seat] = {}
    """Everyone who has held a seat in this game."""
    forecasts: dict[PersonId, Forecast] = {}
    evening: Evening = Evening()
    pleaded: dict[Seat, str] = {}
    """The elimination in which each seat last put a plea to the bots."""

    @property
    def moment(self) -> str:
        """Names the phase, across games. A page sends it back with each click."""
        return f"{self.sitting}.{'lobby' if self.game is None else self.game.phase_id}"

    @property
    def running_game(self) -> Game | None:
        return None if self.game is None or isinstance(self.game.phase, Epilogue) else self.game

    @property
    def moderator_id(self) -> PersonId | None:
        return self.moderator.person if self.moderator else None

    @property
    def sitters(self) -> list[PersonId]:
        return [person for member in self.members if (person := member.sitter)]

    @property
    def people(self) -> list[PersonId]:
        return [*self.sitters, *(spectator.person for spectator in self.spectators)]

    @property
    def names(self) -> list[str]:
        return [*(member.name for member in self.members), *(spectator.name for spectator in self.spectators)]

    def seat_of(self, person: PersonId) -> Seat | None:
        for seat, member in enumerate(self.members):
            if member.sitter == person:
                return seat
        return None

    def name_of(self, person: PersonId) -> str | None:
        seat = self.seat_of(person)
        if seat is not None:
            return self.members[seat].name
        return next((spectator.name for spectator in self.spectators if spectator.person == person), None)

    def with_member(self, seat: Seat, member: Member) -> "TableState":
        return replace(self, members=(*self.members[:seat], member, *self.members[seat + 1 :]))

    def without_spectator(self, person: PersonId) -> "TableState":
        return replace(self, spectators=tuple(each for each in self.spectators if each.person != person))
