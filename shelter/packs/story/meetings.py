"""Meetings: lines about two things of one game that collide, such as a phobia and a neighbour's baggage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from msgspec import Struct

from shelter.i18n.translator import LANGUAGES
from shelter.packs.decks import Deck
from shelter.packs.story.lines import is_builtin, read_story_file
from shelter.rules.model import Hand
from shelter.rules.pack import TRAITS, Card, Catastrophe, Text, Trait
from shelter.rules.phases import Seat
from shelter.rules.traits import kind_of


class Meeting(Struct, frozen=True):
    id: str
    a: frozenset[str]
    """Any of these trait cards, each as `deck:id`."""
    b: frozenset[str]
    """Any of these: another player's card, the catastrophe or a feature."""
    text: Text
    """`{a}` and `{b}` stand for the owners' names."""
    fear: bool
    """`a` is a phobia, and `b` its very object."""


class Party(Struct, frozen=True):
    """One side of a meeting. The catastrophe and the features have no seat."""

    seat: Seat | None
    deck: Trait | Deck
    card: Card | Catastrophe

    @property
    def key(self) -> str:
        return f"{kind_of(self.deck)}:{self.card.id}"


class Match(Struct, frozen=True):
    meeting: Meeting
    a: Party
    b: Party


def meetings_among(
    hands: Mapping[Seat, Hand], catastrophe: Catastrophe, features: Iterable[Card], *, fears_only: bool = False
) -> list[Match]:
    """Every meeting that holds, in the order of the seats. A hand may be partial: only its open cards, say."""
    parties = [
        *(Party(seat, trait, card) for seat, hand in hands.items() for trait, card in hand.items()),
        *(Party(None, Deck.FEATURE, feature) for feature in features),
        Party(None, Deck.CATASTROPHE, catastrophe),
    ]
    keys, index = [party.key for party in parties], _by_first_card(fears_only)
    matches = [
        Match(meeting, a, b)
        for a_key, a in zip(keys, parties, strict=True)
        for meeting in index.get(a_key, ())
        if not meeting.b.isdisjoint(keys)
        for b_key, b in zip(keys, parties, strict=True)
        if b_key in meeting.b and b.seat != a.seat
    ]
    return [match for match in matches if all(is_builtin(kind_of(x.deck), x.card) for x in (match.a, match.b))]


@cache
def meetings() -> dict[str, Meeting]:
    themes: dict[str, list[str]] = read_story_file("themes")

    def cards(patterns: str | list[str]) -> Iterator[str]:
        for pattern in [patterns] if isinstance(patterns, str) else patterns:
            deck, is_theme, theme = pattern.partition("#")
            decks = (deck,) if deck else TRAITS
            yield from (key for key in themes[theme] if key.split(":")[0] in decks) if is_theme else [pattern]

    return {
        entry["id"]: Meeting(
            entry["id"],
            frozenset(cards(entry["a"])),
            frozenset(cards(entry["b"])),
            {language: entry[language] for language in LANGUAGES if language in entry},
            entry.get("fear", False),
        )
        for entry in read_story_file("meetings")["meeting"]
    }


@cache
def _by_first_card(fears_only: bool) -> dict[str, list[Meeting]]:
    index = defaultdict(list)
    for meeting in meetings().values():
        for key in meeting.a if meeting.fear or not fears_only else ():
            index[key].append(meeting)
    return dict(index)
