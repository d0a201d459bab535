"""Playing an action card: when, and on whom."""

from msgspec import Struct

from shelter.rules.action_cards import EFFECTS, Use
from shelter.rules.commands import Play, Reason, Refusal
from shelter.rules.effects import NoCards
from shelter.rules.facts import CardPlayed
from shelter.rules.model import Game
from shelter.rules.phases import Discussion, Seat, Speech


class Playable(Struct, frozen=True):
    """What the player must choose in order to play their card now."""

    targets: tuple[Seat, ...]
    """Empty for a card that takes no target."""
    traits: int


def playable(game: Game, seat: Seat, which: int = 0) -> Playable | Reason:
    """The legal ways to play one of this seat's cards, or why there is none."""
    if reason := _barred(game, seat, which):
        return reason
    player = game.players[seat]
    card = EFFECTS[player.actions[which].effect]
    aims = card.target(game, seat) if card.target else (seat,)
    futility = {target: card.futile(game, seat, target) for target in aims}
    targets = tuple([target for target, reason in futility.items() if reason is None])
    if not targets:
        return futility[aims[0]] or Reason.BAD_TARGET
    return Playable(targets if card.target else (), min(card.own_traits, len(player.closed)))


def play_card(game: Game, play: Play) -> Game:
    if reason := _barred(game, play.seat, play.card):
        raise Refusal(reason)
    player = game.players[play.seat]
    action = player.actions[play.card]
    card = EFFECTS[action.effect]
    if play.target not in (card.target(game, play.seat) if card.target else (None,)):
        raise Refusal(Reason.BAD_TARGET)
    use = Use(play.seat, play.seat if play.target is None else play.target, play.traits)
    if reason := card.futile(game, use.seat, use.target):
        raise Refusal(reason)
    picked = set(play.traits) & set(player.closed)
    if not len(play.traits) == len(picked) == min(card.own_traits, len(player.closed)):
        raise Refusal(Reason.BAD_TRAITS)
    game = game.with_player(play.seat, player.having_played(play.card))
    return card.effect(game.tell(CardPlayed(play.seat, action.effect, play.target, action.own)), use)


def _barred(game: Game, seat: Seat, which: int) -> Reason | None:
    player = game.players[seat]
    actions = player.actions
    if not 0 <= which < len(actions) or actions[which].played:
        return Reason.NO_CARD
    if not player.alive:
        return Reason.YOU_ARE_OUT
    if game.interrupted or not isinstance(game.phase, (Speech, Discussion)):
        return Reason.NOT_NOW
    return Reason.CARDS_JAMMED if NoCards() in game.effects else None
