"""What each built-in card comes to in the epilogue, and the stock lines that belong to no card.

The lines are not on the cards, which are copied into every snapshot. Each deck's file is read when first needed.
builtin/story/DECK.toml gives, by card id, `inside`; `outside` for professions and baggage; `unskilled` for a feature;
or `same_as`. `{name}` is the owner.

A line is a payoff in the present tense, at most 160 characters, clear without its card, and written afresh in each
language. A name stays in the nominative, and nothing shows the player's sex. It must hold in any game: it assumes no
other card, no head-count and no verdict, and credits a card only with the skills in its tags. Nobody inside dies or is
cured before the verdict. The joke is on the situation, never on a group or an illness.
"""

import tomllib
from enum import StrEnum
from functools import cache
from typing import Any

from msgspec import Struct, convert

from shelter.packs.decks import CLAUSE, SCENARIOS, AnyCard, Deck, Decks, face
from shelter.packs.shipped import FOLDER, builtin_pack
from shelter.packs.text import likeness
from shelter.rules.pack import Card, Text
from shelter.rules.traits import OWN

DECKS_WITH_LINES = tuple(deck for deck in Deck if deck not in SCENARIOS)


class Part(StrEnum):
    """Which of a card's lines."""

    INSIDE = "inside"
    OUTSIDE = "outside"
    UNSKILLED = "unskilled"
    """A feature's, when the colony has none of the skills that it needs."""


class _Entry(Struct, forbid_unknown_fields=True):
    inside: Text = {}
    outside: Text = {}
    unskilled: Text = {}
    same_as: str = ""


def is_builtin(deck: str, card: AnyCard) -> bool:
    """Whether the built-in lines are about this card. An own card may share an id with one, and nothing else."""
    original = _builtin_cards(str(deck)).get(card.id)
    if original is None:
        return False
    if isinstance(card, Card) and isinstance(original, Card) and (card.tags, card.sex) != (original.tags, original.sex):
        return False
    # A bare "Dentist" in an own pack is dealt as the built-in dentist, under its shorter name.
    names = [name for text in face(original).values() for name in (text, CLAUSE.split(text)[0])]
    return all(text in names or likeness(text) in map(likeness, names) for text in face(card).values())


def builtin_line(deck: str, card_id: str, part: Part) -> Text:
    """Empty if there is no such line."""
    entry = _entries(str(deck)).get(line_owner(deck, card_id))
    return getattr(entry, part) if entry else {}


def line_owner(deck: str, card_id: str) -> str:
    """The id of the card whose line this one is given: its own, unless several share one."""
    entry = _entries(str(deck)).get(card_id)
    return (entry and entry.same_as) or card_id


@cache
def stock_lines() -> dict[str, dict[str, Text]]:
    """By kind, and then by id."""
    names = sorted(path.stem for path in (FOLDER / "story" / "stock").glob("*.toml"))
    return {kind: lines for name in names for kind, lines in read_story_file(f"stock/{name}").items()}


def read_story_file(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / "story" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _entries(deck: str) -> dict[str, _Entry]:
    """Give it a plain string: the cache would keep an enum's member apart, and read the file again."""
    return convert(read_story_file(deck), dict[str, _Entry]) if deck in DECKS_WITH_LINES else {}


@cache
def _builtin_cards(deck: str) -> dict[str, AnyCard]:
    """None for a pack's own trait."""
    return {card.id: card for card in Decks.of(builtin_pack()).by_deck()[Deck(deck)]} if deck != OWN else {}
