"""The twenty action cards. Each is one record: its permanent id, whom it targets, when it is futile, what it does."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from shelter.rules.bunker import gain_feature, lose_feature
from shelter.rules.commands import Reason
from shelter.rules.effects import ExtraTime, Immunity, Until, Veto, VoteWeight
from shelter.rules.facts import TraitChanged
from shelter.rules.model import Game, SeenAction, SeenHand
from shelter.rules.pack import Card, Tag, Trait
from shelter.rules.phases import Seat, Speech
from shelter.rules.voting import FEWEST_CANDIDATES, without_immunity

EXTRA_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Use:
    """A play that the engine has checked. A card that takes no target is aimed at its own player."""

    seat: Seat
    target: Seat
    traits: tuple[Trait, ...]


Effect = Callable[[Game, Use], Game]
Targets = Callable[[Game, Seat], tuple[Seat, ...]]
Futility = Callable[[Game, Seat, Seat], Reason | None]
"""Why a play by one seat on another would do nothing. It may read only what the whole table sees."""


@dataclass(frozen=True, slots=True)
class ActionCard:
    effect: Effect
    target: Targets | None
    futile: Futility
    own_traits: int
    """How many of their closed traits the player picks."""


ACTION_CARDS: dict[str, ActionCard] = {}


def action_card(
    card_id: str, *, target: Targets | None = None, futile: Futility = lambda *_: None, own_traits: int = 0
) -> Callable[[Effect], Effect]:
    def register(effect: Effect) -> Effect:
        ACTION_CARDS[card_id] = ActionCard(effect, target, futile, own_traits)
        return effect

    return register


def other_living_player(game: Game, seat: Seat) -> tuple[Seat, ...]:
    return tuple([other for other in game.living if other != seat])


def any_living_player(game: Game, _seat: Seat) -> tuple[Seat, ...]:
    return game.living


def nothing_closed(game: Game, _seat: Seat, target: Seat) -> Reason | None:
    return None if game.players[target].closed else Reason.NOTHING_CLOSED


def health_is_open(game: Game, _seat: Seat, target: Seat) -> Reason | None:
    return Reason.ALREADY_OPEN if Trait.HEALTH in game.players[target].open else None


def plainly_healthy(game: Game, _seat: Seat, target: Seat) -> Reason | None:
    health = game.players[target].open.get(Trait.HEALTH)
    return Reason.ALREADY_HEALTHY if health and Tag.PERFECT in health.tags else None


def card_is_spent(game: Game, _seat: Seat, target: Seat) -> Reason | None:
    return None if game.players[target].holds_card else Reason.TARGET_HAS_NO_CARD


def bunker_is_bare(game: Game, _seat: Seat, _target: Seat) -> Reason | None:
    return None if game.bunker.features else Reason.NO_FEATURES


def nothing_to_find(game: Game, _seat: Seat, _target: Seat) -> Reason | None:
    # Each Stash that is dealt has its spare feature, so these run out only when the pack's whole deck has been seen.
    return None if game.reserve.features else Reason.NOTHING_TO_FIND


def in_force(effect_on: Callable[[Seat], Veto | VoteWeight]) -> Futility:
    """Where cards repeat, a second one adds nothing to the first."""
    return lambda game, _seat, target: Reason.ALREADY_IN_FORCE if effect_on(target) in game.effects else None


def immunity_is_void(game: Game, seat: Seat, _target: Seat) -> Reason | None:
    exposed = without_immunity(game)
    if seat not in exposed:
        return Reason.ALREADY_IN_FORCE
    return Reason.NOBODY_LEFT_TO_NAME if len(exposed) <= FEWEST_CANDIDATES else None


def no_speech_left(game: Game, seat: Seat, _target: Seat) -> Reason | None:
    # Should a veto add a round after all, the card has been kept and can be played then.
    yet_to_finish = isinstance(game.phase, Speech) and not game.has_had_turn(seat, speaker=game.phase.speaker)
    round_may_follow = not game.in_last_round or any(Veto(holder) in game.effects for holder in game.living)
    return None if yet_to_finish or round_may_follow else Reason.NO_SPEECH_LEFT


def _swap_card(trait: Trait) -> None:
    def same_cards(game: Game, seat: Seat, target: Seat) -> Reason | None:
        mine = game.players[seat].open.get(trait)
        return Reason.SAME_CARDS if mine and mine == game.players[target].open.get(trait) else None

    @action_card(f"swap_{trait}", target=other_living_player, futile=same_cards)
    def swap(game: Game, use: Use) -> Game:
        return _pass_around(game, trait, {use.seat: use.target, use.target: use.seat})


for _trait in (Trait.HEALTH, Trait.BAGGAGE, Trait.PROFESSION, Trait.FACT, Trait.HOBBY):
    _swap_card(_trait)


@action_card("expose", target=other_living_player, futile=nothing_closed)
def expose(game: Game, use: Use) -> Game:
    return game.open_trait(use.target, game.dice("expose").choice(game.players[use.target].closed_traits))


@action_card("spy", target=other_living_player, futile=nothing_closed)
def spy(game: Game, use: Use) -> Game:
    return _learn(game, use.seat, SeenHand(use.target, game.players[use.target].hand))


@action_card("cure", target=any_living_player, futile=plainly_healthy)
def cure(game: Game, use: Use) -> Game:
    is_open = Trait.HEALTH in game.players[use.target].open
    return give_card(game, use.target, Trait.HEALTH, game.reserve.perfect_health, is_open=is_open)


@action_card("immunity", futile=immunity_is_void)
def immunity(game: Game, use: Use) -> Game:
    return game.until_next_vote(Immunity(use.seat))


@action_card("double_vote", futile=in_force(lambda seat: VoteWeight(seat, 2)))
def double_vote(game: Game, use: Use) -> Game:
    return game.until_next_vote(VoteWeight(use.seat, 2))


@action_card("commotion")
def commotion(game: Game, _use: Use) -> Game:
    dice, takers, givers = game.dice("commotion"), game.living, list(game.living)
    while any(taker == giver for taker, giver in zip(takers, givers, strict=True)):
        dice.shuffle(givers)
    return _pass_around(game, Trait.BAGGAGE, dict(zip(takers, givers, strict=True)))


@action_card("retraining")
def retraining(game: Game, use: Use) -> Game:
    reserve, is_open = game.reserve, Trait.PROFESSION in game.players[use.seat].open
    if more := reserve.more_professions:
        game = replace(game, reserve=replace(reserve, profession=more[0], more_professions=more[1:]))
    return give_card(game, use.seat, Trait.PROFESSION, reserve.profession, is_open=is_open)


@action_card("veto", futile=in_force(Veto))
def veto(game: Game, use: Use) -> Game:
    return game.until_next_vote(Veto(use.seat))


@action_card("gag", target=other_living_player, futile=in_force(lambda seat: VoteWeight(seat, 0)))
def gag(game: Game, use: Use) -> Game:
    return game.until_next_vote(VoteWeight(use.target, 0))


@action_card("medical_board", target=other_living_player, futile=health_is_open)
def medical_board(game: Game, use: Use) -> Game:
    return game.open_trait(use.target, Trait.HEALTH)


@action_card("candour", futile=nothing_closed, own_traits=2)
def candour(game: Game, use: Use) -> Game:
    for trait in use.traits:
        game = game.open_trait(use.seat, trait)
    return game


@action_card("eavesdrop", target=other_living_player, futile=card_is_spent)
def eavesdrop(game: Game, use: Use) -> Game:
    for action in game.players[use.target].actions:
        if not action.played:
            game = _learn(game, use.seat, SeenAction(use.target, action.effect, action.own))
    return game


@action_card("sabotage", futile=bunker_is_bare)
def sabotage(game: Game, _use: Use) -> Game:
    return lose_feature(game)


@action_card("stash", futile=nothing_to_find)
def stash(game: Game, _use: Use) -> Game:
    return gain_feature(game)


@action_card("extra_time", futile=no_speech_left)
def extra_time(game: Game, use: Use) -> Game:
    if isinstance(game.phase, Speech) and game.phase.speaker == use.seat:
        return replace(game, clock=game.clock.extended(EXTRA_SECONDS))
    return replace(game, effects=game.effects.plus(ExtraTime(use.seat, EXTRA_SECONDS), Until.OWN_SPEECH, use.seat))


CARRIED_OUT_BY_THE_TABLE = {
    "table": ActionCard(lambda game, _use: game, None, lambda *_: None, 0),
    "table_on_player": ActionCard(lambda game, _use: game, other_living_player, lambda *_: None, 0),
}
"""For a pack's own cards whose text the players obey. The game only announces them."""
EFFECTS = ACTION_CARDS | CARRIED_OUT_BY_THE_TABLE


def _pass_around(game: Game, trait: Trait, giver_of: dict[Seat, Seat]) -> Game:
    """Each taker gets their giver's card, open or closed as it was."""
    before = game.players
    for taker, giver in giver_of.items():
        game = give_card(game, taker, trait, before[giver].card(trait), is_open=trait in before[giver].open)
    return game


def give_card(game: Game, seat: Seat, trait: Trait, card: Card, *, is_open: bool) -> Game:
    game = game.with_player(seat, game.players[seat].holding(trait, card, is_open=is_open))
    return game.tell(TraitChanged(seat, trait, card)) if is_open else game


def _learn(game: Game, seat: Seat, secret: SeenHand | SeenAction) -> Game:
    player = game.players[seat]
    return game.with_player(seat, replace(player, learned=(*player.learned, secret)))
