"""The checks that every card passes, whatever kind of file it came from."""

import hashlib
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct, structs

from shelter.i18n.translator import LANGUAGES
from shelter.packs.biology import age_in, is_pregnant, sex_in
from shelter.packs.decks import TRAITS_WITH_DECKS, AnyCard, Deck, Decks, face, lacks_endings, likenesses
from shelter.packs.errors import NOWHERE, PackError, Place
from shelter.packs.limits import MAX_AGE, MAX_CARDS, MAX_ID, MAX_LINE, MAX_STORY, MAX_TEXT
from shelter.packs.text import clean, likeness
from shelter.rules.pack import SKILLS, Card, Catastrophe, OwnAction, Tag, Text, Threat

TAGS_READ: dict[Deck, frozenset[Tag]] = {
    Deck.PROFESSION: SKILLS,
    Deck.BIOLOGY: frozenset({Tag.PREGNANT}),
    Deck.HEALTH: frozenset({Tag.ILL, Tag.GRAVE, Tag.CONTAGIOUS, Tag.INFERTILE, Tag.PERFECT}),
    Deck.HOBBY: SKILLS,
    Deck.PHOBIA: frozenset(),
    Deck.BAGGAGE: SKILLS,
    Deck.FACT: SKILLS,
    Deck.CHARACTER: SKILLS,
    Deck.CATASTROPHE: SKILLS,
    Deck.FEATURE: SKILLS | {Tag.HAZARD},
    Deck.THREAT: SKILLS,
}
"""The tags that mean something to the epilogue in each deck."""

_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
# Excel saves a question mark for each letter that its code page lacks.
_LOST_LETTERS = re.compile(r"\ufffd|^(?=.*\?{4})[\W\d]+$")
_RUSSIAN_UTF8 = re.compile(rb"([\xd0\xd1][\x80-\xbf]){3}")
_CODE_PAGES = ("cp1251", "cp1252", "cp866", "koi8_r", "mac_cyrillic")
Kind = TypeVar("Kind", bound=AnyCard)


class Draft(Struct, frozen=True):
    """A card as it was written, not yet checked. Its id may be empty."""

    deck: Deck
    card: AnyCard
    place: Place
    tags_given: bool = True
    """False where the author said nothing of tags, as opposed to saying that there are none."""
    trait: str | None = None
    """The name of the pack's own trait that it belongs to. It is checked by the rules of `deck`."""


class Assembly:
    """Checks every card. One that merely repeats an earlier card is dropped; one that contradicts it is refused."""

    def __init__(self) -> None:
        self._decks: dict[tuple[Deck, str | None], dict[str, AnyCard]] = {}
        self._texts: dict[tuple[Deck, str | None, str], AnyCard] = {}

    def add(self, draft: Draft, *, ignore_tags: bool = False) -> AnyCard | None:
        """The card as it is kept, or None for a repeat. Tags that were only suggested contradict nothing."""
        card = checked(draft)
        keys = {(draft.deck, draft.trait, likeness(text)): text for text in face(card).values()}
        if repeated := next((key for key in keys if key in self._texts), None):
            twin = self._texts[repeated]
            if ignore_tags and isinstance(card, Card) and isinstance(twin, Card):
                card = structs.replace(card, tags=twin.tags)
            if draft.card.id not in ("", twin.id) or not _repeats(card, twin):
                raise PackError("same-text", draft.place, text=keys[repeated])
            return None
        deck = self._decks.setdefault((draft.deck, draft.trait), {})
        if card.id in deck and draft.place.deck is None:
            # In a spreadsheet, a new card often starts as a copy of the row above, id and all.
            card = structs.replace(card, id=derived_id(card))
        if card.id in deck:
            raise PackError("same-id", draft.place, id=card.id)
        deck[card.id] = card
        self._texts.update(dict.fromkeys(keys, card))
        return card

    def decks(self) -> Decks:
        def cards(deck: Deck, kind: type[Kind], trait: str | None = None) -> tuple[Kind, ...]:
            return tuple(card for card in self._decks.get((deck, trait), {}).values() if isinstance(card, kind))

        return Decks(
            traits={trait: found for trait in TRAITS_WITH_DECKS if (found := cards(Deck(trait), Card))},
            features=cards(Deck.FEATURE, Card),
            catastrophes=cards(Deck.CATASTROPHE, Catastrophe),
            threats=cards(Deck.THREAT, Threat),
            extra={name: cards(deck, Card, name) for deck, name in self._decks if name},
        )


def assemble(drafts: Iterable[Draft], source: Place = NOWHERE) -> Decks:
    """The decks of cards that must all be good."""
    assembly, count = Assembly(), 0
    for count, draft in enumerate(drafts, start=1):
        if count > MAX_CARDS:
            raise PackError("too-many-cards", draft.place, limit=MAX_CARDS)
        assembly.add(draft)
    if not count:
        raise PackError("no-cards", source)
    return assembly.decks()


def with_texts(card: AnyCard, change: Callable[[Text, int], Text]) -> AnyCard:
    """`change` gets each of the card's texts that is there, with the limit of its length."""

    def story(text: Text, limit: int = MAX_STORY) -> Text:
        return change(text, limit) if any(text.values()) else {}

    if isinstance(card, Card):
        card = structs.replace(card, text=change(card.text, MAX_TEXT))
        return structs.replace(card, inside=story(card.inside, MAX_LINE), outside=story(card.outside, MAX_LINE))
    card = structs.replace(card, title=change(card.title, MAX_TEXT), story=story(card.story))
    if isinstance(card, Catastrophe):
        return structs.replace(card, endings={verdict: story(ending) for verdict, ending in card.endings.items()})
    return structs.replace(card, won=story(card.won), lost=story(card.lost))


def wordings(card: AnyCard) -> list[str]:
    found: list[str] = []

    def noted(text: Text, _limit: int) -> Text:
        found.extend(filter(None, text.values()))
        return text

    with_texts(card, noted)
    return found


def _repeats(card: AnyCard, twin: AnyCard) -> bool:
    if isinstance(card, Card) and isinstance(twin, Card):
        same_words = set(likenesses(card)) <= set(likenesses(twin))
        return same_words and structs.replace(card, id=twin.id, text=twin.text) == twin
    return card == twin


def checked(draft: Draft) -> AnyCard:
    deck, place = draft.deck, draft.place
    card = with_texts(draft.card, lambda text, limit: checked_text(text, limit, place))
    if isinstance(card, Card):
        card = structs.replace(card, tags=_tags(card.tags, deck, place))
        card = _with_biology(card) if deck is Deck.BIOLOGY else card
        _check_conditions(card, deck, place)
    elif isinstance(card, Catastrophe):
        card = structs.replace(card, needs=_tags(card.needs, deck, place))
    else:
        card = structs.replace(card, beaten_by=_tags(card.beaten_by, deck, place))
    if not isinstance(card, Card) and (not card.story or lacks_endings(card)):
        raise PackError("no-text", place)
    if not card.id:
        return structs.replace(card, id=derived_id(card))
    if not is_id(card.id):
        raise PackError("bad-id", place, id=card.id, limit=MAX_ID)
    return card


def is_id(text: str) -> bool:
    return len(text) <= MAX_ID and bool(_ID.fullmatch(text))


def derived_id(card: AnyCard | OwnAction) -> str:
    return "own-" + hashlib.sha256(likenesses(card)[0].encode()).hexdigest()[:12]


def checked_text(text: Text, limit: int, place: Place) -> Text:
    # In one order, whatever that of the columns: the first wording makes the id.
    cleaned = {language: clean(text[language]) for language in dict.fromkeys([*LANGUAGES, *text]) if language in text}
    for wording in cleaned.values():
        if len(wording) > limit:
            raise PackError("too-long", place, text=wording, limit=limit)
        if _LOST_LETTERS.search(wording) or _is_garbled(wording):
            raise PackError("lost-letters", place, text=wording)
    if not any(cleaned.values()):
        raise PackError("no-text", place)
    return {language: wording for language, wording in cleaned.items() if wording}


def _is_garbled(wording: str) -> bool:
    """Whether this is Russian UTF-8 that was opened in a code page, as Excel does to a CSV."""
    return any(_RUSSIAN_UTF8.search(wording.encode(page, "replace")) for page in _CODE_PAGES)


def _tags(tags: tuple[Tag, ...], deck: Deck, place: Place) -> tuple[Tag, ...]:
    for tag in tags:
        if tag not in TAGS_READ[deck]:
            raise PackError("misplaced-tag", place, tag=tag.value, deck=deck)
    return tuple(dict.fromkeys(tags))


def _with_biology(card: Card) -> Card:
    """Fills in from a sex-and-age card's text what its author did not state."""
    text = " / ".join(face(card).values())
    if card.sex is None and is_pregnant(text):
        card = structs.replace(card, tags=(Tag.PREGNANT,), mature=True)
    age = next(filter(None, map(age_in, card.text.values())), None)
    return structs.replace(card, sex=card.sex or sex_in(text), age=age if card.age is None else card.age)


def _check_conditions(card: Card, deck: Deck, place: Place) -> None:
    if deck is not Deck.BIOLOGY and (card.sex or card.age is not None):
        raise PackError("misplaced-biology", place)
    if card.outside and deck not in (Deck.PROFESSION, Deck.BAGGAGE):
        raise PackError("misplaced-outside", place)
    for age in (card.age, card.min_age, card.max_age):
        if age is not None and not 1 <= age <= MAX_AGE:
            raise PackError("bad-age", place, text=str(age), limit=MAX_AGE)
    if card.min_age and card.max_age and card.min_age > card.max_age:
        raise PackError("crossed-ages", place, low=card.min_age, high=card.max_age)
