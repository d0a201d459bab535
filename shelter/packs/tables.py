"""Sheets with a header: a row a card, or a column a deck."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from shelter.packs.cards import Draft
from shelter.packs.cells import draft, is_total
from shelter.packs.decks import Deck
from shelter.packs.errors import PackError
from shelter.packs.header import TEXT_COLUMNS, Header
from shelter.packs.sheet import Row
from shelter.packs.text import language_of, words
from shelter.packs.vocabulary import Column, column_named, deck_named, is_aside, without_language


def read_table(header: Header, rows: Sequence[Row], deck: Deck | None) -> Iterator[Draft]:
    """`deck` is the one that the sheet is named after."""
    names = [words(name) for name in header.row.cells]
    above = [row for row in rows if row.number < header.row.number]
    body = [row for row in rows[len(above) + 1 :] if not is_total(row.filled) and list(map(words, row.cells)) != names]
    for row in body:
        for index, cell in enumerate(row.cells):
            if cell and not header.row[index] and not (cell.isdigit() and index == 0):
                raise PackError("extra-cell", row.at(index), text=cell)
    if len(header.decks) > 1:
        return _column_a_deck(header, body)
    titles = [deck_named(row.filled[0]) for row in reversed(above)]
    return _row_a_card(header, body, next(filter(None, [*header.decks.values(), deck, *titles]), None))


def _row_a_card(header: Header, body: Sequence[Row], sheet_deck: Deck | None) -> Iterator[Draft]:
    columns = _card_columns(header)
    deck_index = columns.pop(Column.DECK, None)
    if deck_index is None and sheet_deck is None:
        raise PackError("no-deck-column", header.row.place)
    names = ["" if deck_index is None else row[deck_index] for row in body]
    # With merged cells a deck is named once, at the top of its cards. Elsewhere a blank is a slip.
    named_once = not any(name and name == following for name, following in pairwise(names))
    deck = sheet_deck
    for row, name, following in zip(body, names, [*names[1:], None], strict=False):
        cells = {column: row[index] for column, index in columns.items()}
        if not name and not any(cell for column, cell in cells.items() if column is not Column.ID):
            continue
        if name and not (deck := deck_named(name)):
            raise PackError("unknown-deck", row.place, text=name)
        if not name and not named_once:
            deck = sheet_deck
        if deck is None:
            raise PackError("no-deck", row.place, text=row.filled[0])
        if any(cells.values()) or not (named_once and following == ""):
            yield draft(deck, cells, row.place)


def _card_columns(header: Header) -> dict[Column, int]:
    columns = dict.fromkeys([Column.TEXT] * len(header.decks), min(header.decks, default=0))
    for index, column in header.columns.items():
        if column is Column.TEXT and column in columns and _languages_differ(header, columns[column], index):
            column = Column.TRANSLATION
        if column in columns:
            raise PackError("same-column", header.row.at(index), text=header.row[index])
        columns[column] = index
    if columns.keys().isdisjoint(TEXT_COLUMNS):
        others = header.unknown or [i for i, name in enumerate(header.row.cells) if name and i not in header.columns]
        if len(others) != 1:
            raise PackError("no-text-column", header.row.place)
        columns[Column.TEXT] = others[0]
    return columns


def _column_a_deck(header: Header, body: Sequence[Row]) -> Iterator[Draft]:
    for index, name in enumerate(header.row.cells):
        is_spare = index in header.decks or is_aside(name) or header.columns.get(index) is Column.ID
        if not is_spare and any(row[index] for row in body):
            raise PackError("unknown-deck-column", header.row.at(index), text=name)
    for deck in dict.fromkeys(header.decks.values()):
        indexes = [index for index in header.decks if header.decks[index] is deck]
        details = {column_named(header.row[index]): index for index in indexes}
        for row in body:
            filled = [index for index in indexes if row[index].strip("-–—")]
            if len(filled) == 2 and details.keys() == {Column.SEX, Column.AGE}:
                text = f"{row[details[Column.SEX]]}, {row[details[Column.AGE]]}"
                yield draft(deck, {Column.TEXT: text}, row.at(filled[0]))
            elif len(filled) == 2 and _languages_differ(header, *filled):
                yield draft(deck, {Column.TEXT: row[filled[0]], Column.TRANSLATION: row[filled[1]]}, row.at(filled[0]))
            else:
                yield from (draft(deck, {Column.TEXT: row[index]}, row.at(index)) for index in filled)


def _languages_differ(header: Header, *indexes: int) -> bool:
    names = [header.row[index] for index in indexes]
    return len({without_language(name)[1] or language_of(name) for name in names}) > 1
