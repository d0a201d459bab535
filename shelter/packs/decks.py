"""A pack of one's own, and how it joins the built-in one."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TypeVar, cast

from msgspec import Struct, structs

from shelter.packs.errors import PackError
from shelter.packs.text import likeness
from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.action_deck import action_deck
from shelter.rules.pack import TRAITS, Card, Catastrophe, OwnAction, Pack, Tag, Text, Threat, Trait
from shelter.rules.traits import CHARACTER, MAX_EXTRA_TRAITS, SECOND_BAGGAGE, own_trait

FEATURES_NEEDED = 5
"""Three at the deal, and one each for the Warehouse event and the Stash card."""
CLAUSE = re.compile(r"[,:] | \(")
"""Where a card's title ends and its joke begins."""

ACTION = "action"
"""The name of the deck of action cards. It is no `Deck`, since no list or column is read as one."""

AnyCard = Card | Catastrophe | Threat
C = TypeVar("C", bound=AnyCard)


class Deck(StrEnum):
    PROFESSION = "profession"
    BIOLOGY = "biology"
    HEALTH = "health"
    HOBBY = "hobby"
    PHOBIA = "phobia"
    BAGGAGE = "baggage"
    FACT = "fact"
    CHARACTER = "character"
    CATASTROPHE = "catastrophe"
    FEATURE = "feature"
    THREAT = "threat"


SCENARIOS = (Deck.CATASTROPHE, Deck.THREAT)
TRAITS_WITH_DECKS = (*TRAITS, CHARACTER)


class Decks(Struct, frozen=True, omit_defaults=True):
    """Any of the decks. Its JSON is kept in the database, so a new field needs a default."""

    traits: dict[Trait, tuple[Card, ...]] = {}
    features: tuple[Card, ...] = ()
    catastrophes: tuple[Catastrophe, ...] = ()
    threats: tuple[Threat, ...] = ()
    extra: dict[str, tuple[Card, ...]] = {}
    """The pack's own traits, by their names."""
    actions: tuple[OwnAction, ...] = ()
    off: tuple[str, ...] = ()
    """Built-in cards that a table with this pack goes without, each as `deck:id`."""

    @classmethod
    def of(cls, pack: Pack) -> "Decks":
        traits = {trait: cards for trait, cards in pack.traits.items() if not trait.own_name}
        extra = {trait.own_name: cards for trait, cards in pack.traits.items() if trait.own_name}
        return cls(traits, pack.features, pack.catastrophes, pack.threats, extra)

    def by_deck(self) -> dict[Deck, Sequence[AnyCard]]:
        """Every `Deck`, the empty ones too."""
        traits = {Deck(trait): self.traits.get(trait, ()) for trait in TRAITS_WITH_DECKS}
        return {**traits, Deck.CATASTROPHE: self.catastrophes, Deck.FEATURE: self.features, Deck.THREAT: self.threats}

    def counts(self) -> dict[str, int]:
        """Cards in each deck, with 0 for a deck that the pack lacks."""
        return {deck.value: len(cards) for deck, cards in self.by_deck().items()}


def face(card: AnyCard | OwnAction) -> Text:
    """The words by which players know a card."""
    return card.text if isinstance(card, Card) else card.title


def tags_of(card: AnyCard) -> tuple[Tag, ...]:
    """What a card offers, or what a catastrophe or a threat calls for."""
    return card.needs if isinstance(card, Catastrophe) else card.beaten_by if isinstance(card, Threat) else card.tags


def lacks_endings(card: Catastrophe | Threat) -> bool:
    endings = card.endings.values() if isinstance(card, Catastrophe) else (card.won, card.lost)
    return not all(any(ending.values()) for ending in endings)


def likenesses(card: AnyCard | OwnAction) -> list[str]:
    return [likeness(text) for text in face(card).values()]


def combine(base: Pack, own: Decks, *, replace: bool) -> Pack:
    """`base` with `own` added to it, or put in place of just the decks that `own` has."""
    off, favoured = set(own.off), set[tuple[str, str]]()

    def join(deck: str, ours: tuple[C, ...], theirs: tuple[C, ...]) -> tuple[C, ...]:
        left_on = tuple(card for card in ours if f"{deck}:{card.id}" not in off)
        if not theirs:
            return left_on
        twins = twins_of(ours)
        known = [_recognised(card, twins) for card in theirs]
        if replace:
            return _distinct(known)
        by_id = {card.id: card for card in ours}
        favoured.update((deck, card.id) for card in known if card != by_id.get(card.id))
        return _distinct([*known, *left_on])

    added = own.traits | {own_trait(name): cards for name, cards in own.extra.items()}
    traits = {trait: join(trait, base.traits.get(trait, ()), added.get(trait, ())) for trait in base.traits | added}
    cures = [card for card in own.traits.get(Trait.HEALTH, ()) if Tag.PERFECT in card.tags]
    return Pack(
        traits=traits,
        features=join(Deck.FEATURE, base.features, own.features),
        catastrophes=join(Deck.CATASTROPHE, base.catastrophes, own.catastrophes),
        threats=join(Deck.THREAT, base.threats, own.threats),
        perfect_health=cures[0] if cures else base.perfect_health,
        actions=own.actions,
        actions_off=frozenset(each for each in ACTION_CARDS if (replace and own.actions) or f"{ACTION}:{each}" in off),
        favoured=frozenset(favoured),
    )


def twins_of(base: tuple[C, ...]) -> dict[str, C]:
    """The cards by each wording that they are recognised by."""
    return {**_by_title(base), **{text: card for card in base for text in likenesses(card)}}


def _by_title(cards: Iterable[C]) -> dict[str, C]:
    """Each card cut down to the words before its clause, unless several start with the same ones."""
    titled = []
    for card in cards:
        if isinstance(card, Card):
            # A language with no clause says something longer than the title, so it is no translation of it.
            titles = {language: CLAUSE.split(text)[0] for language, text in card.text.items() if CLAUSE.search(text)}
            titled.append(cast(C, structs.replace(card, text=titles)))
    uses = Counter(text for card in titled for text in set(likenesses(card)))
    return {text: card for card in titled for text in likenesses(card) if uses[text] == 1}


def _recognised(card: C, twins: Mapping[str, C]) -> C:
    """A bare "Dentist" is the built-in "Dentist, promises it won't hurt", so that the epilogue still sees a doctor."""
    twin = next((twins[text] for text in likenesses(card) if text in twins), None)
    if not isinstance(card, Card) or not isinstance(twin, Card):
        return card
    if card.id == twin.id or card.tags or card.mature or card.has_conditions:
        return card
    return cast(C, structs.replace(twin, text=twin.text | card.text, inside=card.inside, outside=card.outside))


def _distinct(cards: Iterable[C]) -> tuple[C, ...]:
    kept: dict[str, C] = {}
    texts: set[str] = set()
    for card in cards:
        if card.id not in kept and texts.isdisjoint(likenesses(card)):
            kept[card.id] = card
            texts.update(likenesses(card))
    return tuple(kept.values())


def check_playable(pack: Pack, players: int, family: bool, extra_traits: Collection[str] = ()) -> None:
    """Raises `PackError` if a deck is too small for this table."""
    traits = pack.traits_dealt(extra_traits)
    if len(traits) > len(TRAITS) + MAX_EXTRA_TRAITS:
        raise PackError("too-many-traits-dealt", limit=MAX_EXTRA_TRAITS)
    needed = {Deck.PROFESSION: players + 1, Deck.FEATURE: FEATURES_NEEDED, Deck.CATASTROPHE: 1, Deck.THREAT: 1}
    needed[Deck.BAGGAGE] = players * (2 if SECOND_BAGGAGE in traits else 1)
    for deck, cards in Decks.of(pack).by_deck().items():
        if deck is Deck.CHARACTER and CHARACTER not in traits:
            continue
        usable = [card for card in cards if not (family and card.mature)]
        need = needed.get(deck, players)
        if len(usable) < need:
            cause = "too-few-for-family" if len(cards) >= need else "too-few"
            raise PackError(cause, deck=deck, has=len(usable), needs=need, players=players)
        if deck is Deck.PROFESSION and all(isinstance(card, Card) and card.has_conditions for card in usable):
            raise PackError("no-free-profession")
        if all(isinstance(card, Threat) and card.birth for card in usable):
            raise PackError("only-births")
    for trait in traits:
        if trait.own_name and (has := sum(not (family and card.mature) for card in pack.traits[trait])) < players:
            cause = "too-few-for-family" if len(pack.traits[trait]) >= players else "too-few-in-own-trait"
            raise PackError(cause, deck=trait.own_name, has=has, needs=players, players=players)
    # Too few action cards repeat.
    if not action_deck(pack, family):
        raise PackError("too-few-actions", has=0, players=players)
