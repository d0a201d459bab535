"""The house rules. Each is one record: the field of `Options` that holds it, and the values that it may take.

The lobby, the rules page, the briefing, the flags of `shelter simulate` and the property tests all walk `HOUSE_RULES`.
A rule's words are `house-NAME` and `house-NAME-text` in house-rules.ftl.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import cast

from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.options import DISCUSSION_CHOICES, FEWEST_SEATS, MAX_PLAYERS, SPEECH_CHOICES, Mode, Options, Order
from shelter.rules.traits import MAX_EXTRA_TRAITS

CLOCK_SECONDS = range(10, 601)
SEATS = range(FEWEST_SEATS, MAX_PLAYERS)
LONGEST_ID = 200

Value = bool | int | str | tuple[str, ...] | None

_DEFAULTS = Options()
_SURROGATE = re.compile("[\ud800-\udfff]")
"""JSON from a browser can hold one alone, and a save cannot."""


class Kind(Enum):
    SWITCH = auto()
    SECONDS = auto()
    NUMBER = auto()
    ONE_OF = auto()
    SOME_OF = auto()


@dataclass(frozen=True, slots=True)
class HouseRule:
    name: str
    kind: Kind
    summary: str
    """For the command line's help."""
    values: Sequence[int] | Sequence[str] = ()
    """Besides the default. Empty for a switch, and for ids that only the table's pack knows, which the deal checks."""
    usual: Collection[Value] = ()
    """Values besides the default that the ordinary settings offer, and that so make no house rule."""
    most: int | None = None
    """How many of a pack's ids may be chosen at once."""
    applies: Callable[[Options], bool] = lambda _: True
    """Whether it does anything beside the other options."""

    @property
    def default(self) -> Value:
        return self.value(_DEFAULTS)

    def value(self, options: Options) -> Value:
        return cast(Value, getattr(options, self.name))

    def is_on(self, options: Options) -> bool:
        return self.value(options) not in (self.default, *self.usual) and self.applies(options)

    def accepts(self, value: Value) -> bool:
        if self.kind is Kind.SWITCH or value == self.default:
            return True
        if isinstance(value, tuple):
            return len(value) == len(set(value)) <= (self.most or len(self.values)) and all(map(self._knows, value))
        return self._knows(value)

    def _knows(self, value: Value) -> bool:
        if self.values:
            return value in self.values
        return isinstance(value, str) and 0 < len(value) <= LONGEST_ID and not _SURROGATE.search(value)


def _clock(
    name: str, phase: str, *, usual: Collection[int] = (), when: Callable[[Options], bool] = lambda _: True
) -> HouseRule:
    def applies(options: Options) -> bool:
        return not options.no_clocks and when(options)

    return HouseRule(name, Kind.SECONDS, f"seconds for {phase}", CLOCK_SECONDS, usual, applies=applies)


def _not_quick(options: Options) -> bool:
    return options.mode is not Mode.QUICK


def _has_cards(options: Options) -> bool:
    return options.mode is not Mode.HARDCORE


_RULES = (
    HouseRule("no_clocks", Kind.SWITCH, "nothing times out; no Blackout or Extra time"),
    _clock("intro", "the intro"),
    _clock("speech", "a speech", usual=SPEECH_CHOICES, when=_not_quick),
    _clock("discussion", "a discussion", usual=DISCUSSION_CHOICES, when=_not_quick),
    _clock("vote", "a vote"),
    _clock("defence", "a justification", when=lambda options: options.justification),
    _clock("final_vote", "a final vote", when=lambda options: options.justification),
    _clock("last_word", "a last word"),
    HouseRule("catastrophe", Kind.ONE_OF, "the id of the catastrophe, in place of a random one"),
    HouseRule("seats", Kind.NUMBER, "seats in the bunker, in place of half the table", SEATS),
    HouseRule("order", Kind.ONE_OF, "the order of speeches", tuple(Order)),
    HouseRule("cards_off", Kind.SOME_OF, "action cards to leave out", tuple(ACTION_CARDS), applies=_has_cards),
    HouseRule("two_cards", Kind.SWITCH, "two action cards each", applies=_has_cards),
    HouseRule("extra_traits", Kind.SOME_OF, "traits to deal besides the seven", most=MAX_EXTRA_TRAITS),
    HouseRule("any_first_trait", Kind.SWITCH, "each speaker opens any trait in round 1"),
    HouseRule("last_out_votes", Kind.SWITCH, "the last one out keeps a vote"),
    HouseRule("harsh", Kind.SWITCH, "a harsh world: the colony needs more points"),
    HouseRule("audience_vote", Kind.SWITCH, "the audience's poll counts as one vote"),
)
HOUSE_RULES = {rule.name: rule for rule in _RULES}


def rules_in_force(options: Options) -> list[HouseRule]:
    return [rule for rule in _RULES if rule.is_on(options)]
