"""Finds a sheet's header, under any title, and what each of its columns holds."""

from collections.abc import Sequence

from msgspec import Struct

from shelter.packs.decks import Deck
from shelter.packs.sheet import Row
from shelter.packs.vocabulary import Column, column_named, deck_named, is_aside, without_language

TITLE_ROWS = 15
TEXT_COLUMNS = (Column.TEXT, Column.TRANSLATION, Column.RU, Column.EN)


class Header(Struct, frozen=True):
    row: Row
    columns: dict[int, Column]
    decks: dict[int, Deck]
    """The columns that are headed by a deck's name."""

    @property
    def known(self) -> int:
        return len(self.columns) + len(self.decks)

    @property
    def unknown(self) -> list[int]:
        known = self.columns.keys() | self.decks.keys()
        return [index for index, name in enumerate(self.row.cells) if index not in known and not is_aside(name)]


def find_header(rows: Sequence[Row]) -> Header | None:
    # Alone, "Profession, Baggage" is a table that nobody filled in.
    if len(rows) == 1 and len((header := _as_header(rows[0])).decks) > 1:
        return header
    candidates = []
    for position, row in enumerate(rows[:TITLE_ROWS]):
        header = _as_header(row)
        if _is_plausible(header, rows[position + 1 : position + 6]):
            candidates.append(header)
        elif len(row.filled) > 1 and deck_named(row.filled[0]):
            break
    return max(candidates, key=lambda header: header.known, default=None)


def _as_header(row: Row) -> Header:
    columns = {index: column for index, name in enumerate(row.cells) if (column := column_named(name))}
    decks = {index: deck for index, name in enumerate(row.cells) if (deck := deck_named(without_language(name)[0]))}
    # «Пол» and «Возраст» are a deck among decks, and a card's details beside its text.
    if {Column.DECK, Column.TEXT, Column.RU} & set(columns.values()) and not decks.keys() - columns.keys():
        return Header(row, columns, {})
    if Column.DECK in columns.values():
        return Header(row, columns, {})
    return Header(row, {index: column for index, column in columns.items() if index not in decks}, decks)


def _is_plausible(header: Header, below: Sequence[Row]) -> bool:
    if len(header.row.filled) < 2:
        return False
    columns = set(header.columns.values())
    if not header.decks:
        has_deck, has_text = Column.DECK in columns, not columns.isdisjoint(TEXT_COLUMNS)
        if header.known > 1:
            return has_deck or has_text
        if has_deck:
            return any(deck_named(row[index]) for row in below for index in header.columns)
        return has_text and not header.unknown
    # «Багаж, Карта» and "Hobby, English" are cards, if they stand above more deck names.
    under_first = [row[min(header.decks)] for row in below]
    if 2 * sum(bool(deck_named(cell)) for cell in under_first) >= len(under_first) and header.known < 3:
        return False
    if len(header.decks) == 1:
        return Column.TEXT not in columns and (bool(columns) or not header.unknown)
    return True
