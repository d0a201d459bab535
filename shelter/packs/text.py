"""Makes what people type safe to show and fit to compare."""

import re
import unicodedata

# Emoji sequences need the joiner, which is otherwise just an invisible character.
_JOINER_OUTSIDE_EMOJI = re.compile("\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\ufffe\uffff"
_STACKED_ACCENTS = re.compile("([\u0300-\u036f]{2})[\u0300-\u036f]+")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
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
    """Russian often quotes Latin names, and English hardly ever quotes Cyrillic ones."""
    return "ru" if _CYRILLIC.search(text) else "en"
