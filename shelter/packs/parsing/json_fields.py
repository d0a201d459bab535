"""What the keys of one JSON object mean: which hold a card and its details, and which hold more cards."""

import re
from collections.abc import Iterator
from typing import cast

from shelter.i18n.translator import LANGUAGES
from shelter.packs.cells import Cells
from shelter.packs.deck_names import could_be_a_card, deck_like, deck_named, is_other_trait
from shelter.packs.decks import SCENARIOS, Deck
from shelter.packs.readers.json_format import Pairs, Value
from shelter.packs.text import clean, language_of, words
from shelter.packs.vocabulary import TEXT_COLUMNS, Column, Field, Part, Worded, field_named, is_aside

WRAPPER = re.compile(r"data|cards|decks|list|values|entries|results?|rows|records|content|pack|game|options|карты|\d+")
GROUP = re.compile(rf"{WRAPPER.pattern}|items|карточки")
_TITLE_KEYS = ("name", "title", "название", "имя", "label", "text", "value")
_DETAILS = ("endings", "fields", "attributes", "properties")
IDENTIFIER = re.compile(r"[a-z\d]+([_-][a-z\d]+)*")
SETTINGS = ("min", "max", "count", "weight", "version")
STORY = Worded(Part.STORY)
DETAILS_OF_PEOPLE = (Column.SEX, Column.AGE)


def text_of(value: Value) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(text_of, _leaves(value))))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else clean(str(value))


def _leaves(value: Value) -> Iterator[Value]:
    """Of the keys, only those that a program would not use as a field's name."""
    stack = [value]
    while stack:
        top = stack.pop()
        if isinstance(top, Pairs):
            stack += [each for _, each in reversed(top)]
            yield from (key for key, _ in top if not (key.isascii() and key.isidentifier()))
        elif isinstance(top, list):
            stack += cast(list[Value], top)[::-1]
        else:
            yield top


def holds_cards(value: Value) -> bool:
    """A list, or an object with a list or an object in it that is not a detail of one card."""
    if isinstance(value, Pairs):
        inner = [key for key, each in value if isinstance(each, list) and not is_detail(key)]
        if any(WRAPPER.fullmatch(key) or (deck_named(key) and not could_be_a_card(key)) for key in inner):
            return True
        return bool(inner) and not any(is_name(key) or field_named(key) == STORY for key, _ in value if key)
    return isinstance(value, list)


def is_detail(key: str) -> bool:
    """Whether a list or an object under this key belongs to one card, as its tags or its translations do."""
    field = field_named(key)
    is_group = GROUP.fullmatch(words(key)) or deck_named(key) or is_other_trait(key)
    return key in _DETAILS or (field not in (None, Column.DECK, *LANGUAGES) and not is_group)


def has_deck_keys(pairs: Pairs) -> bool:
    """Beside a text, a key such as «Апокалипсис» is more likely a card than a deck."""
    listed = {deck_like(key) for key, value in pairs if holds_cards(value)} - {None}
    return len(listed) > 1 or any(deck_named(key) and not could_be_a_card(key) for key, _ in pairs)


def with_person_joined(pairs: Pairs) -> Pairs:
    """In a whole hand, {"job": "Cook", "sex": "female", "age": 34}, the last two are one card."""
    found = {field_named(pair[0]): pair for pair in pairs if isinstance(pair[1], str | int | float)}
    person = [found[field] for field in DETAILS_OF_PEOPLE if field in found]
    if len(person) < 2:
        return pairs
    card = (person[0][0], ", ".join(text_of(value) for _, value in person))
    return Pairs([*(pair for pair in pairs if pair not in person), card])


def is_name(key: str) -> bool:
    return field_of(key) in (Column.TEXT, Column.DECK) and not is_other_trait(key)


def is_slug_of(key: str, value: str) -> bool:
    is_slug = bool(IDENTIFIER.fullmatch(key))
    return is_slug and (language_of(value) != language_of(key) or not key.isalpha() or words(value) == key)


def describes(key: str, value: Value, deck: Deck) -> bool:
    """{"Flood": ["It rained.", "And rained."]} or {"Asthma": ["mild", "severe"]}, as opposed to a group of cards."""
    if isinstance(value, Pairs) or not isinstance(value, list) or not key[:1].isupper() or deck_like(key):
        return False
    if deck in SCENARIOS:
        return all(isinstance(each, str) and each.endswith(".") for each in value)
    return deck is Deck.HEALTH and all(isinstance(each, str) and not each[:1].isupper() for each in value)


def cells_of_row(value: Value) -> Cells:
    """Of ["Vet", 5], ["Врач", "Doctor"] or ["Flood", "It rained for forty days."], and none of a list of cards."""
    if isinstance(value, Pairs) or not isinstance(value, list) or not 1 < len(value) < 5:
        return {}
    if not isinstance(value[0], str) or any(isinstance(each, list) for each in value):
        return {}
    text, rest = text_of(value[0]), text_of(cast(list[Value], value)[1:])
    if len(value) == 2 and isinstance(value[1], str) and language_of(text) != language_of(rest):
        return {Column.TEXT: text, Column.TRANSLATION: rest}
    is_described = len(value) == 2 and len(rest) > 2 * len(text) + 10
    is_scored = not any(isinstance(each, str) for each in value[1:])
    return {Column.TEXT: text, STORY: rest} if is_described or is_scored else {}


def field_of(key: str) -> Field | None:
    """Also in "situation_name" and "jobTitle"."""
    key = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key[:100])
    last = words(key).rpartition(" ")[2]
    by_last = field_named(last) if last in (*_TITLE_KEYS[:3], "description", "desc") else None
    return Column.TEXT if words(key) in _TITLE_KEYS else field_named(key) or by_last


def _flattened(pairs: Pairs, prefix: str = "") -> Iterator[tuple[str, Value]]:
    """{"title": {"ru": …}} and {"ru": {"title": …}} both become "title ru"."""
    for key, value in pairs:
        name = f"{prefix} {key}".strip()
        is_nested = key in _DETAILS or field_of(key) not in (None, Column.ID)
        if is_nested and len(name) < 40 and isinstance(value, Pairs) and all(each.isascii() for each, _ in value):
            yield from _flattened(value, "" if key in _DETAILS else name)
        else:
            yield name, value


def cells_of(pairs: Pairs, deck: Deck | None, *, is_item: bool) -> tuple[Cells, Pairs]:
    """The cells that an object's keys fill, and the pairs that are left."""
    cells: Cells = {}
    spare = Pairs()
    # A name is the card before a text is, and a text before a value.
    rank = {key: position for position, key in enumerate(_TITLE_KEYS)}
    for key, value in sorted(_flattened(pairs), key=lambda pair: rank.get(words(pair[0]), rank["label"])):
        field, text = field_of(key), text_of(value)
        if field in (*TEXT_COLUMNS, Column.DECK) and not isinstance(value, str):
            field = None
        elif field is Column.TEXT and field in cells and STORY not in cells and words(key) == "text":
            field = STORY
        elif field is Column.TAGS and is_other_trait(key):
            field = None
        if field is Column.TAGS and value == []:
            text = "-"
        if field and field not in cells and not isinstance(value, Pairs):
            cells[field] = text
        elif text or isinstance(value, list) or not key.isascii():
            spare.append((key, value))
    if is_item and cells.keys().isdisjoint(TEXT_COLUMNS):
        _find_text(cells, spare, deck)
    return cells, spare


def _find_text(cells: Cells, spare: Pairs, deck: Deck | None) -> None:
    """{"id": 1, "hobby": "Chess"}: the key that is named after the deck, or else the only one with words."""
    if person := [cells.pop(field) for field in DETAILS_OF_PEOPLE if field in cells]:
        cells[Column.TEXT] = ", ".join(person)
        return
    worded = [pair for pair in spare if isinstance(pair[1], str) and not is_aside(pair[0])]
    own = [pair for pair in worded if deck and deck_like(pair[0]) is deck]
    # In {"Surgeon": "Heals"} the key is the card, and in {"hobby": "Chess"} it may be the only word of its deck.
    is_plain = len(worded) == 1 and STORY not in cells and not has_deck_keys(Pairs(worded))
    if found := own or [pair for pair in worded if is_plain and (pair[0][:1].islower() or is_other_trait(pair[0]))]:
        spare.remove(found[0])
        cells[Column.TEXT] = text_of(found[0][1])
    elif not worded and STORY not in cells and Column.DECK in cells:
        cells[Column.TEXT] = cells.pop(Column.DECK)
