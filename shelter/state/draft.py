"""A change to a table in the making. Nobody sees it until it is stored, and a refusal throws it away."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field

from msgspec.structs import replace

from shelter.rules.commands import Command
from shelter.rules.engine import step
from shelter.rules.facts import Eliminated, PlayerQuit
from shelter.rules.model import Game
from shelter.rules.phases import Seat
from shelter.state.errors import Denied, Why
from shelter.state.log_entries import Entry, ModeratorChanged
from shelter.state.model import PersonId, TableState


@dataclass
class Draft:
    state: TableState
    actor: PersonId | None
    """Who asks for the change; None for the table's own timer."""
    now: float
    online: Set[PersonId]
    entries: list[Entry] = field(default_factory=list)
    log: Sequence[Entry] = ()
    """Of this game, before the change."""
    counts_as_use: bool = True
    """Otherwise the table keeps its age, by which it is listed and deleted."""

    def set(self, **fields: object) -> None:
        self.state = replace(self.state, **fields)

    def tell(self, entry: Entry) -> None:
        self.entries.append(entry)

    def step(self, command: Command) -> None:
        game, facts = step(self.game, command, self.now)
        self.set(game=game)
        self.entries.extend(facts)
        for fact in facts:
            if isinstance(fact, Eliminated | PlayerQuit):
                self._settle_forecasts(fact)

    def drop_forecast(self, person: PersonId) -> None:
        self.set(forecasts={other: each for other, each in self.state.forecasts.items() if other != person})

    def announce_moderator(self) -> None:
        moderator = self.state.moderator
        if moderator is None:
            self.tell(ModeratorChanged(None))
        else:
            self.tell(ModeratorChanged(self.name_of(moderator.person), moderator.person, moderator.sees_secrets))

    @property
    def game(self) -> Game:
        if self.state.game is None:
            raise Denied(Why.NO_GAME)
        return self.state.game

    @property
    def person(self) -> PersonId:
        """The actor, who must be at the table."""
        if self.actor is None or self.actor not in self.state.people:
            raise Denied(Why.NOT_AT_TABLE)
        return self.actor

    @property
    def seat(self) -> Seat:
        """The actor's seat. It comes from who they are, never from their message."""
        seat = self.state.seat_of(self.person)
        if seat is None:
            raise Denied(Why.NOT_SEATED)
        return seat

    def name_of(self, person: PersonId) -> str:
        name = self.state.name_of(person)
        if name is None:
            raise Denied(Why.NO_SUCH_PERSON)
        return name

    def require_host(self) -> None:
        if self.person != self.state.host:
            raise Denied(Why.NOT_THE_HOST)

    def require_lobby(self) -> None:
        if self.state.game is not None:
            raise Denied(Why.GAME_UNDER_WAY)

    def _settle_forecasts(self, fact: Eliminated | PlayerQuit) -> None:
        forecasts = dict(self.state.forecasts)
        for person, each in forecasts.items():
            hit = each.next_out == fact.seat
            if isinstance(fact, Eliminated):
                guessed, right = each.guessed + (each.next_out is not None), each.right + hit
                forecasts[person] = replace(
                    each, next_out=None, last_settled=each.next_out, guessed=guessed, right=right
                )
            elif hit:
                forecasts[person] = replace(each, next_out=None)
        self.set(forecasts=forecasts)


Change = Callable[[Draft], None]
"""A command to a table. It checks its own permissions, and raises `Denied` or `Refusal` if it may not be."""
