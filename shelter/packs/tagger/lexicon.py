"""Loads a language's word lists, and looks words up in them.

Each table of a lexicon lists entries under a meaning: a tag, tags joined by `-`, `none`, or a modifier. suggestions.py
says which tables a deck reads. Case, ё and hyphens do not matter. The longest phrase wins, then the earliest of these:

    =author            only this form; for words whose stem collides ("authority")
    nurse, first_aid   any form with the same Snowball stems
    cardiolog*         words that start so
    *itis              words that end so

Failing those, a long word is compared with doubled letters and `[spelling] alike` letters merged. The modifiers are:

    negates     the rest of its clause, or all of it if it comes last: "no medical training"
    cancels     its whole clause: "toy gun"
    softens     its clause, so that `grave` becomes `ill`: "in remission"
    separates   starts a clause, as punctuation does: "but"

A clause of modifiers alone acts on the one before: "Pistol (toy)".
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cache, lru_cache
from pathlib import Path

import snowballstemmer  # type: ignore[import-untyped]

from shelter.i18n.translator import FALLBACK_LANGUAGE
from shelter.packs.text import words
from shelter.rules.pack import Tag

FOLDER = Path(__file__).parent / "lexicons"
LONGEST_PHRASE = 5
LONGEST_WORD = 40
CACHED_STEMS = 20_000
SHORTEST_STEM = 3
SHORTEST_MISSPELT = 7

_DOUBLED = re.compile(r"(.)\1+")


class Modifier(Enum):
    """A word that changes what the words around it mean."""

    NEGATES = "negates"
    CANCELS = "cancels"
    SOFTENS = "softens"
    SEPARATES = "separates"


Meaning = tuple[Tag, ...] | Modifier


class Fit(IntEnum):
    MISSPELT = 0
    SUFFIX = 1
    PREFIX = 2
    STEM = 3
    EXACT = 4


@dataclass(frozen=True, slots=True)
class Match:
    meaning: Meaning
    length: int
    """In words."""
    fit: Fit
    letters: int = 0
    """Of a prefix or a suffix."""


class Table:
    """Words, phrases, prefixes and suffixes, each with its meaning."""

    def __init__(self, lists: Mapping[str, str], lexicon: "Lexicon") -> None:
        self._stem, self._sound = lexicon.stem, lexicon.sound
        self._sounds: dict[str, Meaning] = {}
        self._exact: dict[tuple[str, ...], Meaning] = {}
        self._stemmed: dict[tuple[str, ...], Meaning] = {}
        self._prefixes: dict[str, Meaning] = {}
        self._suffixes: dict[str, Meaning] = {}
        for key, entries in lists.items():
            meaning = _meaning(key)
            for entry in entries.split():
                self._add(entry, meaning)

    def _add(self, entry: str, meaning: Meaning) -> None:
        parts = tuple(words(entry).split())
        if len(parts) == 1 and entry[0] not in "*=" and len(sound := self._sound(parts[0])) >= SHORTEST_MISSPELT:
            self._sounds.setdefault(sound + "*" * entry.endswith("*"), meaning)
        if entry.endswith("*"):
            self._prefixes[parts[0]] = meaning
        elif entry.startswith("*"):
            self._suffixes[parts[0]] = meaning
        else:
            self._exact[parts] = meaning
            if not entry.startswith("="):
                self._stemmed.setdefault(tuple(map(self._stem, parts)), meaning)
                # The stemmer takes «гастрит» for a verb and cuts it shorter than it cuts «гастритом».
                self._stemmed.setdefault(parts, meaning)

    def match(self, parts: tuple[str, ...], stems: tuple[str, ...]) -> Match | None:
        """The longest and closest entry that these words start with."""
        for length in range(len(parts), 0, -1):
            if (meaning := self._exact.get(parts[:length])) is not None:
                return Match(meaning, length, Fit.EXACT)
            if (meaning := self._stemmed.get(stems[:length])) is not None:
                return Match(meaning, length, Fit.STEM)
        return self._by_affix(parts[0], stems[0]) or self._by_sound(parts[0])

    def _by_affix(self, word: str, stem: str) -> Match | None:
        for size in range(len(word), 2, -1):
            for prefix in (word[:size], stem[:size]):
                if (meaning := self._prefixes.get(prefix)) is not None:
                    return Match(meaning, 1, Fit.PREFIX, len(prefix))
        for cut in range(2, len(word) - 1):
            for suffix in (word[cut:], stem[cut:]):
                if (meaning := self._suffixes.get(suffix)) is not None:
                    return Match(meaning, 1, Fit.SUFFIX, len(suffix))
        return None

    def _by_sound(self, word: str) -> Match | None:
        sound = self._sound(word)
        for key in (sound, *(f"{sound[:size]}*" for size in range(len(sound), SHORTEST_MISSPELT - 1, -1))):
            if (meaning := self._sounds.get(key)) is not None:
                return Match(meaning, 1, Fit.MISSPELT, len(key))
        return None


class Lexicon:
    """One language's tables. Each is stemmed when a deck first needs it."""

    def __init__(self, language: str) -> None:
        self._lists = tomllib.loads((FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
        self._spelling = self._lists.pop("spelling")
        self._alike = {ord(letter): group[0] for group in self._spelling["alike"] for letter in group}
        self._tables: dict[str, Table] = {}
        self.stem = lru_cache(CACHED_STEMS)(self._stem)

    def _stem(self, word: str) -> str:
        for pattern, replacement in self._spelling["before_stemming"]:
            word = re.sub(pattern, replacement, word)
        # A stemmer keeps the word in its own state, so threads cannot share one.
        stem: str = snowballstemmer.stemmer(self._spelling["stemmer"]).stemWord(word)
        # Cut to two letters, «доить» would be the preposition «до».
        return stem if len(stem) >= SHORTEST_STEM else word

    def sound(self, word: str) -> str:
        """Equal for a word and its likeliest misspellings: «ветеринар» and «ветеренар»."""
        return _DOUBLED.sub(r"\1", word.translate(self._alike))

    def tables(self, names: Sequence[str]) -> list[Table]:
        for name in names:
            if name not in self._tables:
                self._tables[name] = Table(self._lists[name], self)
        return [self._tables[name] for name in names]


@cache
def lexicon_of(language: str) -> Lexicon:
    return Lexicon(language if (FOLDER / f"{language}.toml").exists() else FALLBACK_LANGUAGE)


def _meaning(key: str) -> Meaning:
    if key.upper() in Modifier.__members__:
        return Modifier(key)
    return () if key == "none" else tuple(map(Tag, key.split("-")))
