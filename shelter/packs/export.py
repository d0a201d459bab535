"""Writes trait decks as a spreadsheet that reads back whole."""

import csv
import io

from shelter.packs.card_rows import cards_by_key, row_of
from shelter.packs.decks import Decks
from shelter.packs.sheet import escape
from shelter.packs.vocabulary import EXPORTED_COLUMNS, Column

_COLUMNS = [column for column in EXPORTED_COLUMNS if column != Column.BIRTH]


def to_csv(decks: Decks) -> bytes:
    rows = [row_of(deck, card) for (deck, _), card in cards_by_key(Decks(decks.traits, extra=decks.extra)).items()]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys([*_COLUMNS, *(name for row in rows for name in row)])))
    writer.writeheader()
    writer.writerows({name: escape(value) for name, value in row.items()} for row in rows)
    # Without the byte-order mark, Excel shows Russian as garbage.
    return text.getvalue().encode("utf-8-sig")
