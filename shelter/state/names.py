"""Text that people type: what is kept of it, and how names that look alike are told apart."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

import regex

from shelter.state import limits
from shelter.state.errors import Denied, Why

JOINERS = "\u200c\u200d"
"""Invisible, but emoji and Persian are spelled with them."""
BLANKS = "\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\u034f"
"""Letters and marks that draw nothing."""
FLAG_TAGS = range(0xE0020, 0xE0080)
MARKS_ON_A_LETTER = 3
CODE_POINTS_IN_A_LETTER = 8

ORNAMENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f]")
"""Accents and vowel points. Other marks, as in Indian scripts, make a different name."""
LOOK_ALIKES = str.maketrans(
    "авезкмнорстухіјѕьαβεζηικμνορτυχ01i|",
    "abe3kmhopctyxljsbabezhlkmnoptyxolll",
)
SOUND_ALIKES = str.maketrans("абвгдезиклмнопрстуфхыэyw", "abvgdeziklmnoprstufhieiv", "ъь") | str.maketrans(
    {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia", "x": "ks"}
)
"""The presenter says «Саша» and "Sasha" alike."""


def clean_name(typed: str) -> str:
    if len(typed) > limits.NAME_LENGTH * CODE_POINTS_IN_A_LETTER:
        raise Denied(Why.NAME_TOO_LONG, most=limits.NAME_LENGTH)
    name = clean_line(typed)
    if all(unicodedata.category(char)[0] in "MCZ" for char in name):
        raise Denied(Why.NAME_EMPTY)
    if len(regex.findall(r"\X", name)) > limits.NAME_LENGTH:
        raise Denied(Why.NAME_TOO_LONG, most=limits.NAME_LENGTH)
    return name


def clean_line(typed: str) -> str:
    """One line, without what is invisible, turns the text's direction or towers over the line above."""
    kept: list[str] = []
    marks = 0
    for char in unicodedata.normalize("NFC", " ".join(typed.split())):
        category = unicodedata.category(char)
        invisible = category in ("Cc", "Cf", "Cs", "Co") and char not in JOINERS and ord(char) not in FLAG_TAGS
        if invisible or char in BLANKS:
            continue
        if category[0] != "C":
            marks = marks + 1 if category[0] == "M" else 0
        if marks <= MARKS_ON_A_LETTER:
            kept.append(char)
    return " ".join("".join(kept).split()).strip(JOINERS + " ")


def told_apart(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it could be mistaken for one already at the table."""
    impressions = {each for other in taken for each in _impressions(other)}
    choices = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(choice for choice in choices if impressions.isdisjoint(_impressions(choice)))


@lru_cache(maxsize=4096)
def isolated(name: str) -> str:
    """A right-to-left name, fenced so that it does not reorder the sentence around it."""
    return f"\u2068{name}\u2069" if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name) else name


def _impressions(name: str) -> set[tuple[str, str]]:
    """What is left of a name at a glance, and read aloud. Beside letters, an emoji or a sign counts for neither."""
    plain = ORNAMENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    visible = [char for char in plain if unicodedata.category(char)[0] not in "CZ"]
    silent = "PS" if any(char.isalpha() for char in visible) else "P"
    core = "".join([char for char in visible if unicodedata.category(char)[0] not in silent] or visible)
    return {("seen", core.translate(LOOK_ALIKES)), ("heard", core.translate(SOUND_ALIKES))}
