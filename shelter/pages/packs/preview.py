"""The answer of `/t/CODE/packs/preview`, which takes a pack whole and asks nothing. Pages use `import_report`."""

from collections.abc import Iterator
from dataclasses import dataclass

from shelter.i18n.translator import Translator
from shelter.packs import Deck, Decks, builtin_pack, combine
from shelter.packs.decks import AnyCard, face, tags_of
from shelter.packs.errors import say
from shelter.pages.components import Item
from shelter.pages.packs.shortage import Demand, shortage
from shelter.pages.visitor import Visitor
from shelter.rules.pack import Card
from shelter.rules.traits import OWN

SCORED_BY_SKILL = (Deck.PROFESSION, Deck.HOBBY, Deck.BAGGAGE, Deck.FACT, Deck.FEATURE)
ICONS = {Deck.CATASTROPHE: "warning"}
"""The other decks have icons of their own name."""


@dataclass(frozen=True)
class DeckPreview:
    title: str
    icon: str
    cards: list[Item]


@dataclass(frozen=True)
class Preview:
    summary: str
    decks: list[DeckPreview]
    notes: list[str]
    cannot_replace: str | None
    """Why this table could not play with the pack in place of the built-in decks."""


def preview(own: Decks, demand: Demand, visitor: Visitor) -> Preview:
    """It shows the cards as they would be dealt, with what they took from the built-in ones."""
    t, pack = visitor.t, combine(builtin_pack(), own, replace=True)
    written = {deck: {card.id: card for card in cards} for deck, cards in own.by_deck().items() if cards}
    dealt = {deck: cards for deck, cards in Decks.of(pack).by_deck().items() if deck in written}
    decks = [
        DeckPreview(
            say(t.language, f"name-{deck}"),
            ICONS.get(deck, deck),
            [_item(card, deck, t, recognised=card != written[deck].get(card.id)) for card in cards],
        )
        for deck, cards in dealt.items()
    ]
    decks += [
        DeckPreview(name, OWN, [_item(card, Deck.FACT, t, recognised=False) for card in cards])
        for name, cards in own.extra.items()
    ]
    untagged = sum(isinstance(card, Card) and not card.tags for deck in SCORED_BY_SKILL for card in dealt.get(deck, ()))
    refusal = shortage(pack, demand)
    return Preview(
        summary=t("packs-understood", count=sum(len(deck.cards) for deck in decks)),
        decks=decks,
        notes=[t("packs-untagged", count=untagged)] if untagged else [],
        cannot_replace=visitor.explain(refusal) if refusal else None,
    )


def _item(card: AnyCard, deck: Deck, t: Translator, *, recognised: bool) -> Item:
    text = t.of(face(card))
    details = [other for other in face(card).values() if other != text]
    if deck is Deck.BIOLOGY and isinstance(card, Card):
        details.append(t("packs-card-sex", sex=card.sex or "unknown"))
        details.append(t("packs-card-age", age=card.age) if card.age else t("packs-card-no-age"))
    details.extend(_tags_and_conditions(card, t))
    if card.mature:
        details.append(t("packs-card-mature"))
    if recognised:
        details.append(t("packs-card-recognised"))
    return Item(text, label=" · ".join(details) or None)


def _tags_and_conditions(card: AnyCard, t: Translator) -> Iterator[str]:
    yield from (t(f"tag-{tag}") for tag in tags_of(card))
    if isinstance(card, Card):
        if card.min_age:
            yield t("packs-card-min-age", age=card.min_age)
        if card.max_age:
            yield t("packs-card-max-age", age=card.max_age)
        if card.only_sex:
            yield t("packs-card-only-sex", sex=card.only_sex)
        if card.never_with:
            yield t("packs-card-never-with", tags=", ".join(t(f"tag-{tag}") for tag in card.never_with))
