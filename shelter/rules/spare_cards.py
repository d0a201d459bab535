"""The cards that a moderator can deal. They are drawn with the game, so that editing a pack never alters it."""

from msgspec.structs import replace

from shelter.rules.action_cards import give_card
from shelter.rules.action_deck import action_deck
from shelter.rules.deal import fits
from shelter.rules.model import Action, Game, Spares
from shelter.rules.options import Mode
from shelter.rules.pack import Card, Pack, Trait
from shelter.rules.phases import Seat

SPARES_OF_A_TRAIT = 10


def with_spares(game: Game, pack: Pack) -> Game:
    """Makes a game that has just been dealt a moderated one. No spare is in a hand, the reserve or another pile."""
    dice, reserve = game.dice("spare cards"), game.reserve
    held = [card for player in game.players for card in player.hand.values()]
    held += [reserve.profession, *reserve.more_professions, reserve.perfect_health]
    # By their words, since a slipped card may repeat one of the deck's.
    taken = {word for card in held for word in _words(card)}
    traits: dict[Trait, tuple[Card, ...]] = {}
    for trait in game.players[0].hand:
        deck, pile = pack.traits[trait.deck], list[Card]()
        for card in dice.sample(deck, len(deck)):
            if not (card.has_conditions or (card.mature and game.options.family) or taken & _words(card)):
                pile.append(card)
                taken |= _words(card)
            if len(pile) == SPARES_OF_A_TRAIT:
                break
        traits[trait] = tuple(pile)
    actions = _spare_actions(game, pack)
    return replace(game, spares=Spares(traits, tuple(dice.sample(actions, len(actions)))))


def deal_trait(game: Game, seat: Seat, trait: Trait) -> Game:
    """Open or closed as that place was. It suits the rest of the hand if any spare does."""
    assert game.spares
    player, pile = game.players[seat], game.spares.traits[trait]
    rest = {each: card for each, card in player.hand.items() if each != trait}
    card = next((card for card in pile if _suits(trait, card, rest)), pile[0])
    left = game.spares.traits | {trait: tuple(each for each in pile if each is not card)}
    game = replace(game, spares=replace(game.spares, traits=left))
    return give_card(game, seat, trait, card, is_open=trait in player.open)


def deal_action(game: Game, seat: Seat) -> Game:
    """In place of a card that has been played, or else of the first."""
    assert game.spares
    player, (card, *left) = game.players[seat], game.spares.actions
    if player.second_action and player.second_action.played and not player.played:
        player = replace(player, second_action=card)
    else:
        player = replace(player, action=card.effect, own_action=card.own, played=False)
    return replace(game.with_player(seat, player), spares=replace(game.spares, actions=tuple(left)))


def _spare_actions(game: Game, pack: Pack) -> list[Action]:
    if game.options.mode is Mode.HARDCORE:
        return []
    dice, left_out = game.dice("spare actions"), game.options.cards_left_out
    dealt = [card for player in game.players for card in player.actions]
    return [
        Action(effect, dice.choice(own) if own else None)
        for effect, own in action_deck(pack, game.options.family)
        if effect not in left_out and not any(card.effect == effect and card.own in (own or (None,)) for card in dealt)
    ]


def _suits(trait: Trait, card: Card, rest: dict[Trait, Card]) -> bool:
    return all(fits(other, {trait: card}) for other in rest.values())


def _words(card: Card) -> set[str]:
    return {text.casefold() for text in card.text.values()}
