"""Cards without a header: «Профессия: Хирург», a heading above its cards, or a deck's name in the first cell."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from shelter.packs.cards import Draft
from shelter.packs.cells import draft, is_total
from shelter.packs.decks import Deck
from shelter.packs.errors import PackError, Place
from shelter.packs.sheet import Row
from shelter.packs.text import language_of, words
from shelter.packs.vocabulary import Column, could_be_a_card, deck_named, is_misspelt_deck, tags_named

# "1.5 litres", "-40 outside" and "*NSYNC" begin with no bullet.
_BULLET = re.compile(r"^(?:[•●○◦▪■‣·✓✔☐\uf0b7]\ufe0f? ?|[*+>] |[-–—](?!\d) ?|\d{1,4}(?:\)|\.(?!\d)) ?)")
_LABELLED = re.compile(r"(.{1,40}?) ?[:：][*_]* ?(.+)")
_DASHED = re.compile(r"(.{1,40}?)(?: [-–=] | ?— ?|[;,] ?)(.+)")
_HASHTAG = re.compile(r" #(\w+)$")
_LONE_HEADERS = ("text", "card", "cards", "name", "текст", "карточка", "карточки", "название")
_TITLE_ROWS = 5


class _Line(Struct, frozen=True):
    """A heading has a deck and no cells, and a bare card has cells and no deck."""

    deck: Deck | None
    cells: list[str]


def read_list(rows: Sequence[Row], deck: Deck | None) -> Iterator[Draft]:
    """`deck` takes the bare lines until a heading names another."""
    previous: Row | None = None
    labelled: Deck | None = None
    for row in _without_title(rows, deck):
        set_apart = previous is None or row.number > previous.number + 1
        line = _parse(row, inside_deck=deck is not None, set_apart=set_apart)
        previous = row
        if line.deck and not line.cells:
            deck, labelled = line.deck, None
        elif line.deck:
            labelled = line.deck
            yield _card(line.deck, line.cells, row.place)
        elif line.cells and not is_total(line.cells):
            # A blank first cell continues the deck above it, as merged cells do.
            target = labelled if labelled and not row[0] else deck
            expected = target is None or bool(labelled and row[0])
            _refuse_unknown_deck(line.cells, row.place, expected=expected, set_apart=set_apart)
            if target is None:
                raise PackError("no-deck", row.place, text=line.cells[0])
            yield _card(target, line.cells, row.place)


def names_a_deck(rows: Sequence[Row]) -> bool:
    return any(_parse(row).deck for row in rows)


def _without_title(rows: Sequence[Row], deck: Deck | None) -> Sequence[Row]:
    if rows and deck and words(" ".join(rows[0].cells)) in _LONE_HEADERS:
        return rows[1:]
    top = [_parse(row) for row in rows[: _TITLE_ROWS + 1]]
    first = next((position for position, line in enumerate(top) if line.deck), 0)
    if not first or any(_BULLET.match(row.filled[0]) or is_misspelt_deck(_label(row)) for row in rows[:first]):
        return rows
    if deck:
        is_own_heading = top[first] == _Line(deck, []) and not could_be_a_card(rows[first].filled[0])
        return rows[first:] if is_own_heading and (first == 1 or rows[0].place.file) else rows
    # What might be cards that lack their deck is kept, to be refused.
    set_apart = rows[first].number > rows[first - 1].number + 1
    if first > 1:
        is_title = set_apart and len(rows[first].filled) > 1
    elif len(rows[first].filled) == 1 and top[first].cells:
        is_title = set_apart and ":" not in rows[0].filled[0]
    else:
        is_title = len(rows[0].filled) == 1
    return rows[first:] if is_title else rows


def _label(row: Row) -> str:
    return row.filled[0].partition(":")[0]


def _parse(row: Row, *, inside_deck: bool = False, set_apart: bool = True) -> _Line:
    first, *rest = row.filled
    if rest and (first.isdigit() or not _BULLET.sub("", first + " ")):
        first, *rest = rest
        set_apart = False
    if rest and not inside_deck and not deck_named(first) and (deck := deck_named(rest[0])):
        return _Line(deck, [first, *rest[1:]])
    text = _BULLET.sub("", first).rstrip(";, ")
    if deck := deck_named(text):
        is_doubtful = could_be_a_card(text) or (text != first and not first[0].isdigit())
        if rest or not inside_deck or set_apart or not is_doubtful or not text[-1].isalpha() or text[0] == "#":
            return _Line(deck, rest)
    # Under a heading, «Здоровье — как у быка» is a whole card.
    for pattern in (_LABELLED,) if inside_deck else (_LABELLED, _DASHED):
        if (match := pattern.fullmatch(text)) and (deck := deck_named(match[1])):
            return _Line(deck, [match[2], *rest])
    return _Line(None, [text, *rest] if text else rest)


def _refuse_unknown_deck(cells: list[str], place: Place, *, expected: bool, set_apart: bool) -> None:
    """`expected` is whether the lines around this one begin with their deck."""
    label, colon, text = cells[0].partition(":")
    is_heading = colon and not text and len(cells) == 1
    has_label = (colon and len(label.split()) <= 3) or (len(cells) > 1 and language_of(label) == language_of(cells[1]))
    if is_heading or (has_label and expected) or ((colon or expected or set_apart) and is_misspelt_deck(label)):
        raise PackError("unknown-deck", place, text=label)


def _card(deck: Deck, cells: list[str], place: Place) -> Draft:
    text, *rest = cells
    tags: list[str] = []
    while (hashtag := _HASHTAG.search(text)) and tags_named(hashtag[1]):
        tags.insert(0, hashtag[1])
        text = text[: hashtag.start()]
    given = {Column.TEXT: text}
    for cell in rest:
        could_translate = Column.TRANSLATION not in given and language_of(cell) != language_of(text)
        # Beside «Еда», "Food" is its translation and "food" is its tag.
        if tags_named(cell) is not None and not (could_translate and cell[0].isupper()):
            tags.append(cell)
        elif could_translate or (Column.TRANSLATION not in given and cell == text):
            given[Column.TRANSLATION] = cell
        else:
            raise PackError("extra-cell", place, text=cell)
    return draft(deck, given | {Column.TAGS: ",".join(tags)}, place)
