"""Writes trait decks as a spreadsheet that reads back whole."""

import csv
import io

from shelter.packs.card_rows import NEW_TRAIT, row_of
from shelter.packs.decks import TRAITS_WITH_DECKS, Decks
from shelter.packs.sheet import escape
from shelter.packs.vocabulary import EXPORTED_COLUMNS, Column
from shelter.rules.pack import Card

_COLUMNS = [column for column in EXPORTED_COLUMNS if column != Column.BIRTH]


def to_csv(decks: Decks) -> bytes:
    named: dict[str, tuple[Card, ...]] = {trait: decks.traits.get(trait, ()) for trait in TRAITS_WITH_DECKS}
    named |= {NEW_TRAIT.format(name): cards for name, cards in decks.extra.items()}
    rows = [row_of(deck, card) for deck, cards in named.items() for card in cards]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys([*_COLUMNS, *(name for row in rows for name in row)])))
    writer.writeheader()
    writer.writerows({name: escape(value) for name, value in row.items()} for row in rows)
    # Without the byte-order mark, Excel shows Russian as garbage.
    return text.getvalue().encode("utf-8-sig")
