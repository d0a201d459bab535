"""The places of a hand: the seven of every game, and the extra ones that a host may add."""

from collections.abc import Collection
from enum import StrEnum
from functools import cache

MAX_EXTRA_TRAITS = 5
"""In one game. More would not fit among a phone's buttons; compare.css lists that many too."""

OWN = "own"
_OWN_PREFIX = f"{OWN}:"
_BUILT_IN_EXTRAS = ("character", "second-baggage")


class Trait(StrEnum):
    """Its members are the seven. An extra trait is a value of it too, but no member, so iterating never gives one."""

    PROFESSION = "profession"
    BIOLOGY = "biology"
    HEALTH = "health"
    HOBBY = "hobby"
    PHOBIA = "phobia"
    BAGGAGE = "baggage"
    FACT = "fact"

    @classmethod
    def _missing_(cls, value: object) -> "Trait | None":
        if value in _BUILT_IN_EXTRAS:
            return _built_in_extra(value)
        is_own = isinstance(value, str) and value.startswith(_OWN_PREFIX) and value != _OWN_PREFIX
        return _extra(str(value)) if is_own else None

    @property
    def own_name(self) -> str | None:
        """Of a pack's own trait, as its author wrote it. The value carries it, so a log entry needs no pack."""
        return self[len(_OWN_PREFIX) :] if self.startswith(_OWN_PREFIX) else None

    @property
    def kind(self) -> str:
        """What its icon, the bots' lines and the story's go by. Never a user's text."""
        return kind_of(self)

    @property
    def deck(self) -> "Trait":
        """The trait whose cards it is dealt from."""
        return Trait.BAGGAGE if self is SECOND_BAGGAGE else self


def _extra(value: str) -> Trait:
    trait = str.__new__(Trait, value)
    trait._name_ = trait._value_ = str(value)
    return trait


# These two are singletons, like members. Own traits are not remembered, since users name any number: use `==`.
_built_in_extra = cache(_extra)

TRAITS = tuple(Trait)
"""The seven, in the order of a hand. Iterating the enum itself is several times slower."""
CHARACTER, SECOND_BAGGAGE = map(Trait, _BUILT_IN_EXTRAS)
BUILT_IN_TRAITS = (*TRAITS, CHARACTER, SECOND_BAGGAGE)


def kind_of(deck: str) -> str:
    """`Trait.kind`, for a name that may as well be that of another deck, such as the features."""
    if deck.startswith(_OWN_PREFIX):
        return OWN
    return str(Trait.BAGGAGE if deck == SECOND_BAGGAGE else deck)


def own_trait(name: str) -> Trait:
    return Trait(_OWN_PREFIX + name)


def in_order(traits: Collection[Trait]) -> list[Trait]:
    """As a hand is shown: the built-in traits, and then a pack's own by name."""
    ordered = [trait for trait in BUILT_IN_TRAITS if trait in traits]
    return ordered if len(ordered) == len(traits) else ordered + sorted(trait for trait in traits if trait.own_name)
