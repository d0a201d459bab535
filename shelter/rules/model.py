"""A game as one immutable value. This is the saved form too, so field names and tags are permanent."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from shelter.rules.clock import Clock
from shelter.rules.effects import Effect, Effects, Lasting, OpenVotes, Until
from shelter.rules.facts import Fact, OpenedBy, TraitOpened
from shelter.rules.options import Options
from shelter.rules.pack import Card, Catastrophe, OwnAction, Threat, Trait
from shelter.rules.phases import Phase, Seat
from shelter.rules.traits import in_order

Hand = dict[Trait, Card]

MISSED_TURNS_TO_BE_AWAY = 2


class Goal(Struct, frozen=True, omit_defaults=True):
    kind: str
    target: Seat | None = None
    trait: Trait | None = None


class SeenHand(Struct, frozen=True, tag="hand"):
    seat: Seat
    hand: Hand


class SeenAction(Struct, frozen=True, omit_defaults=True, tag="action"):
    seat: Seat
    action: str
    own: OwnAction | None = None


class Action(Struct, frozen=True, omit_defaults=True):
    """An action card in a player's hand."""

    effect: str
    own: OwnAction | None = None
    played: bool = False


class Player(Struct, frozen=True, omit_defaults=True):
    open: Hand
    closed: Hand
    action: str | None = None
    played: bool = False
    goal: Goal | None = None
    traitor: bool = False
    learned: tuple[SeenHand | SeenAction, ...] = ()
    kept_closed: tuple[Trait, ...] = ()
    """What was still closed when the last word or the doors opened everything."""
    closed_again: tuple[Trait, ...] = ()
    """Places that were open until a swap put a closed card there."""
    alive: bool = True
    quit: bool = False
    absent: bool = False
    missed_turns: int = 0
    own_action: OwnAction | None = None
    """The pack's own card whose effect `action` is."""
    second_action: Action | None = None

    @property
    def hand(self) -> Hand:
        cards = self.open | self.closed
        return {trait: cards[trait] for trait in in_order(cards)}

    @property
    def closed_traits(self) -> tuple[Trait, ...]:
        return tuple(in_order(self.closed))

    @property
    def actions(self) -> tuple[Action, ...]:
        first = () if self.action is None else (Action(self.action, self.own_action, self.played),)
        return first if self.second_action is None else (*first, self.second_action)

    @property
    def holds_card(self) -> bool:
        second = self.second_action
        return (self.action is not None and not self.played) or (second is not None and not second.played)

    @property
    def away(self) -> bool:
        return self.absent or self.missed_turns >= MISSED_TURNS_TO_BE_AWAY

    def card(self, trait: Trait) -> Card:
        return self.open[trait] if trait in self.open else self.closed[trait]

    def holding(self, trait: Trait, card: Card, *, is_open: bool) -> "Player":
        opened, closed = dict(self.open), dict(self.closed)
        (closed if is_open else opened).pop(trait, None)
        (opened if is_open else closed)[trait] = card
        again = (trait,) if trait in self.open and not is_open else ()
        return replace(self, open=opened, closed=closed, closed_again=(*self.closed_again, *again))

    def having_played(self, card: int) -> "Player":
        if card == 0:
            return replace(self, played=True)
        return replace(self, second_action=replace(self.actions[card], played=True))

    def laid_open(self) -> "Player":
        return replace(self, open=self.hand, closed={}, kept_closed=self.closed_traits)


class Bunker(Struct, frozen=True):
    seats: int
    months: int
    features: tuple[Card, ...]


class Reserve(Struct, frozen=True):
    """Cards drawn at the deal for later use, so that editing a pack never alters a game."""

    profession: Card
    features: tuple[Card, ...]
    threats: tuple[Threat, ...]
    """The first that is possible comes."""
    perfect_health: Card
    more_professions: tuple[Card, ...] = ()
    """Where Retraining is dealt more than once."""


class Round(Struct, frozen=True):
    number: int = 0
    starter: Seat = 0
    event: str | None = None
    quota: int = 0
    due: int = 0
    """Eliminations still to hold in this round, the one under way included."""
    put_off: int = 0
    order: tuple[Seat, ...] = ()
    """Every seat, living or not, in the order of speeches. Empty where that is by seat from the starter."""


class Spares(Struct, frozen=True):
    """What a moderator can still deal, in order."""

    traits: dict[Trait, tuple[Card, ...]]
    actions: tuple[Action, ...]


class Interrupted(Struct, frozen=True):
    phase: Phase
    seconds_left: float


class LastElimination(Struct, frozen=True):
    seat: Seat
    round: int
    spent: tuple[Lasting, ...]
    last_out: Seat | None
    """The game's, before it."""


class Game(Struct, frozen=True):
    seed: str
    options: Options
    catastrophe: Catastrophe
    bunker: Bunker
    players: tuple[Player, ...]
    reserve: Reserve
    last_round: int
    """The last scheduled round; a veto can add one after it."""
    phase: Phase
    phase_id: int
    clock: Clock
    round: Round = Round()
    effects: Effects = Effects()
    past_events: tuple[str, ...] = ()
    news: tuple[Fact, ...] = ()
    """Facts of the step under way. `step` hands them out, so this is empty between steps."""
    last_out: Seat | None = None
    """Who keeps a vote, where the last one out does."""
    spares: Spares | None = None
    """None unless the game has a moderator."""
    interrupted: Interrupted | None = None
    """What waits while someone has the floor out of turn."""
    last_elimination: LastElimination | None = None
    """For a moderator to undo."""

    @property
    def living(self) -> tuple[Seat, ...]:
        return tuple([seat for seat, player in enumerate(self.players) if player.alive])

    @property
    def voters(self) -> tuple[Seat, ...]:
        return self.living if self.last_out is None else tuple(sorted({*self.living, self.last_out}))

    @property
    def speaking_order(self) -> tuple[Seat, ...]:
        return self.round.order or (*range(self.round.starter, len(self.players)), *range(self.round.starter))

    @property
    def excess(self) -> int:
        return len(self.living) - self.bunker.seats

    @property
    def in_last_round(self) -> bool:
        return self.round.number >= self.last_round

    @property
    def votes_are_open(self) -> bool:
        return self.options.open_votes or OpenVotes() in self.effects

    def dice(self, purpose: str) -> Random:
        """Chance for one purpose in this phase. It needs no state, so a restored game rolls the same."""
        return Random(f"{self.seed}/{self.phase_id}/{purpose}")

    def tell(self, fact: Fact) -> "Game":
        return replace(self, news=(*self.news, fact))

    def enter(self, phase: Phase) -> "Game":
        return replace(self, phase=phase, phase_id=self.phase_id + 1)

    def with_player(self, seat: Seat, player: Player) -> "Game":
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def open_trait(self, seat: Seat, trait: Trait, by: OpenedBy = OpenedBy.RULE) -> "Game":
        player = self.players[seat]
        if trait in player.open:
            return self
        card = player.closed[trait]
        return self.with_player(seat, player.holding(trait, card, is_open=True)).tell(
            TraitOpened(seat, trait, card, by)
        )

    def open_for_all(self, trait: Trait) -> "Game":
        game = self
        for seat in self.living:
            game = game.open_trait(seat, trait)
        return game

    def until_next_vote(self, effect: Effect) -> "Game":
        return replace(self, effects=self.effects.plus(effect, Until.NEXT_VOTE))

    def until_round_end(self, effect: Effect) -> "Game":
        return replace(self, effects=self.effects.plus(effect, Until.ROUND_END))

    def has_had_turn(self, seat: Seat, *, speaker: Seat) -> bool:
        """Whether `seat` comes before `speaker` in this round's order of speeches."""
        order = self.speaking_order
        return order.index(seat) < order.index(speaker)
