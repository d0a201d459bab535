"""Sheets with a header: a row a card, or a column a deck."""

from collections.abc import Sequence
from itertools import pairwise

from shelter.packs.cells import Cells, is_total
from shelter.packs.deck_names import deck_like, deck_mentioned, deck_named, is_other_trait
from shelter.packs.decks import SCENARIOS
from shelter.packs.errors import PackError, Place
from shelter.packs.header import Header, find_header, starts_a_table
from shelter.packs.languages import UNLABELLED
from shelter.packs.parsing.collector import Collector
from shelter.packs.parsing.column_headings import read_lower_decks
from shelter.packs.parsing.questions import Target, Unknown
from shelter.packs.result import Note, Topic
from shelter.packs.sheet import Row
from shelter.packs.text import language_of, words
from shelter.packs.vocabulary import TEXT_COLUMNS, Column, Field, Part, Worded, column_named, is_aside, without_language

_TITLE_NAMES = ("title", "name", "название", "заголовок")


def read_table(header: Header, rows: Sequence[Row], target: Target, out: Collector) -> None:
    """`rows` are those under the header, and `target` is what the sheet is named after."""
    names = [words(name) for name in header.row.cells]
    body: list[Row] = []
    for position, row in enumerate(rows):
        if list(map(words, row.cells)) == names:
            out.heading(row.text, row.place, "read-line-header")
        elif is_total(row.filled):
            out.skip(row.text, row.place, "read-skip-total")
        elif starts_a_table(row) and (following := find_header(rows[position : position + 6])):
            _read_body(header, body, target, out)
            out.heading(row.text, row.place, "read-line-header")
            header, names, body = following, [words(name) for name in row.cells], []
        else:
            body.append(row)
    _read_body(header, body, target, out)


def _read_body(header: Header, body: Sequence[Row], target: Target, out: Collector) -> None:
    for index, deck in header.decks.items():
        if not deck_named(without_language(header.row[index])[0]):
            out.warn("read-warn-name-taken", header.row.at(index), text=header.row[index], deck=deck)
    if not header.columns:
        body = read_lower_decks(header.decks, body, out)
    if header.is_column_a_deck:
        return _column_a_deck(header, body, out)
    try:
        columns = _card_columns(header)
    except PackError as error:
        for row in body:
            out.fault(row.text, error)
        return None
    # In a file of professions, «Категория» with no decks under it is only the author's way of sorting them.
    if Column.DECK in columns and out.deck_of(target):
        names = {row[columns[Column.DECK]] for row in body}
        if not any(deck_like(name) or is_other_trait(name) for name in names):
            del columns[Column.DECK]
    if isinstance(target, Unknown) and Column.DECK not in columns and target.topic is not Topic.SHEET:
        target = Unknown(target.name, target.topic, Note("no-deck-column", header.row.place), target.guess)
    return _row_a_card(header, columns, body, next(iter(header.decks.values()), target), out)


def _row_a_card(header: Header, columns: dict[Field, int], body: Sequence[Row], sheet: Target, out: Collector) -> None:
    used, deck_index = set(columns.values()), columns.pop(Column.DECK, None)
    names = ["" if deck_index is None else row[deck_index] for row in body]
    # With merged cells a deck is named once, at the top of its cards. Elsewhere a blank is a slip.
    named_once = not any(name and name == following for name, following in pairwise(names))
    # Beside a card's details, one more column is most likely the author's own.
    optional = len(used) > 1
    target = sheet
    for row, name, following in zip(body, names, [*names[1:], None], strict=False):
        cells: Cells = {field: row[index] for field, index in columns.items()}
        stray = next((index for index in range(len(row.cells)) if _is_stray(header, row, index)), None)
        if name:
            target = _labelled(name, row.place, out)
        elif not named_once:
            target = sheet
        if stray is not None and deck_index is not None:
            out.fault(row.text, PackError("extra-cell", row.at(stray), text=row[stray]))
            continue
        if any(cell for field, cell in cells.items() if field is not Column.ID):
            out.add(
                _without_a_deck(target, row) if deck_index is not None and target is sheet else target, cells, row.place
            )
        elif name and named_once and following == "":
            out.heading(name, row.place)
        elif name:
            out.fault(row.text, PackError("no-text", row.place))
        else:
            out.skip(row.text, row.place, "read-skip-empty")
        for index in range(len(row.cells)):
            if index not in used:
                _read_spare(header, row, index, out, optional=optional)


def _labelled(name: str, place: Place, out: Collector) -> Target:
    if deck := deck_named(name):
        return deck
    refusal = Note("unknown-deck", place, {"text": name})
    return Unknown(name, Topic.LABEL, refusal, deck_like(name) or deck_mentioned(name))


def _without_a_deck(target: Target, row: Row) -> Target:
    if isinstance(target, Unknown):
        return Unknown(target.name, Topic.LINES, Note("no-deck", row.place, {"text": row.filled[0]}), target.guess)
    return target


def _is_stray(header: Header, row: Row, index: int) -> bool:
    return bool(row[index]) and not header.row[index] and not (index == 0 and row[index].isdigit())


def _read_spare(header: Header, row: Row, index: int, out: Collector, *, optional: bool) -> None:
    """A cell of a column that is no deck of ours and no detail of a card."""
    name, cell, place = header.row[index], row[index], row.at(index)
    if _is_stray(header, row, index):
        out.add(unnamed_column(place, Note("extra-cell", place, {"text": cell})), {Column.TEXT: cell}, place)
    elif is_aside(name) or header.columns.get(index) is Column.ID:
        if cell.strip("-–—") and not cell.rstrip(".").isdigit():
            out.skip(cell, place, "read-skip-note")
    elif cell.strip("-–—"):
        refusal = Note("unknown-deck-column", header.row.at(index), {"text": name})
        out.add(Unknown(name, Topic.COLUMN, refusal, deck_mentioned(name), optional), {Column.TEXT: cell}, place)


def unnamed_column(place: Place, refusal: Note, beside: Target | None = None) -> Unknown:
    name = " ".join(filter(None, (place.sheet or place.file, place.column)))
    guess = None if isinstance(beside, Unknown) else beside
    return Unknown(name, Topic.COLUMN, refusal, guess)


def _card_columns(header: Header) -> dict[Field, int]:
    columns: dict[Field, int] = dict.fromkeys([Column.TEXT] * len(header.decks), min(header.decks, default=0))
    for index, field in header.columns.items():
        if field is Column.TEXT and field in columns:
            pair = sorted((columns[field], index), key=lambda each: words(header.row[each]) not in _TITLE_NAMES)
            if _languages_differ(header, *pair):
                field = Column.TRANSLATION
            elif [words(header.row[each]) in _TITLE_NAMES for each in pair] == [True, False]:
                columns[field], index = pair
                field = Worded(Part.STORY)
            elif header.decks:
                # «Катастрофа, Название, Описание»: the first only says which deck this is.
                del columns[field]
        if isinstance(field, Worded) and field in columns and _languages_differ(header, columns[field], index):
            field = Worded(field.part, language_of(header.row[index]))
        if field in columns:
            raise PackError("same-column", header.row.at(index), text=header.row[index])
        columns[field] = index
    if columns.keys().isdisjoint(TEXT_COLUMNS) and (header.unknown or Worded(Part.STORY) not in columns):
        others = header.unknown or [i for i, name in enumerate(header.row.cells) if name and i not in header.columns]
        if len(others) != 1:
            raise PackError("no-text-column", header.row.place)
        columns[Column.TEXT] = others[0]
    return columns


def _column_a_deck(header: Header, body: Sequence[Row], out: Collector) -> None:
    stories = {
        index - 1: field
        for index, field in header.columns.items()
        if isinstance(field, Worded) and header.decks.get(index - 1) in SCENARIOS
    }
    for deck in dict.fromkeys(header.decks.values()):
        indexes = [index for index in header.decks if header.decks[index] is deck]
        details = {column_named(header.row[index]): index for index in indexes}
        for row in body:
            filled = [i for i in indexes if row[i].strip("-–—") or (i in stories and row[i + 1])]
            if len(filled) == 2 and details.keys() == {Column.SEX, Column.AGE}:
                text = f"{row[details[Column.SEX]]}, {row[details[Column.AGE]]}"
                out.add(deck, {Column.TEXT: text}, row.at(filled[0]))
            elif filled and _languages_differ(header, *filled) and stories.keys().isdisjoint(filled):
                out.add(deck, _translations(header, row, filled), row.at(filled[0]))
            else:
                for index in filled:
                    story: Cells = {stories[index]: row[index + 1]} if index in stories else {}
                    out.add(deck, {Column.TEXT: row[index], **story}, row.at(index))
    for index in range(max((len(row.cells) for row in body), default=0)):
        if index not in header.decks and index - 1 not in stories:
            for row in body:
                _read_spare(header, row, index, out, optional=False)
    for row in body:
        if not any(cell.strip("-–—.0123456789") for cell in row.cells) and not any(
            row[index].strip("-–—") for index in header.decks
        ):
            out.skip(row.text, row.place, "read-skip-empty")


def _translations(header: Header, row: Row, indexes: Sequence[int]) -> Cells:
    """The usual two languages are told from the cells themselves, since people mix their columns up."""
    unlabelled = iter((Column.TEXT, Column.TRANSLATION))
    languages = {index: _language(header, index) for index in indexes}
    return {next(unlabelled) if each in UNLABELLED else each: row[index] for index, each in languages.items()}


def _languages_differ(header: Header, *indexes: int) -> bool:
    return len({_language(header, index) for index in indexes}) == len(indexes)


def _language(header: Header, index: int) -> str:
    return without_language(header.row[index])[1] or language_of(header.row[index])
