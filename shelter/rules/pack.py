"""The cards that a game is dealt from."""

from collections.abc import Collection
from enum import StrEnum

from msgspec import Struct

from shelter.rules.traits import SECOND_BAGGAGE, in_order
from shelter.rules.traits import TRAITS as TRAITS
from shelter.rules.traits import Trait as Trait

Text = dict[str, str]
"""One wording by language code. It has at least one language."""


class Sex(StrEnum):
    FEMALE = "female"
    MALE = "male"


class Verdict(StrEnum):
    THRIVES = "thrives"
    BARELY = "barely"
    DIES = "dies"


class Tag(StrEnum):
    """What the epilogue reads from a card."""

    MEDICINE = "medicine"
    FOOD = "food"
    REPAIR = "repair"
    BUILDING = "building"
    SCIENCE = "science"
    NATURE = "nature"
    TECH = "tech"
    DEFENCE = "defence"
    SURVIVAL = "survival"
    MORALE = "morale"
    TEACHING = "teaching"
    LEADERSHIP = "leadership"

    ILL = "ill"
    GRAVE = "grave"
    CONTAGIOUS = "contagious"
    INFERTILE = "infertile"
    PERFECT = "perfect"
    PREGNANT = "pregnant"
    HAZARD = "hazard"


CONDITIONS = frozenset({Tag.ILL, Tag.GRAVE, Tag.CONTAGIOUS, Tag.INFERTILE, Tag.PERFECT, Tag.PREGNANT, Tag.HAZARD})
SKILLS = frozenset(Tag) - CONDITIONS


class Card(Struct, frozen=True, omit_defaults=True):
    """A trait or a bunker feature. Its id reveals it, so the id is as secret as the text."""

    id: str
    text: Text
    tags: tuple[Tag, ...] = ()
    mature: bool = False
    """Left out at family tables."""

    # What a sex-and-age card says.
    sex: Sex | None = None
    age: int | None = None

    # Conditions that the dealer obeys.
    min_age: int | None = None
    max_age: int | None = None
    only_sex: Sex | None = None
    never_with: tuple[Tag, ...] = ()

    # An own pack's lines for the epilogue, where `{name}` is the owner. The built-in cards' lines are kept apart.
    inside: Text = {}
    """What the card came to in the bunker."""
    outside: Text = {}
    """The fate of an owner who is left out. Professions and baggage only."""

    @property
    def has_conditions(self) -> bool:
        return bool(self.min_age or self.max_age or self.only_sex or self.never_with)


class Catastrophe(Struct, frozen=True, omit_defaults=True):
    id: str
    title: Text
    story: Text
    needs: tuple[Tag, ...]
    endings: dict[Verdict, Text]
    mature: bool = False


class Threat(Struct, frozen=True, omit_defaults=True):
    id: str
    title: Text
    story: Text
    beaten_by: tuple[Tag, ...]
    won: Text
    lost: Text
    birth: bool = False
    """Drawn only where the survivors can have a child."""
    mature: bool = False


class OwnAction(Struct, frozen=True, omit_defaults=True):
    """An action card in a pack's own words. It is as secret as its effect."""

    id: str
    title: Text
    effect: str
    """A key of `shelter.rules.action_cards.EFFECTS`."""
    text: Text = {}
    mature: bool = False


class Pack(Struct, frozen=True):
    """Every deck that a game needs."""

    traits: dict[Trait, tuple[Card, ...]]
    """The seven, and any extra trait that has a deck of its own."""
    features: tuple[Card, ...]
    catastrophes: tuple[Catastrophe, ...]
    threats: tuple[Threat, ...]
    perfect_health: Card
    """What the miracle cure gives."""
    actions: tuple[OwnAction, ...] = ()
    actions_off: frozenset[str] = frozenset()
    """Built-in action cards that are not dealt under their own names."""
    favoured: frozenset[tuple[str, str]] = frozenset()
    """By deck and id, the cards that a host added to the built-in ones, among which they would seldom come up."""

    @property
    def extra_traits(self) -> list[Trait]:
        """Those that a game with this pack can have."""
        return in_order({SECOND_BAGGAGE, *self.traits}.difference(TRAITS))

    def traits_dealt(self, extra: Collection[str]) -> list[Trait]:
        """A table's settings outlive its choice of packs, so they may name a trait that is no longer on offer."""
        return [*TRAITS, *(trait for trait in self.extra_traits if trait in extra)]
