"""A card of any deck as named cells: a row of our workbook, and equally the fields of the editor's form."""

from collections.abc import Iterator, Mapping
from functools import cache

from msgspec import structs

from shelter.i18n.translator import LANGUAGES, translator
from shelter.packs.cards import checked_text, derived_id, is_id
from shelter.packs.decks import ACTION, TRAITS_WITH_DECKS, AnyCard, Deck, Decks, face, tags_of
from shelter.packs.errors import PackError, Place
from shelter.packs.limits import MAX_LINE, MAX_TEXT
from shelter.packs.scenarios import with_endings
from shelter.packs.shipped import builtin_pack
from shelter.packs.vocabulary import Column, Part, answer_named
from shelter.rules.action_cards import ACTION_CARDS, CARRIED_OUT_BY_THE_TABLE, EFFECTS
from shelter.rules.pack import Card, Catastrophe, OwnAction, Text, Threat

CardRow = dict[str, str]
"""By `Column`, by `Part` and language as in `story_en`, or `effect`. Empty cells are left out."""
Editable = AnyCard | OwnAction
CardsByKey = dict[tuple[str, str], Editable]
"""By deck and id."""

EFFECT = "effect"
NEW_TRAIT = "{} (new trait)"
"""How an extra deck is named in a file, so that it reads back without a question."""


def cards_by_key(decks: Decks) -> CardsByKey:
    extra = {NEW_TRAIT.format(name): cards for name, cards in decks.extra.items()}
    named = (*decks.by_deck().items(), (ACTION, decks.actions), *extra.items())
    return {(str(deck), card.id): card for deck, cards in named for card in cards}


def decks_of(cards: CardsByKey, off: tuple[str, ...]) -> Decks:
    named: dict[str, list[Editable]] = {}
    for (deck, _), card in cards.items():
        named.setdefault(deck, []).append(card)

    def plain(deck: str) -> tuple[Card, ...]:
        return tuple(card for card in named.get(deck, ()) if isinstance(card, Card))

    suffix = NEW_TRAIT.format("")
    return Decks(
        traits={trait: plain(trait) for trait in TRAITS_WITH_DECKS if trait in named},
        features=plain(Deck.FEATURE),
        catastrophes=tuple(card for card in cards.values() if isinstance(card, Catastrophe)),
        threats=tuple(card for card in cards.values() if isinstance(card, Threat)),
        extra={deck.removesuffix(suffix): plain(deck) for deck in named if deck.endswith(suffix)},
        actions=tuple(card for card in cards.values() if isinstance(card, OwnAction)),
        off=off,
    )


@cache
def builtin_cards() -> CardsByKey:
    """All that a pack can switch off."""
    actions = (
        OwnAction(effect, {language: translator(language)(f"card-{effect}") for language in LANGUAGES}, effect)
        for effect in ACTION_CARDS
    )
    return cards_by_key(structs.replace(Decks.of(builtin_pack()), actions=tuple(actions)))


def row_of(deck: str, card: Editable) -> CardRow:
    cells: dict[str, object] = {Column.DECK: deck, Column.ID: card.id, **face(card), Column.MATURE: card.mature}
    if isinstance(card, OwnAction):
        cells[EFFECT] = card.effect
    else:
        cells[Column.TAGS] = " ".join(tags_of(card))
    if isinstance(card, Card):
        cells |= {Column.SEX: card.sex, Column.AGE: card.age, Column.ONLY_SEX: card.only_sex}
        cells |= {Column.MIN_AGE: card.min_age, Column.MAX_AGE: card.max_age}
        cells[Column.NEVER_WITH] = " ".join(card.never_with)
    elif isinstance(card, Threat):
        cells[Column.BIRTH] = card.birth
    cells |= {f"{part}_{language}": words for part, text in _parts(card) for language, words in text.items()}
    return {str(name): "yes" if value is True else str(value) for name, value in cells.items() if value}


def action_of(row: Mapping[str, str], place: Place) -> OwnAction:
    title = checked_text({language: row.get(language, "") for language in LANGUAGES}, MAX_TEXT, place)
    written = {language: row.get(f"{Part.STORY}_{language}", "") for language in LANGUAGES}
    text = checked_text(written, MAX_LINE, place) if any(written.values()) else {}
    effect, mature = row.get(EFFECT, "table").lower(), answer_named(row.get(Column.MATURE, "no"))
    if effect not in EFFECTS:
        raise PackError("editor-unknown-effect", place, text=effect)
    if effect in CARRIED_OUT_BY_THE_TABLE and not text:
        raise PackError("editor-action-without-text", place)
    if mature is None:
        raise PackError("bad-answer", place, text=row[Column.MATURE])
    action = OwnAction(row.get(Column.ID, ""), title, effect, text, mature)
    return action if is_id(action.id) else structs.replace(action, id=derived_id(action))


def _parts(card: Editable) -> Iterator[tuple[str, Text]]:
    """General endings are left out: they are supplied again, in whatever languages the story then has."""
    if isinstance(card, Card):
        yield from ((Part.INSIDE, card.inside), (Part.OUTSIDE, card.outside))
    elif isinstance(card, OwnAction):
        yield Part.STORY, card.text
    elif isinstance(card, Catastrophe):
        general = with_endings(structs.replace(card, endings={})).endings
        yield Part.STORY, card.story
        yield from ((verdict, ending) for verdict, ending in card.endings.items() if ending != general[verdict])
    else:
        bare = with_endings(structs.replace(card, won={}, lost={}))
        yield Part.STORY, card.story
        yield Part.WON, {} if card.won == bare.won else card.won
        yield Part.LOST, {} if card.lost == bare.lost else card.lost
