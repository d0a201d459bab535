"""What people call columns and tags."""

import difflib
import re
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from shelter.i18n.translator import LANGUAGES
from shelter.packs.text import is_one_slip, name_index, words
from shelter.rules.pack import Sex, Tag


class Column(StrEnum):
    DECK = "deck"
    TEXT = "text"
    TRANSLATION = "translation"
    TAGS = "tags"
    MATURE = "mature"
    SEX = "sex"
    AGE = "age"
    MIN_AGE = "min_age"
    MAX_AGE = "max_age"
    ONLY_SEX = "only_sex"
    NEVER_WITH = "never_with"
    ID = "id"
    BIRTH = "birth"


class Part(StrEnum):
    """A card's words other than its text or its title."""

    STORY = "story"
    THRIVES = "thrives"
    BARELY = "barely"
    DIES = "dies"
    WON = "won"
    LOST = "lost"
    INSIDE = "inside"
    OUTSIDE = "outside"


class Worded(NamedTuple):
    """A column that holds a part. Without a language, each cell's is told from its script."""

    part: Part
    language: str | None = None


Language = str
"""Its code, as the column of the cards' texts in it."""
Field = Column | Language | Worded

TEXT_COLUMNS: tuple[Field, ...] = (Column.TEXT, Column.TRANSLATION, *LANGUAGES)
EXPORTED_COLUMNS = (Column.DECK, *LANGUAGES, *(each for each in Column if each not in (Column.DECK, *TEXT_COLUMNS)))

_LANGUAGES = {name: code for name, code in name_index("languages", str).items() if code in LANGUAGES}
_LANGUAGES |= {code: code for code in LANGUAGES}
_COLUMNS: dict[str, Column | Language] = {**_LANGUAGES, **name_index("columns", Column)}
_PARTS = name_index("parts", Part)
_TAGS = name_index("tags", Tag)
_NO_TAGS = ("", "none", "no", "no tags", "notags", "нет", "без тегов", "нет тегов", "безтегов")
_SEXES = name_index("sexes", Sex)
_ANSWERS = name_index("answers", lambda answer: answer == "yes")
_ASIDES = re.compile(
    r"(|n|no|nr|number|п п|номер|notes?|comments?|remarks?|author|read ?me|about|help|info|instructions?|rules"
    r"|примечани[ея]|заметк[аи]|комментари[йи]|автор|инструкция|справка|правила|описание)( \d+)?"
)


def column_named(text: str) -> Column | Language | None:
    if text == "18+":
        return Column.MATURE
    name, language = without_language(text)
    if language and _COLUMNS.get(name) in (Column.TEXT, Column.TRANSLATION):
        return language
    return _COLUMNS.get(words(text)) or _COLUMNS.get(words(text.partition("(")[0]))


def field_named(text: str) -> Field | None:
    if column := column_named(text):
        return column
    name, language = without_language(text)
    return Worded(_PARTS[name], language) if name in _PARTS else None


def without_language(header: str) -> tuple[str, Language | None]:
    """Splits "Text (English)", «Русский текст» or "hobby_en" into a name and a language."""
    parts = words(header).split()
    for cut in (1, 2):
        for name, label in ((parts[:-cut], parts[-cut:]), (parts[cut:], parts[:cut])):
            language = _LANGUAGES.get(" ".join(label))
            if name and language and name[-1] not in ("in", "на", "по"):
                return " ".join(name), language
    return " ".join(parts), None


def is_aside(name: str) -> bool:
    """Whether a column or a sheet of this name holds the author's notes rather than cards."""
    return name.startswith("#") or bool(_ASIDES.fullmatch(words(name)))


def tags_named(text: str) -> list[Tag] | None:
    """None if any part of the text is not a tag."""
    tags: list[Tag] = []
    for part in filter(None, map(words, re.split(r"[,;/|+#]", text))):
        names = [part] if part in _TAGS else part.split()
        if not all(name in _TAGS for name in names):
            return None
        tags += [_TAGS[name] for name in names]
    return tags


def tag_names(cell: str) -> list[str]:
    """Each name in a cell of tags, known or not."""
    names = []
    for part in filter(None, map(str.strip, re.split(r"[,;/|+#]", cell))):
        apart = words(part) not in _TAGS and not tag_like(part) and any(map(tags_named, part.split()))
        names += part.split() if apart else [part]
    return names


def means_no_tags(text: str) -> bool:
    return words(text) in _NO_TAGS


def tag_like(text: str, among: Collection[Tag] = tuple(Tag), *, loosely: bool = False) -> Tag | None:
    """The one tag that is a slip of the finger away, or, `loosely`, the nearest."""
    name, names = words(text[:40]), [name for name, tag in _TAGS.items() if tag in among]
    if loosely:
        close = difflib.get_close_matches(name, names, n=1, cutoff=0.7)
    else:
        close = [each for each in names if len(each) > 4 and is_one_slip(name, each)]
    tags = {_TAGS[each] for each in close}
    return tags.pop() if len(tags) == 1 else None


def reads_as_tags(cell: str) -> bool:
    """In a list, where a cell after the card may also be its translation."""
    if cell.startswith("#") and cell[1:2].isalpha():
        return True
    return tags_named(cell) is not None or (cell[0].islower() and bool(means_no_tags(cell) or tag_like(cell)))


def sex_named(text: str) -> Sex | None:
    return _SEXES.get(words(text))


def answer_named(text: str) -> bool | None:
    return True if text in ("+", "✓", "✔", "18+") else _ANSWERS.get(words(text))
