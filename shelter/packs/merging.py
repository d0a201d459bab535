"""Several packs as one, for a table that plays with all of them."""

from collections.abc import Sequence

from msgspec import structs

from shelter.packs.card_rows import CardsByKey, cards_by_key, decks_of
from shelter.packs.decks import Decks, likenesses
from shelter.packs.text import likeness


def merged(packs: Sequence[Decks]) -> Decks:
    """Of two cards with one text, the earlier pack's is kept. Two that only share an id both are.

    Own traits of one name are one trait.
    """
    if len(packs) == 1:
        return packs[0]
    cards: CardsByKey = {}
    texts: set[tuple[str, str]] = set()
    spelt: dict[str, str] = {}
    for number, pack in enumerate(packs, 1):
        for (name, card_id), card in cards_by_key(pack).items():
            deck = spelt.setdefault(likeness(name), name)
            if texts.isdisjoint(worded := {(deck, text) for text in likenesses(card)}):
                free_id = f"{card_id}-{number}" if (deck, card_id) in cards else card_id
                cards[deck, free_id] = structs.replace(card, id=free_id)
                texts |= worded
    return decks_of(cards, tuple(dict.fromkeys(key for pack in packs for key in pack.off)))
