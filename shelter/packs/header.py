"""Finds a sheet's header, under any title, and what each of its columns holds."""

from collections.abc import Sequence

from msgspec import Struct

from shelter.i18n.translator import FALLBACK_LANGUAGE, LANGUAGES
from shelter.packs.deck_names import could_be_a_card, deck_like, deck_named, is_other_trait
from shelter.packs.decks import Deck
from shelter.packs.sheet import Row
from shelter.packs.text import language_of
from shelter.packs.vocabulary import (
    TEXT_COLUMNS,
    Column,
    Field,
    Part,
    Worded,
    field_named,
    is_aside,
    tags_named,
    without_language,
)

TITLE_ROWS = 15

_NAME_WORDS = 4
_OF_ONE_CARD = {Column.DECK, Column.TEXT, *LANGUAGES} - {FALLBACK_LANGUAGE}


class Header(Struct, frozen=True):
    row: Row
    columns: dict[int, Field]
    decks: dict[int, Deck]
    """The columns that are headed by a deck's name."""

    @property
    def known(self) -> int:
        return len(self.columns) + len(self.decks)

    @property
    def unknown(self) -> list[int]:
        known = self.columns.keys() | self.decks.keys()
        return [index for index, name in enumerate(self.row.cells) if index not in known and not is_aside(name)]

    @property
    def is_column_a_deck(self) -> bool:
        return len(self.decks) > 1 or not (self.decks or {Column.DECK, *TEXT_COLUMNS} & set(self.columns.values()))


def find_header(rows: Sequence[Row]) -> Header | None:
    # Alone, "Profession, Baggage" is a table that nobody filled in.
    if len(rows) == 1 and len((header := _as_header(rows[0])).decks) > 1:
        return None if header.unknown else header
    candidates = []
    for position, row in enumerate(rows[:TITLE_ROWS]):
        header = _as_header(row, rows[position + 1 :])
        if position and deck_named(rows[position - 1].text) and _is_translated_card(header):
            continue
        if _is_plausible(header, rows[position + 1 : position + 6], is_top=all(map(_is_lone, rows[:position]))):
            candidates.append(header)
        elif len(row.filled) > 1 and deck_named(row.filled[0]):
            break
    best = max(candidates, key=lambda header: header.known, default=None)
    # Of two tables, one above the other, the first is wanted.
    best = next((header for header in candidates if starts_a_table(header.row)), best)
    return best and _with_loose_names(best)


def starts_a_table(row: Row) -> bool:
    """Whether this row can only be a header, even in the middle of a sheet."""
    if len(row.filled) < 2 or sum(bool(deck_named(cell) or field_named(cell)) for cell in row.filled[:4]) < 2:
        return False
    header = _as_header(row)
    sure = {deck for index, deck in header.decks.items() if not could_be_a_card(row[index])}
    has_card = Column.DECK in header.columns.values() and not set(header.columns.values()).isdisjoint(TEXT_COLUMNS)
    return (len(sure) > 1 or has_card) and len(header.unknown) < header.known


def header_of_unknowns(rows: Sequence[Row]) -> Header | None:
    """The top of a table in which no name is ours, so that each column can be asked about."""
    top = next((row for row in rows[:TITLE_ROWS] if not _is_lone(row)), None)
    if top is None or top is rows[-1]:
        return None
    names = [name for name in top.filled if not is_aside(name)]
    alike = len(names) > 1 and len({*map(language_of, names)}) == 1 and not any(map(tags_named, names[1:]))
    if any(map(is_other_trait, names)) or any(map(deck_like, names)) or (alike and not top.filled[0].isdigit()):
        return _with_loose_names(_as_header(top))
    return None


def numbered_header(rows: Sequence[Row]) -> Header | None:
    """«№ | Специальность» above numbered cards."""
    if len(rows) > 1 and len(rows[0].filled) > 1 and is_aside(rows[0].filled[0]) and rows[1].filled[0].isdigit():
        return _with_loose_names(_as_header(rows[0]))
    return None


def _is_translated_card(header: Header) -> bool:
    return all(map(could_be_a_card, header.row.filled)) and len({*header.decks.values()}) == 1


def _is_lone(row: Row) -> bool:
    return len(row.filled) == 1


def _as_header(row: Row, below: Sequence[Row] = ()) -> Header:
    names = {index: name for index, name in enumerate(row.cells) if 0 < len(name) < 100}
    columns = {index: field for index, name in names.items() if (field := field_named(name))}
    decks = {index: deck for index, name in names.items() if (deck := deck_named(without_language(name)[0]))}
    # Beside a deck's own column, «Категория» with no decks under it is only the author's way of sorting.
    if below and decks.keys() - columns.keys():
        sorting = [i for i in columns if columns[i] is Column.DECK and not any(deck_named(each[i]) for each in below)]
        columns = {index: field for index, field in columns.items() if index not in sorting}
    # «Пол» and «Возраст» are a deck among decks, and a card's details beside its text.
    if _OF_ONE_CARD & set(columns.values()) and not decks.keys() - columns.keys():
        return Header(row, columns, {})
    # Among the decks of another game, «Характеристика» or "Trait" is one more of them.
    if Column.DECK in columns.values() and len(decks.keys() - columns.keys()) < 2:
        return Header(row, columns, {})
    return Header(row, {index: column for index, column in columns.items() if index not in decks}, decks)


def _with_loose_names(header: Header) -> Header:
    """Once a row is known to be a header, «Специальность» in it cannot be a card."""
    if not header.decks and {Column.DECK, *TEXT_COLUMNS} & set(header.columns.values()):
        return header
    loose = {index: deck for index in header.unknown if (deck := deck_like(header.row[index]))}
    if len(header.decks) == 1 and header.columns:
        # Beside a card's details, «Специальность» is another detail.
        loose = {index: deck for index, deck in loose.items() if deck not in header.decks.values()}
    return Header(header.row, header.columns, dict(sorted((header.decks | loose).items())))


def _is_plausible(header: Header, below: Sequence[Row], *, is_top: bool) -> bool:
    if len(header.row.filled) < 2:
        return False
    columns = set(header.columns.values())
    is_brief = all(len(name.split()) <= _NAME_WORDS and not name[0].isdigit() for name in header.row.filled[:3])
    has_body = is_top and is_brief and any(len(row.filled) > 1 for row in below)
    is_alike = _is_capitalised_alike(header.row)
    if not header.decks:
        has_deck, has_text = Column.DECK in columns, not columns.isdisjoint(TEXT_COLUMNS)
        if header.known > 1:
            return has_deck or has_text
        if has_deck:
            return any(deck_named(row[index]) for row in below for index in header.columns)
        # «Карта | A map» is a card and its translation.
        return has_text and (not header.unknown or (has_body and _is_one_language(header.row) and is_alike))
    # «Багаж, Карта» and "Hobby, English" are cards, if they stand above more deck names.
    under_first = [row[min(header.decks)] for row in below]
    led_by_deck = sum(bool(deck_named(cell) or is_other_trait(cell)) for cell in under_first)
    if 2 * led_by_deck >= len(under_first) and header.known < 3:
        return False
    if all(could_be_a_card(header.row[index]) for index in header.decks) and header.unknown and not columns:
        return has_body and len(header.decks) > 1 and is_alike
    if len(header.decks) > 1:
        return True
    if Column.TEXT in columns:
        return has_body and Worded(Part.STORY) in columns
    is_terse = len(below) > 1 and all(len(row.filled) > 1 for row in below) and " " not in "".join(header.row.cells)
    is_table = has_body and 2 * sum(map(bool, under_first)) >= len(under_first) and (is_alike or is_terse)
    return bool(columns) or not header.unknown or is_table


def _is_one_language(row: Row) -> bool:
    return len({*map(language_of, row.filled)}) == 1


def _is_capitalised_alike(row: Row) -> bool:
    """A header is, and «Здоровье, как у быка» cut at its comma is not."""
    return len({name[0].isupper() for name in row.filled if name[0].isalpha()}) == 1
