"""Gives tags to a card whose author said nothing of them."""

from functools import cache

from msgspec import structs

from shelter.packs.cards import Draft
from shelter.packs.decks import AnyCard, Deck, Decks, lacks_endings, twins_of
from shelter.packs.shipped import builtin_pack
from shelter.packs.tagger import suggest_tags
from shelter.packs.text import likeness
from shelter.rules.pack import Card, Catastrophe, Tag


def tagged(draft: Draft, *, suggest: bool) -> tuple[Draft, tuple[Tag, ...], bool]:
    """The card, the tags that it will play with, and whether those are our suggestion."""
    card = draft.card
    if not isinstance(card, Card):
        field, tags = ("needs", card.needs) if isinstance(card, Catastrophe) else ("beaten_by", card.beaten_by)
        # One that is written in full and names no skills has always been played so.
        if draft.tags_given or not (suggest or lacks_endings(card)):
            return draft, tags, False
        told = {language: f"{title}. {card.story.get(language, '')}" for language, title in card.title.items()}
        tags = suggest_tags(draft.deck, told)
        return structs.replace(draft, card=structs.replace(card, **{field: tags})), tags, True
    if card.tags or draft.trait or not suggest:
        return draft, card.tags, False
    twin = builtin_twin(draft.deck, *card.text.values())
    if isinstance(twin, Card) and not (card.mature or card.has_conditions):
        if card.id == twin.id:
            return draft, (), False
        if not draft.tags_given:
            # Left bare, it takes the built-in card's translation and conditions as well when the packs are combined.
            return draft, twin.tags, bool(twin.tags)
        if not card.id:
            # With the same id, it replaces the built-in card instead of taking its tags.
            return structs.replace(draft, card=structs.replace(card, id=twin.id)), (), False
    tags = () if draft.tags_given or draft.deck is Deck.BIOLOGY else suggest_tags(draft.deck, card.text)
    return structs.replace(draft, card=structs.replace(card, tags=tags)), tags, bool(tags)


def builtin_twin(deck: Deck, *texts: str) -> AnyCard | None:
    return next(filter(None, map(_twins(deck).get, map(likeness, texts))), None)


@cache
def _twins(deck: Deck) -> dict[str, AnyCard]:
    return twins_of(tuple(Decks.of(builtin_pack()).by_deck()[deck]))
