"""The start of a game: the catastrophe, the bunker and a hand for each player."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from shelter.rules.action_deck import draw_actions
from shelter.rules.clock import Clock
from shelter.rules.commands import Reason, Refusal
from shelter.rules.goals import draw_goal
from shelter.rules.house_rules import HOUSE_RULES
from shelter.rules.model import Action, Bunker, Game, Hand, Player, Reserve
from shelter.rules.options import MAX_PLAYERS, MIN_PLAYERS, MIN_PLAYERS_FOR_TRAITOR, Mode, Options
from shelter.rules.pack import TRAITS, Card, Catastrophe, Pack, Threat, Trait
from shelter.rules.phases import Epilogue, Intro
from shelter.rules.schedule import last_round_for, seats_for
from shelter.rules.traits import kind_of

TERMS_IN_MONTHS = (6, 12, 18, 24, 36, 60)
FEATURES = 3
SPARE_FEATURES = 2  # one for the Warehouse, one for the first Stash

# In a small pack an unlucky order can leave a player no card that fits, where another order works.
REDEALS = 50

GAMES_REMEMBERED = 60
"""Enough for four players to use half of the largest built-in deck."""

FAVOURED_SHARE = 1 / 3
"""The least chance that a draw takes one of the host's own cards, while any is left.

At a half, a dozen jokes without tags in each deck would ruin most colonies.
"""

Drawn = TypeVar("Drawn", Card, Catastrophe, Threat)


def deal(
    pack: Pack,
    options: Options,
    players: int,
    *,
    seed: str,
    now: float,
    after: Game | None = None,
    recent: Sequence[str] = (),
) -> Game:
    """Deal a game. `recent` holds `cards_shown` of earlier games, the latest first.

    A card rests until half its deck has been shown since, and so do all of the game that this one comes `after`.
    A resting card is dealt only where no other fits.
    """
    check_options(options)
    check_size(options, players)
    dice = Random(f"{seed}/deal")
    for memory in (_Memory(recent, cards_shown(after) if after else ()), _Memory((), ())):
        for _ in range(REDEALS):
            try:
                return _Dealer(pack, options, dice, memory).game(players, seed, now)
            except _NothingFits:
                continue
    raise Refusal(Reason.PACK_TOO_SMALL)


def cards_shown(game: Game) -> list[str]:
    """Each as `deck:id`. The reserve is unseen, and the threat is known only at the end."""
    keys = [f"catastrophe:{game.catastrophe.id}", *(f"feature:{each.id}" for each in game.bunker.features)]
    keys += [_key(trait, card) for player in game.players for trait, card in player.hand.items()]
    return [*keys, f"threat:{game.phase.outcome.score.threat.id}"] if isinstance(game.phase, Epilogue) else keys


def _key(deck: str, card: Card | Catastrophe | Threat) -> str:
    return f"{kind_of(deck)}:{card.id}"


def check_options(options: Options) -> None:
    if not all(rule.accepts(rule.value(options)) for rule in HOUSE_RULES.values()):
        raise Refusal(Reason.BAD_OPTIONS)


def check_size(options: Options, players: int) -> None:
    if players < MIN_PLAYERS:
        raise Refusal(Reason.TOO_FEW_PLAYERS)
    if players > MAX_PLAYERS:
        raise Refusal(Reason.TOO_MANY_PLAYERS)
    if options.traitor and players < MIN_PLAYERS_FOR_TRAITOR:
        raise Refusal(Reason.TRAITOR_NEEDS_FIVE)
    if players < options.fewest_players:
        raise Refusal(Reason.TOO_MANY_SEATS)


def fits(card: Card, hand: Hand) -> bool:
    """Whether the card makes sense beside the others. An unknown age or sex meets any condition."""
    if person := hand.get(Trait.BIOLOGY):
        if person.age and not (card.min_age or person.age) <= person.age <= (card.max_age or person.age):
            return False
        if person.sex and card.only_sex not in (None, person.sex):
            return False
    return not any(_excludes(card, other) or _excludes(other, card) for other in hand.values())


def _excludes(card: Card, other: Card) -> bool:
    return bool(card.never_with) and not set(card.never_with).isdisjoint(other.tags)


class _NothingFits(Exception):
    pass


class _Deck(NamedTuple, Generic[Drawn]):
    fresh: list[Drawn]
    resting: list[Drawn]
    """The longest unseen first."""
    favoured: list[Drawn]
    """Fresh too, but drawn more often."""


class _Memory:
    def __init__(self, recent: Sequence[str], last_game: Sequence[str]) -> None:
        self._last_game = set(last_game)
        self._ages = {key: age for age, key in enumerate(dict.fromkeys([*last_game, *recent]))}

    def take_resting(self, name: str, cards: list[Drawn], most_resting: int) -> list[Drawn]:
        """Only the fresh ones stay in `cards`."""
        if not self._ages:
            return []
        by_key = {_key(name, card): card for card in cards}
        seen = sorted(by_key.keys() & self._ages.keys(), key=self._ages.__getitem__)
        resting = [by_key.pop(key) for place, key in enumerate(seen) if place < most_resting or key in self._last_game]
        cards[:] = by_key.values()
        return resting[::-1]


class _Dealer:
    def __init__(self, pack: Pack, options: Options, dice: Random, memory: _Memory) -> None:
        self._pack, self._options, self._dice = pack, options, dice
        self._memory: _Memory = memory

    def game(self, players: int, seed: str, now: float) -> Game:
        traits = self._pack.traits_dealt(self._options.extra_traits)
        decks = {trait: self._deck(trait, self._pack.traits[trait]) for trait in traits if trait.deck is trait}
        features = self._deck("feature", self._pack.features)
        reserve = Reserve(
            profession=self._spare_profession(decks[Trait.PROFESSION]),
            features=tuple(self._draw(features, spare=True) for _ in range(SPARE_FEATURES)),
            threats=self._threats(),
            perfect_health=self._pack.perfect_health,
        )
        options, months = self._options, self._dice.choice(TERMS_IN_MONTHS)
        seats = seats_for(players, options.seats)
        intro = 0 if options.no_clocks else options.intro
        game = Game(
            seed=seed,
            options=replace(options, extra_traits=tuple(map(str, traits[len(TRAITS) :]))),
            catastrophe=self._catastrophe(),
            bunker=Bunker(seats, months, tuple(self._draw(features) for _ in range(FEATURES))),
            players=self._players([self._hand(traits, decks) for _ in range(players)]),
            reserve=reserve,
            last_round=last_round_for(options.mode, players, seats),
            phase=Intro(),
            phase_id=0,
            clock=Clock(intro, now + intro, endless=options.no_clocks),
        )
        return replace(game, reserve=self._with_spares_for_repeats(game, decks[Trait.PROFESSION], features))

    def _with_spares_for_repeats(self, game: Game, professions: _Deck[Card], features: _Deck[Card]) -> Reserve:
        dealt = Counter(action.effect for player in game.players for action in player.actions)
        more_features = min(dealt["stash"] - 1, sum(map(len, features)))
        return replace(
            game.reserve,
            features=(*game.reserve.features, *(self._draw(features, spare=True) for _ in range(more_features))),
            more_professions=tuple(self._spare_profession(professions) for _ in range(dealt["retraining"] - 1)),
        )

    def _spare_profession(self, deck: _Deck[Card]) -> Card:
        return self._draw(deck, lambda card: not card.has_conditions, spare=True)

    def _hand(self, traits: Sequence[Trait], decks: dict[Trait, _Deck[Card]]) -> Hand:
        hand = {Trait.BIOLOGY: self._draw(decks[Trait.BIOLOGY])}
        for trait in traits:
            if trait not in hand:
                hand[trait] = self._draw(decks[trait.deck], lambda card: fits(card, hand))
        return hand

    def _players(self, hands: list[Hand]) -> tuple[Player, ...]:
        options, dice, size = self._options, self._dice, len(hands)
        actions = self._actions(size)
        traitor = dice.randrange(size) if options.traitor else None
        return tuple(
            Player(
                open={},
                closed=hand,
                action=actions[seat][0].effect if actions[seat] else None,
                own_action=actions[seat][0].own if actions[seat] else None,
                second_action=actions[seat][1] if len(actions[seat]) > 1 else None,
                goal=draw_goal(seat, size, dice) if options.goals and seat != traitor else None,
                traitor=seat == traitor,
            )
            for seat, hand in enumerate(hands)
        )

    def _actions(self, players: int) -> list[list[Action]]:
        """By seat."""
        options = self._options
        each = 0 if options.mode is Mode.HARDCORE else 2 if options.two_cards else 1
        drawn = draw_actions(
            self._pack, options.family, players, self._dice, each=each, left_out=options.cards_left_out
        )
        return [[Action(*card) for card in drawn[seat * each : (seat + 1) * each]] for seat in range(players)]

    def _catastrophe(self) -> Catastrophe:
        chosen = self._options.catastrophe
        cards = [each for each in self._pack.catastrophes if chosen in (None, each.id)]
        deck = self._deck("catastrophe", cards)
        if chosen and not any(deck):
            raise Refusal(Reason.NO_SUCH_CATASTROPHE)
        return self._draw(deck)

    def _threats(self) -> tuple[Threat, ...]:
        threats = [threat for threat in self._pack.threats if not (threat.birth and self._options.family)]
        deck = self._deck("threat", threats)
        first = self._draw(deck)
        return (first, self._draw(deck, lambda threat: not threat.birth)) if first.birth else (first,)

    def _deck(self, name: str, cards: Sequence[Drawn]) -> _Deck[Drawn]:
        allowed = [card for card in cards if not card.mature] if self._options.family else list(cards)
        own: list[Drawn] = []
        if favoured := self._pack.favoured:
            own = [card for card in allowed if (name, card.id) in favoured]
            allowed = [card for card in allowed if (name, card.id) not in favoured]
        # Rounded down, or a lone own card would rest for good.
        resting: list[Drawn] = self._memory.take_resting(name, own, len(own) // 2)
        resting += self._memory.take_resting(name, allowed, (len(allowed) + 1) // 2)
        return _Deck(allowed, resting, own)

    def _draw(
        self, deck: _Deck[Drawn], suits: Callable[[Drawn], bool] = lambda _: True, *, spare: bool = False
    ) -> Drawn:
        """Take a random suitable card. Rejected ones move to the end, so a large deck is never shuffled whole.

        A `spare` card may never be seen, so a favoured one is not wasted on it.
        """
        fresh, resting, own = deck
        own_first = own and not spare and self._dice.random() < max(FAVOURED_SHARE, len(own) / len(own + fresh))
        for pile in (own, fresh) if own_first else (fresh, own):
            for last in reversed(range(len(pile))):
                index = self._dice.randint(0, last)
                if suits(pile[index]):
                    return pile.pop(index)
                pile[index], pile[last] = pile[last], pile[index]
        for index, card in enumerate(resting):
            if suits(card):
                return resting.pop(index)
        raise _NothingFits
