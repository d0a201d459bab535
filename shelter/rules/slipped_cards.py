"""Puts the cards that players wrote for tonight into a game that has just been dealt."""

from collections.abc import Sequence

from msgspec import Struct

from shelter.rules.deal import fits
from shelter.rules.model import Game
from shelter.rules.pack import TRAITS, Card, Trait
from shelter.rules.phases import Seat

SLIPPABLE: tuple[Trait, ...] = tuple(trait for trait in TRAITS if trait is not Trait.BIOLOGY)
"""The rest of a hand is dealt to suit its sex and age."""


class SlippedCard(Struct, frozen=True):
    trait: Trait
    card: Card


def slip_in(game: Game, slipped: Sequence[SlippedCard]) -> tuple[Game, list[SlippedCard]]:
    """Each takes the place of a random player's card, in turn. Returns too those that found no place."""
    dice, left = game.dice("slipped cards"), []
    spares = (game.reserve.profession, *game.reserve.more_professions)
    taken: set[tuple[Seat, Trait]] = set()
    for each in slipped:
        trait, hands = each.trait, [player.closed for player in game.players]
        # No trait is dealt twice, so a card that somebody already holds counts as dealt.
        holders = [
            (seat, place)
            for seat, hand in enumerate(hands)
            for place, card in hand.items()
            if place.deck is trait and _is_same(card, each.card)
        ]
        places = holders or [
            (seat, trait)
            for seat, hand in enumerate(hands)
            if (seat, trait) not in taken and fits(each.card, {name: hand[name] for name in hand if name is not trait})
        ]
        if not places or (trait is Trait.PROFESSION and any(_is_same(spare, each.card) for spare in spares)):
            left.append(each)
            continue
        seat, place = dice.choice(places)
        taken.add((seat, place))
        if not holders:
            game = game.with_player(seat, game.players[seat].holding(trait, each.card, is_open=False))
    return game, left


def _is_same(card: Card, other: Card) -> bool:
    return not {text.casefold() for text in card.text.values()}.isdisjoint(map(str.casefold, other.text.values()))
