"""Makes a card of the cells that describe it."""

import re
from collections.abc import Mapping

from shelter.packs.cards import Draft, is_id
from shelter.packs.decks import Deck
from shelter.packs.errors import PackError, Place
from shelter.packs.limits import MAX_AGE
from shelter.packs.text import language_of, words
from shelter.packs.vocabulary import Column, answer_named, sex_named, tags_named
from shelter.rules.pack import Card, Sex, Tag, Text

_FORMULA_ERROR = re.compile(r"#(N/A|Н/Д|[A-ZА-Я]+(/0)?[!?])")


def draft(deck: Deck, cells: Mapping[Column, str], place: Place) -> Draft:
    if deck in (Deck.CATASTROPHE, Deck.THREAT):
        raise PackError("needs-toml", place, deck=deck)
    for cell in cells.values():
        if _FORMULA_ERROR.fullmatch(cell):
            raise PackError("formula-error", place, text=cell)
    # A lone dash is how people write "nothing here".
    given = dict.fromkeys(Column, "") | {column: cell for column, cell in cells.items() if cell.strip("-–—")}
    card_id = given[Column.ID].lower()
    card = Card(
        # People head their own numbering "ID" too, and it would collide with the next pack's.
        id=card_id if is_id(card_id) and not card_id.isdigit() else "",
        text=_text(given, place),
        tags=_tags(given[Column.TAGS], place),
        mature=_yes(given[Column.MATURE], place),
        sex=_sex(given[Column.SEX], place),
        age=_age(given[Column.AGE], place),
        min_age=_age(given[Column.MIN_AGE], place),
        max_age=_age(given[Column.MAX_AGE], place),
        only_sex=_sex(given[Column.ONLY_SEX], place),
        never_with=_tags(given[Column.NEVER_WITH], place),
    )
    return Draft(deck, card, place)


def _text(given: Mapping[Column, str], place: Place) -> Text:
    text = {column.value: given[column] for column in (Column.RU, Column.EN) if given[column]}
    unlabelled = [given[column] for column in (Column.TEXT, Column.TRANSLATION) if given[column]]
    for wording in sorted(unlabelled, key=language_of, reverse=True):
        # «DevOps» beside "DevOps engineer" is the Russian one.
        free = [language for language in (language_of(wording), "ru", "en") if language not in text]
        if free:
            text[free[0]] = wording
        elif wording not in text.values():
            raise PackError("extra-cell", place, text=wording)
    # The usual cause is a comma that pushed half of the Russian text into the next column.
    english = text.get("en", "")
    if text.get("ru", english) != english and language_of(english) == "ru" and not re.search("[a-zA-Z]", english):
        raise PackError("not-english", place, text=english)
    return text


def _tags(cell: str, place: Place) -> tuple[Tag, ...]:
    tags = tags_named(cell)
    if tags is None:
        unknown = next((part for part in cell.split(",") if tags_named(part) is None), cell)
        raise PackError("unknown-tag", place, text=unknown)
    return tuple(tags)


def _yes(cell: str, place: Place) -> bool:
    answer = answer_named(cell) if cell else False
    if answer is None:
        raise PackError("bad-answer", place, text=cell)
    return answer


def _sex(cell: str, place: Place) -> Sex | None:
    sex = sex_named(cell)
    if cell and sex is None:
        raise PackError("bad-sex", place, text=cell)
    return sex


def _age(cell: str, place: Place) -> int | None:
    if not cell:
        return None
    try:
        years = float(re.sub(r" ?(лет|года?|years?)$|,00?$", "", cell.lower()))
    except ValueError:
        years = 0.0
    if not years.is_integer() or not 1 <= years <= MAX_AGE:
        raise PackError("bad-age", place, text=cell, limit=MAX_AGE)
    return int(years)


def is_total(cells: list[str]) -> bool:
    """Whether this is a row of sums under a table."""
    return words(cells[0]) in ("total", "totals", "итого", "всего") and not re.search(r"[^\W\d]", "".join(cells[1:]))
