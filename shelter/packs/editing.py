"""Changes to a kept pack. Each names the card as its author last saw it, so that no tab overwrites another."""

from collections.abc import Sequence
from itertools import count

from msgspec import Struct, structs

from shelter.i18n.translator import LANGUAGES
from shelter.packs.biology import age_in, sex_in
from shelter.packs.card_rows import (
    NEW_TRAIT,
    CardRow,
    CardsByKey,
    Editable,
    action_of,
    builtin_cards,
    cards_by_key,
    decks_of,
    row_of,
)
from shelter.packs.cards import checked, derived_id, wordings
from shelter.packs.cells import Cells, draft
from shelter.packs.deck_names import new_trait_named
from shelter.packs.decks import ACTION, SCENARIOS, Deck, Decks, face, likenesses
from shelter.packs.errors import NOWHERE, PackError
from shelter.packs.limits import MAX_CARDS, MAX_CHARACTERS, MAX_OWN_TRAITS, MAX_STORY, MAX_TRAIT_NAME
from shelter.packs.scenarios import with_endings
from shelter.packs.suggested_tags import builtin_twin, tagged
from shelter.packs.text import clean, likeness
from shelter.packs.vocabulary import Column, Part, Worded, field_named, tags_named
from shelter.rules.pack import Card, OwnAction

SUGGESTED = "suggested"
"""Beside a row's cells: its tags are not a person's, and are worked out afresh when it is saved."""


class Edit(Struct, frozen=True):
    """Adds, changes or deletes a card. With its two sides swapped, it is its own undo."""

    before: CardRow | None = None
    after: CardRow | None = None


class Checked(Struct, frozen=True):
    before: CardRow | None
    after: tuple[str, Editable] | None
    """The deck and the card."""


class Conflict(PackError):
    """The card has been changed elsewhere since it was opened."""

    def __init__(self, current: CardRow, text: str) -> None:
        super().__init__("editor-conflict", text=text)
        self.current = current


def shown_row(deck: str, card: Editable) -> CardRow:
    """The card's row with the tags that it will play with: a bare "Surgeon" takes those of ours."""
    row = row_of(deck, card)
    if isinstance(card, Card) and deck in tuple(Deck) and not (card.tags or card.mature or card.has_conditions):
        twin = builtin_twin(Deck(deck), *card.text.values())
        if isinstance(twin, Card) and twin.tags and twin.id != card.id:
            row |= {Column.TAGS.value: " ".join(twin.tags), SUGGESTED: "yes"}
    return row


def shown_rows(decks: Decks) -> list[CardRow]:
    return [shown_row(deck, card) for (deck, _), card in cards_by_key(decks).items()]


def check_edits(edits: Sequence[Edit]) -> list[Checked]:
    """The slow half of editing, which needs no pack."""
    return [
        Checked(edit.before, card_of(_with_biology(edit.after, edit.before)) if edit.after else None) for edit in edits
    ]


def card_of(typed: CardRow) -> tuple[str, Editable]:
    """Reads the row as a workbook's would be read, so whatever passes here also reads back from one."""
    row = {name: text for name, cell in typed.items() if (text := clean(cell[: MAX_STORY * 4]))}
    name = row.pop(Column.DECK, "")
    if name == ACTION:
        return name, action_of(row, NOWHERE)
    if name == NEW_TRAIT.format("").strip():
        raise PackError("editor-trait-without-name")
    trait = (new_trait_named(name) or "")[:MAX_TRAIT_NAME].strip() or None
    if not trait and name not in tuple(Deck):
        raise PackError("unknown-deck", text=name)
    deck, suggested = Deck.FACT if trait else Deck(name), bool(row.pop(SUGGESTED, ""))
    cells: Cells = {field: cell for column, cell in row.items() if (field := field_named(column))}
    told = [cell for field, cell in cells.items() if isinstance(field, Worded) and field.part is Part.STORY]
    if deck in SCENARIOS and not (any(cell.strip("-–—") for cell in told) and cells.keys() & LANGUAGES):
        raise PackError("editor-title-and-story")
    if (tags := tags_named(cells.get(Column.TAGS, ""))) is None:
        raise PackError("unknown-tag", text=cells[Column.TAGS])
    try:
        made = draft(deck, cells, NOWHERE, () if suggested else tuple(tags))
    except PackError as error:
        raise PackError("editor-not-english", **error.details) if error.cause == "not-english" else error from None
    made = tagged(structs.replace(made, trait=trait, tags_given=not suggested), suggest=True)[0]
    card = made.card if isinstance(made.card, Card) else with_endings(made.card)
    return NEW_TRAIT.format(trait) if trait else name, checked(structs.replace(made, card=card))


def apply_edits(decks: Decks, edits: Sequence[Checked], switches: dict[str, bool]) -> tuple[Decks, list[Edit]]:
    """All or nothing. `switches` says which built-in cards are to be on. Returns the edits as they were made."""
    cards, off, made = cards_by_key(decks), dict.fromkeys(decks.off), []
    had = len(cards), _characters(cards)
    texts = {(key[0], text): key for key, card in cards.items() for text in likenesses(card)}
    added: CardsByKey = {}
    spelt = {likeness(deck): deck for deck, _ in cards}
    for edit in edits:
        key = (edit.before.get(Column.DECK, ""), edit.before.get(Column.ID, "")) if edit.before else ("", "")
        if (
            edit.after
            and cards.get((edit.after[0], edit.after[1].id)) == edit.after[1]
            and _is_repeat(edit, key, cards)
        ):
            continue
        before = _take_out(key, edit.before, cards, texts)
        if before and key in builtin_cards():
            # Otherwise a card deleted from a copy of ours would still be dealt, from the built-in deck.
            off[":".join(key)] = None
        after = None
        if edit.after:
            name, card = edit.after
            deck = spelt.setdefault(likeness(name), name)
            if twin := next((texts[deck, text] for text in likenesses(card) if (deck, text) in texts), None):
                # Of many cards at once, those that are there already are passed over.
                if len(edits) > 1 and not edit.before:
                    continue
                raise PackError("editor-same-text", text=" / ".join(face(cards.get(twin) or added[twin]).values()))
            ids = (card.id if number == 1 else f"{derived_id(card)}-{number}" for number in count(1))
            free = (
                each for each in ids if (deck, each) not in added and ((deck, each) not in cards or (deck, each) == key)
            )
            card = structs.replace(card, id=next(free))
            (cards if before and (deck, card.id) == key else added)[deck, card.id] = card
            texts |= {(deck, text): (deck, card.id) for text in likenesses(card)}
            off.pop(f"{deck}:{card.id}", None)
            after = shown_row(deck, card)
        if before and (after is None or (after[Column.DECK], after[Column.ID]) != key):
            del cards[key]
        if before or after:
            made.append(Edit(before, after))
    cards = added | cards
    _check_size(cards, *had)
    off |= dict.fromkeys(key for key in switches if tuple(key.split(":")) in builtin_cards())
    edited = decks_of(cards, tuple(key for key in off if not switches.get(key)))
    if len(edited.extra) > max(MAX_OWN_TRAITS, len(decks.extra)):
        raise PackError("too-many-own-traits", limit=MAX_OWN_TRAITS)
    return edited, made


def _is_repeat(edit: Checked, key: tuple[str, str], cards: CardsByKey) -> bool:
    """Whether a card that is already as the edit wants it was made so by this same edit, whose answer was lost."""
    return edit.after is not None and (key not in cards or key == (edit.after[0], edit.after[1].id))


def _take_out(
    key: tuple[str, str], seen: CardRow | None, cards: CardsByKey, texts: dict[tuple[str, str], tuple[str, str]]
) -> CardRow | None:
    """Frees the texts of the card that an edit replaces, and returns its row. None if it has been deleted."""
    if (card := cards.get(key)) is None:
        return None
    if (current := shown_row(key[0], card)) != seen:
        raise Conflict(current, " / ".join(face(card).values()))
    for text in likenesses(card):
        texts.pop((key[0], text), None)
    return current


def _with_biology(row: CardRow, before: CardRow | None) -> CardRow:
    """A reworded sex-and-age card goes by its new words, unless the sex or the age was changed by hand as well."""
    if row.get(Column.DECK) != Deck.BIOLOGY or not before or row.get(Column.ID):
        return row
    text = " / ".join(row.get(language, "")[:MAX_STORY] for language in LANGUAGES)
    said = {Column.SEX.value: sex_in(text), Column.AGE.value: age_in(text)}
    return row | {name: str(value) for name, value in said.items() if value and row.get(name) == before.get(name)}


def _characters(cards: CardsByKey) -> int:
    return sum(
        sum(map(len, [*card.title.values(), *card.text.values()] if isinstance(card, OwnAction) else wordings(card)))
        for card in cards.values()
    )


def _check_size(cards: CardsByKey, cards_before: int, characters_before: int) -> None:
    """A pack that is past a limit may still shrink."""
    if len(cards) > max(MAX_CARDS, cards_before):
        raise PackError("too-many-cards", limit=MAX_CARDS)
    if _characters(cards) > max(MAX_CHARACTERS, characters_before):
        raise PackError("editor-too-much-text", limit=MAX_CHARACTERS)
