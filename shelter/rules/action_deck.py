"""The action cards that a game is dealt from: the built-in ones, and a pack's own."""

from collections import defaultdict
from collections.abc import Collection
from random import Random

from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.pack import OwnAction, Pack

Place = tuple[str, tuple[OwnAction, ...]]
"""One card of the deck: an effect, and the own cards that may stand for it. With none, it is the built-in card."""


def action_deck(pack: Pack, family: bool) -> list[Place]:
    """No effect of ours is in it twice, however many of the pack's cards have it."""
    own = [card for card in pack.actions if not (family and card.mature)]
    by_effect = defaultdict(list)
    for card in own:
        by_effect[card.effect].append(card)
    ours = [(each, tuple(by_effect[each])) for each in ACTION_CARDS if by_effect[each] or each not in pack.actions_off]
    return [*ours, *((card.effect, (card,)) for card in own if card.effect not in ACTION_CARDS)]


def draw_actions(
    pack: Pack, family: bool, players: int, dice: Random, *, each: int = 1, left_out: Collection[str] = ()
) -> list[tuple[str, OwnAction | None]]:
    """`each` cards for every player in turn, or none if all are left out. A deck that runs out is shuffled again."""
    deck = [place for place in action_deck(pack, family) if place[0] not in left_out]
    drawn: list[Place] = []
    while deck and (missing := players * each - len(drawn)):
        # One player's cards come from two shuffles here, and should still differ.
        held = drawn[len(drawn) - len(drawn) % each :]
        cards = dice.sample(deck, len(deck) if held else min(missing, len(deck)))
        drawn += sorted(cards, key=held.__contains__)[:missing]
    return [(effect, dice.choice(own) if own else None) for effect, own in drawn]
