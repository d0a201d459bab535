"""Format 1: the TOML that the built-in pack and operators' packs are written in."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, ValidationError, convert, defstruct, structs

from shelter.i18n.translator import LANGUAGES
from shelter.packs.cards import Draft
from shelter.packs.deck_names import new_trait_named
from shelter.packs.decks import AnyCard, Deck
from shelter.packs.errors import PackError, Place
from shelter.rules.pack import Card, Catastrophe, Sex, Tag, Text, Threat, Verdict

FORMAT = 1

_Key = tuple[str, Any, object]
"""Its name, type and default."""

_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
# tomllib takes quadratic time and memory over a key with thousands of dots.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")


class _Strict(Struct, forbid_unknown_fields=True, frozen=True):
    pass


class _Card(_Strict, frozen=True):
    id: str = ""
    tags: tuple[Tag, ...] = ()
    mature: bool = False
    sex: Sex | None = None
    age: int | None = None
    min_age: int | None = None
    max_age: int | None = None
    only_sex: Sex | None = None
    never_with: tuple[Tag, ...] = ()

    def card(self) -> Card:
        fields = structs.asdict(self)
        fields |= {part: structs.asdict(fields[part]) for part in _LINES}
        return Card(text={language: fields.pop(language) for language in LANGUAGES}, **fields)


class _CatastropheWords(_Strict, frozen=True):
    title: str
    story: str
    thrives: str = ""
    barely: str = ""
    dies: str = ""


class _Catastrophe(_Strict, frozen=True):
    id: str = ""
    needs: tuple[Tag, ...] = ()
    mature: bool = False

    def card(self) -> Catastrophe:
        endings = {verdict: _text(self, verdict) for verdict in Verdict}
        return Catastrophe(self.id, _text(self, "title"), _text(self, "story"), self.needs, endings, self.mature)


class _ThreatWords(_Strict, frozen=True):
    title: str
    story: str
    won: str = ""
    lost: str = ""


class _Threat(_Strict, frozen=True):
    id: str = ""
    beaten_by: tuple[Tag, ...] = ()
    birth: bool = False
    mature: bool = False

    def card(self) -> Threat:
        title, story, won, lost = (_text(self, part) for part in ("title", "story", "won", "lost"))
        return Threat(self.id, title, story, self.beaten_by, won, lost, self.birth, self.mature)


def _in_each_language(base: type[Struct], kind: object, default: object, *more: _Key) -> type[Any]:
    """`base` with a key for each language that the game has."""
    keys: list[_Key] = [(language, kind, default) for language in LANGUAGES]
    return defstruct(base.__name__, [*keys, *more], bases=(base,))


_LINES = ("inside", "outside")
_Line = _in_each_language(_Strict, str, "")
_CARD = _in_each_language(_Card, str, "", *((part, _Line, _Line()) for part in _LINES))
_SCENARIOS = {
    Deck.CATASTROPHE: _in_each_language(_Catastrophe, _CatastropheWords | None, None),
    Deck.THREAT: _in_each_language(_Threat, _ThreatWords | None, None),
}


def _text(entry: _Catastrophe | _Threat, part: str) -> Text:
    return {language: getattr(words, part) for language in LANGUAGES if (words := getattr(entry, language))}


def looks_like_toml(text: str) -> bool:
    return bool(re.search(r"""^[ \t]*(["']?format["']?[ \t]*=[ \t]*["']?\d|\[\[\w+\]\])""", text, re.MULTILINE))


def read_toml(text: str, file: str | None) -> Iterator[Draft]:
    document = _parse(text, file)
    version = document.pop("format", None)
    if type(version) is not int:
        raise PackError("no-format", Place(file), format=FORMAT)
    if version != FORMAT:
        raise PackError("other-format", Place(file), found=version, format=FORMAT)
    for name, entries in document.items():
        trait = new_trait_named(name)
        if not trait and name not in tuple(Deck):
            raise PackError("unknown-toml-deck", Place(file), text=name)
        deck = Deck.FACT if trait else Deck(name)
        where = Place(file, key=name) if trait else Place(file, deck=deck)
        if not isinstance(entries, list):
            raise PackError("not-a-list", where, key=f'"{name}"' if trait else name)
        for number, entry in enumerate(entries, start=1):
            label = entry.get("id") if isinstance(entry, dict) else None
            place = structs.replace(where, card=label if label and isinstance(label, str) else str(number))
            card = _card(deck, entry, place)
            yield Draft(deck, card, place, not {"tags", "needs", "beaten_by"}.isdisjoint(entry), trait)


def _parse(text: str, file: str | None) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(text):
        raise PackError("bad-toml", Place(file, line=text.count("\n", 0, deep.start()) + 1))
    try:
        return tomllib.loads(_CODE_FENCE.sub("", text))
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise PackError("bad-toml", Place(file, line=int(line[1]) if line else None)) from error


def _card(deck: Deck, entry: object, place: Place) -> AnyCard:
    try:
        written: _Card | _Catastrophe | _Threat = convert(entry, _SCENARIOS.get(deck, _CARD))
    except ValidationError as error:
        raise _translated(str(error), place) from error
    return written.card()


def _translated(complaint: str, place: Place) -> PackError:
    """msgspec gives its reason only as an English sentence."""
    path = re.search(r" - at `\$\.([\w.]+)[^`]*`$", complaint)
    key = path[1] if path else ""
    if field := re.match(r"Object (contains unknown|missing required) field `([^`]*)`", complaint):
        cause = "unknown-key" if field[1] == "contains unknown" else "missing-key"
        return PackError(cause, place, key=f"{key}.{field[2]}" if key else field[2])
    if value := re.match(r"Invalid enum value .(.*). - at", complaint):
        return PackError("bad-toml-sex" if key.endswith("sex") else "unknown-toml-tag", place, text=value[1])
    return PackError("bad-value", place, key=key) if key else PackError("not-a-card", place)
