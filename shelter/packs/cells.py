"""Makes a card of the cells that describe it."""

import re

from shelter.i18n.translator import FALLBACK_LANGUAGE, LANGUAGES
from shelter.packs.cards import Draft, is_id
from shelter.packs.decks import AnyCard, Deck
from shelter.packs.errors import PackError, Place
from shelter.packs.languages import UNLABELLED
from shelter.packs.limits import MAX_AGE, MAX_TEXT
from shelter.packs.scenarios import title_and_story
from shelter.packs.text import language_of, words
from shelter.packs.vocabulary import TEXT_COLUMNS, Column, Field, Part, Worded, answer_named, sex_named, tags_named
from shelter.rules.pack import Card, Catastrophe, Sex, Tag, Text, Threat, Verdict

Cells = dict[Field, str]

_FORMULA_ERROR = re.compile(r"#(N/A|Н/Д|[A-ZА-Я]+(/0)?[!?])")
_HASHTAGS = re.compile(r" (#(?:[^\W\d][\w-]*+(?: \w++){0,2}|-)[,;.]?(?: ?#[^#]{1,40}+)*+)$")
_FIELDS_READ: dict[Deck, set[Column | Part]] = {
    Deck.CATASTROPHE: {Part.STORY, Part.THRIVES, Part.BARELY, Part.DIES},
    Deck.THREAT: {Part.STORY, Part.WON, Part.LOST, Column.BIRTH},
}
_ON_EVERY_CARD = {*TEXT_COLUMNS, Column.ID, Column.TAGS, Column.MATURE}
_ON_TRAITS = {Part.INSIDE, Part.OUTSIDE, *(column for column in Column if column is not Column.BIRTH)}


def draft(deck: Deck, cells: Cells, place: Place, tags: tuple[Tag, ...] | None = None) -> Draft:
    """`tags` is None where the author gave none."""
    for cell in cells.values():
        if _FORMULA_ERROR.fullmatch(cell):
            raise PackError("formula-error", place, text=cell)
    # A lone dash is how people write "nothing here".
    filled = {field: cell for field, cell in cells.items() if cell.strip("-–—")}
    for field, cell in filled.items():
        kind = field.part if isinstance(field, Worded) else field
        is_read = kind in _ON_EVERY_CARD or kind in _FIELDS_READ.get(deck, _ON_TRAITS)
        if not is_read and answer_named(cell) is not False:
            raise PackError("misplaced-cell", place, text=cell, deck=deck)
    given = dict.fromkeys((*Column, *TEXT_COLUMNS), "") | filled
    card_id = given[Column.ID].lower()
    # People head their own numbering "ID" too, and it would collide with the next pack's.
    card_id = card_id if is_id(card_id) and not card_id.isdigit() else ""
    # In our export, which has every column, a blank beside an id means that the card has no tags.
    is_exported = bool(card_id) and {Column.TAGS, Column.NEVER_WITH} <= cells.keys()
    return Draft(deck, _card(deck, card_id, given, tags or (), place), place, tags is not None or is_exported)


def shown(cells: Cells) -> str:
    """All that was written, the card's text first."""
    return " | ".join(filter(None, (dict.fromkeys(TEXT_COLUMNS, "") | cells).values()))


def split_hashtags(text: str) -> tuple[str, list[str]]:
    """A card's text, and the names of the hashtags that end it. "C#" and "#1 fan" have none."""
    match = _HASHTAGS.search(text, max(0, len(text) - 200))
    if not match:
        # Without a space, only a tag that we know counts.
        card, _, name = text.rpartition("#")
        return (card, [name]) if card[-1:].isalpha() and tags_named(name[:40]) else (text, [])
    return text[: match.start()], [name.strip(" ,;.") for name in match[1].split("#")[1:]]


def _card(deck: Deck, card_id: str, given: Cells, tags: tuple[Tag, ...], place: Place) -> AnyCard:
    text, mature = _text(given, place), _yes(given[Column.MATURE], place)
    if deck not in _FIELDS_READ:
        return Card(
            card_id,
            text,
            tags,
            mature,
            sex=_sex(given[Column.SEX], place),
            age=_age(given[Column.AGE], place),
            min_age=_age(given[Column.MIN_AGE], place),
            max_age=_age(given[Column.MAX_AGE], place),
            only_sex=_sex(given[Column.ONLY_SEX], place),
            never_with=_tags(given[Column.NEVER_WITH], place),
            inside=_part(given, Part.INSIDE),
            outside=_part(given, Part.OUTSIDE),
        )
    story = _part(given, Part.STORY)
    if not (text and story):
        halves = {language: title_and_story(wording, MAX_TEXT) for language, wording in (text or story).items()}
        text, story = ({language: both[half] for language, both in halves.items()} for half in (0, 1))
    if deck is Deck.CATASTROPHE:
        endings = {verdict: _part(given, Part(verdict)) for verdict in Verdict}
        return Catastrophe(card_id, text, story, tags, endings, mature)
    won, lost = _part(given, Part.WON), _part(given, Part.LOST)
    return Threat(card_id, text, story, tags, won, lost, _yes(given[Column.BIRTH], place), mature)


def _part(given: Cells, part: Part) -> Text:
    found = [(field, cell) for field, cell in given.items() if isinstance(field, Worded) and field.part is part]
    return {field.language or language_of(cell): cell for field, cell in found}


def _text(given: Cells, place: Place) -> Text:
    text = {language: given[language] for language in LANGUAGES if given[language]}
    unlabelled = [given[column] for column in (Column.TEXT, Column.TRANSLATION) if given[column]]
    for wording in sorted(unlabelled, key=lambda wording: language_of(wording) == FALLBACK_LANGUAGE):
        # «DevOps» beside "DevOps engineer" is the Russian one.
        free = [language for language in (language_of(wording), *UNLABELLED) if language not in text]
        if free:
            text[free[0]] = wording
        elif wording not in text.values():
            raise PackError("extra-cell", place, text=wording)
    # The usual cause is a comma that pushed half of the Russian text into the next column.
    english = text.get(FALLBACK_LANGUAGE, "")
    if text.get(language_of(english), english) != english and not re.search("[a-zA-Z]", english):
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
