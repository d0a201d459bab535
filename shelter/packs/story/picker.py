"""Picks among the lines that would do, so that a table hears each again as late as possible."""

from collections.abc import Sequence
from random import Random

from shelter.packs.story.lines import Part, builtin_line, is_builtin, line_owner, stock_lines
from shelter.rules.pack import Card
from shelter.rules.phases import Seat
from shelter.rules.story import Cited, Section, StoryLine
from shelter.rules.traits import kind_of

STALE_FOR = 250
"""Lines told since. That is five or six games of eight."""


class LinePicker:
    def __init__(self, heard: Sequence[str], dice: Random) -> None:
        """`heard` holds the keys of earlier stories' lines, the latest first."""
        self.dice = dice
        self._ages = {key: age for age, key in reversed(list(enumerate(heard)))}
        self._never = max(len(heard), STALE_FOR)
        self._told = 0

    def age(self, key: str) -> int:
        """Below 0 for a line of this very story."""
        return self._ages.get(key, self._never)

    def is_fresh(self, key: str) -> bool:
        return self.age(key) >= STALE_FOR

    def has_fresh(self, kind: str) -> bool:
        return any(map(self.is_fresh, _stock_keys(kind)))

    def take(self, line: StoryLine) -> StoryLine:
        self._told += 1
        self._ages[line.key] = -self._told
        return line

    def stock(self, section: Section, kind: str, seats: Sequence[Seat] = (), cards: Sequence[Cited] = ()) -> StoryLine:
        key = max(_stock_keys(kind), key=lambda key: (self.age(key), self.dice.random()))
        return self.take(StoryLine(section, key, tuple(seats), tuple(cards)))

    def of_card(self, section: Section, seat: Seat | None, deck: str, card: Card, part: Part) -> StoryLine:
        seats, cards = () if seat is None else (seat,), (Cited(str(deck), card.id, seat),)
        key = card_key(deck, card, part)
        # Two players can hold one line: a cure copies a card, and some cards of sex and age share theirs.
        if key is None or self.age(key) < 0:
            return self.stock(section, frame_kind(kind_of(deck), part), seats, cards)
        return self.take(StoryLine(section, key, seats, cards))


def card_key(deck: str, card: Card, part: Part) -> str | None:
    """None for a card with no such line. `deck` may be any trait."""
    deck = kind_of(deck)
    if own_line(card, part):
        return f"own/{deck}/{card.id}/{part}"
    if is_builtin(deck, card) and builtin_line(deck, card.id, part):
        return f"card/{deck}/{line_owner(deck, card.id)}/{part}"
    return None


def own_line(card: Card, part: Part) -> dict[str, str]:
    return {Part.INSIDE: card.inside, Part.OUTSIDE: card.outside}.get(part, {})


def frame_kind(deck: str, part: Part) -> str:
    return f"frame-{deck}" if part is Part.INSIDE else f"frame-{deck}-{part}"


def _stock_keys(kind: str) -> list[str]:
    return [f"stock/{kind}/{name}" for name in stock_lines().get(kind, ())]
