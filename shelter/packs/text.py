"""Makes what people type safe to show and fit to compare."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from shelter.i18n.translator import FALLBACK_LANGUAGE
from shelter.packs.languages import ALPHABETS, names_in

T = TypeVar("T")

# Emoji sequences need the joiner, which is otherwise just an invisible character.
_JOINER_OUTSIDE_EMOJI = re.compile("\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\ufffe\uffff"
_STACKED_ACCENTS = re.compile("([\u0300-\u036f]{2})[\u0300-\u036f]+")
_WORDS = re.compile(r"[^\W_]+")


def clean(text: str) -> str:
    """One line with single spaces, and no control, invisible or direction-changing characters."""
    if not text.isprintable() or any(blank in text for blank in _BLANK_LETTERS):
        text = _JOINER_OUTSIDE_EMOJI.sub("", "".join(filter(_is_kept, _TERMINAL_COLOUR.sub("", text))))
    return _STACKED_ACCENTS.sub(r"\1", unicodedata.normalize("NFC", " ".join(text.split())))


def _is_kept(character: str) -> bool:
    if character.isspace() or character == "\u200d":
        return True
    return character not in _BLANK_LETTERS and unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def words(text: str) -> str:
    """Only the words, in lower case: the form in which a header or a tag is looked up."""
    return " ".join(_WORDS.findall(text.casefold().replace("ё", "е")))


def likeness(text: str) -> str:
    """Equal for two wordings of the same card. Signs count, since "C++" is not "C#"."""
    return text.casefold().replace("ё", "е").rstrip(".") or text


def language_of(text: str) -> str:
    """By its alphabet. One letter is enough: Russian often quotes Latin names, and English seldom Cyrillic ones."""
    return next((language for language, letters in ALPHABETS.items() if letters.search(text)), FALLBACK_LANGUAGE)


def name_index(table: str, meaning: Callable[[str], T]) -> dict[str, T]:
    """What each name in this table of any language's `packs.toml` means."""
    return {words(name): meaning(key) for name, key in names_in(table)}


def is_one_slip(typed: str, word: str) -> bool:
    """Whether one letter is wrong, missing or extra, or two neighbours are swapped."""
    if abs(len(typed) - len(word)) > 1 or len(typed) < 3:
        return False
    at = next((at for at, (left, right) in enumerate(zip(typed, word, strict=False)) if left != right), None)
    if at is None:
        return True
    typed, word = typed[at:], word[at:]
    # Another first letter mostly makes another word: "wealth", "lobby".
    replaced = typed[1:] == word[1:] and (at > 0 or len(word) > 6)
    return replaced or typed[1:] == word or typed == word[1:] or typed[1::-1] + typed[2:] == word


def shortened(text: str, limit: int) -> str:
    """Cut at the last end of a sentence or a clause that fits, or else between words."""
    if len(text) <= limit:
        return text
    for ending in (r"(?<=[.!?]) ", r" [-–—(]|[;:] ", r", "):
        if ends := [match.start() for match in re.finditer(ending, text[: limit + 1]) if match.start() > 3]:
            return text[: ends[-1]]
    return text[: limit - 1].rsplit(" ", 1)[0] + "…"
