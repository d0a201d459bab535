"""Tells the lines of a list apart: titles, headings, and cards with or without their deck's name before them."""

import re
from collections.abc import Iterator, Sequence

from shelter.packs.biology import age_in, sex_in
from shelter.packs.cells import is_total
from shelter.packs.deck_names import (
    could_be_a_card,
    deck_like,
    deck_mentioned,
    deck_named,
    is_misspelt_deck,
    is_other_trait,
    is_plural,
    reads_as_a_title,
)
from shelter.packs.decks import SCENARIOS, Deck
from shelter.packs.parsing.collector import Collector
from shelter.packs.parsing.list_items import Item, items_of, label_of
from shelter.packs.parsing.questions import Target, Unknown
from shelter.packs.parsing.titles import TITLE_LINES, pass_titles
from shelter.packs.result import Note, Topic
from shelter.packs.sheet import Row
from shelter.packs.suggested_tags import builtin_twin
from shelter.packs.text import language_of
from shelter.packs.vocabulary import field_named

_COMMENT = re.compile(r"// |<!--")
_HEADING_WORDS = 4


class Outline:
    """Reports titles and headings to `out`, and gives each of the other lines with the deck that it is for."""

    def __init__(self, rows: Sequence[Row], given: Target, out: Collector, *, goes_on: bool = False) -> None:
        """The list `goes_on` if a table follows it, which its last line may be the heading of."""
        self._goes_on = goes_on
        self.target = given
        self._items = items_of(rows)
        self._given = given
        self._out = out
        self._is_named = out.deck_of(given) is not None
        self._has_labels = any(label_of(item, inside_deck=self._is_named) for item in self._items)
        self._heading: int | None = None
        self._cards_under_heading = 0

    def cards(self) -> Iterator[tuple[Target, Item]]:
        labelled: Target | None = None
        for position in range(pass_titles(self._items, self._out.deck_of(self._given), self._out), len(self._items)):
            item = self._items[position]
            if cause := _why_no_card(item):
                self._out.skip(item.row.text, item.row.place, cause)
            elif heading := self._heading_at(position):
                self._out.heading(item.row.text, item.row.place)
                self.target, self._heading, self._cards_under_heading, labelled = heading, position, 0, None
            elif label := self._label_at(item, after_label=labelled):
                labelled = label
                yield label, item
            else:
                self._cards_under_heading += 1
                # A blank first cell continues the deck above it, as merged cells do, and so does a story.
                goes_on = not item.row[0] or (labelled in SCENARIOS and item.is_sentence and not item.set_apart)
                # So does a list that was broken after a comma.
                goes_on |= not self._is_inside_deck and position > 0 and self._items[position - 1].is_unfinished
                yield labelled if labelled and goes_on else self._bare_target(item), item

    def _bare_target(self, item: Item) -> Target:
        target = self.target
        if isinstance(target, Unknown) and target is self._given and target.topic is not Topic.SHEET:
            is_all = self._heading is None and not self._has_labels and target.name
            if not (is_all and target.refusal.cause == "unknown-deck-file"):
                refusal = Note("no-deck", item.row.place, {"text": item.text})
                return Unknown(target.name, Topic.LINES, refusal, target.guess)
        return target

    def _heading_at(self, position: int) -> Target | None:
        item = self._items[position]
        if len(item.cells) > 1 or len(item.text) > 100:
            return None
        if deck := deck_named(item.text):
            if self._is_deck_heading(position, deck):
                return deck
            self._out.warn("read-warn-taken-as-card", item.row.place, text=item.text)
            return None
        following = self._items[position + 1] if position + 1 < len(self._items) else None
        if not following and self._goes_on:
            following = item
        if not following or label_of(item, inside_deck=self._is_inside_deck):
            return None
        name = item.text.strip("#*_=-~[]:： ")
        is_first = self._heading is None and not self._cards_under_heading
        like = deck_like(name) if is_first or item.is_marked else None
        if like and not is_misspelt_deck(name) and self._fits_loosely(item, like):
            self._out.warn("read-warn-name-taken", item.row.place, text=name, deck=like)
            return like
        if not self._is_unknown_heading(position, name, following):
            if self._stands_out(position, following):
                self._out.warn("read-warn-stands-out", item.row.place, text=item.text)
            return None
        is_title = item.text.startswith("#") and item.row.number <= TITLE_LINES and not is_other_trait(name)
        if is_first and self._is_named and is_title:
            return self.target
        guess = deck_like(name) or deck_mentioned(name)
        if not guess and not is_other_trait(name) and self._heading is None:
            guess = self._out.deck_of(self._given)
        unknown = Unknown(name, Topic.HEADING, Note("unknown-deck", item.row.place, {"text": name}), guess)
        return None if self._out.is_card_after_all(unknown) else unknown

    @property
    def _is_inside_deck(self) -> bool:
        return self._is_named or self._heading is not None

    def _stands_out(self, position: int, following: Item) -> bool:
        """Whether a line that is taken as a card stands where a title or a heading would."""
        item, deck = self._items[position], self._out.deck_of(self.target)
        if deck is None or deck in SCENARIOS or item.bulleted or builtin_twin(deck, item.text):
            return False
        if ":" in item.text and is_other_trait(item.text.partition(":")[0]) and not self._is_named:
            return False
        opens_a_group = item.set_apart and not following.set_apart and self._cards_under_heading > 0 and position > 1
        return (opens_a_group and len(item.text.split()) <= _HEADING_WORDS) or (position == 0 and following.set_apart)

    def _fits_loosely(self, item: Item, deck: Deck) -> bool:
        """«Список профессий» heads a list, but «Рюкзак» at the top of one is its first card."""
        if item.is_marked:
            return not (self._out.deck_of(self.target) in SCENARIOS and deck in SCENARIOS)
        if not self._is_named:
            return not item.bulleted and (is_plural(item.text) or reads_as_a_title(item.text))
        # «Страх игры» is a phobia, but «Список фобий» has the deck's own name in it, in some case or other.
        names = [word[:-1] + "и" if word.endswith("й") else word for word in item.text.split()]
        has_name = any(deck_named(name) and (is_plural(name) or not could_be_a_card(name)) for name in names)
        return has_name and reads_as_a_title(item.text) and self._out.deck_of(self._given) is deck

    def _is_deck_heading(self, position: int, deck: Deck) -> bool:
        item, current, below = self._items[position], self._out.deck_of(self.target), self._items[position + 1 :]
        if item.is_marked or re.search(r"\d\D*\)$", item.text) or not self._is_inside_deck:
            return True
        is_top = self._heading is None and not self._cards_under_heading
        if is_top and deck is current and not (item.bulleted and could_be_a_card(item.text)):
            return True
        if not below and self._goes_on:
            return True
        if not below or (item.bulleted and not (item.row.filled[0][0].isdigit() and self._is_numbered)):
            return False
        if below[0].bulleted and not item.bulleted:
            return True
        if item.set_apart:
            if could_be_a_card(item.text) and deck is not current and self._heading is None:
                self._out.warn("read-warn-taken-as-heading", item.row.place, text=item.text)
            return True
        if is_top:
            return not could_be_a_card(item.text) and any(each.set_apart and deck_named(each.text) for each in below)
        if self._heading is None or (self._is_named and deck_named(self._items[0].text) is self._given):
            return False
        # A list whose first heading had nothing to mark it may have more of the kind.
        above = self._items[self._heading]
        is_plain = not above.is_marked and not (above.set_apart and self._heading > 1)
        fits = not could_be_a_card(item.text) or _opens(deck, item, below[0], above)
        if is_heading := is_plain and fits and deck is not current:
            self._out.warn("read-warn-taken-as-heading", item.row.place, text=item.text)
        # «Бункер» above the first heading is the game's name.
        return is_heading or (not self._cards_under_heading and deck_named(above.text) is Deck.FEATURE)

    @property
    def _is_numbered(self) -> bool:
        return self._heading is not None and self._items[self._heading].bulleted

    def _is_unknown_heading(self, position: int, name: str, following: Item) -> bool:
        item, current = self._items[position], self._out.deck_of(self.target)
        if current in SCENARIOS and following.is_sentence:
            return False
        is_top = self._heading is None and not self._cards_under_heading
        if item.is_marked:
            # In a list that is all in bold, bold marks nothing.
            return item.text.rstrip("*_").endswith(":") or item.text[0] == "#" or not following.is_marked
        if item.bulleted and not self._is_numbered:
            return False
        if is_other_trait(name):
            return item.set_apart or self._heading is not None or (is_top and not self._is_named)
        if (item.set_apart or (is_top and not self._is_named)) and is_misspelt_deck(name):
            return True
        if self._heading is None or not self._cards_under_heading or len(name.split()) > _HEADING_WORDS:
            return False
        if current and builtin_twin(current, name):
            return False
        above, under_above = self._items[self._heading : self._heading + 2]
        if not item.bulleted and following.bulleted and self._items[position - 1].bulleted:
            return True
        if above.text.isupper() and name.isupper() and not (following.text.isupper() or under_above.text.isupper()):
            return len(name) > 4
        return item.set_apart and not above.is_marked and following.set_apart == under_above.set_apart

    def _label_at(self, item: Item, *, after_label: Target | None) -> Target | None:
        """The deck that this line names for itself. The name is moved from its cells to its label."""
        if found := label_of(item, inside_deck=self._is_inside_deck):
            deck, item.label, item.cells = found
            if could_be_a_card(item.label) and self._out.deck_of(self.target) not in (None, deck):
                self._out.warn("read-warn-name-taken", item.row.place, text=item.label, deck=deck)
            return deck
        dashed = len(item.cells) == 1 and label_of(item, inside_deck=False)
        if dashed and dashed[0] is not self._out.deck_of(self.target):
            self._out.warn("read-warn-begins-with-deck", item.row.place, text=item.text)
        name, colon, text = (part.strip() for part in item.text.partition(":"))
        if colon and text and len(name.split()) <= 3:
            cells = [text, *item.cells[1:]]
        elif len(item.cells) > 1 and language_of(item.text) == language_of(item.cells[1]):
            name, cells = item.text, item.cells[1:]
        else:
            return None
        if field_named(name) and after_label in SCENARIOS:
            return None
        expected = self._has_labels and (not self._is_inside_deck or after_label is not None) and bool(item.row[0])
        if not (expected or is_misspelt_deck(name) or (is_other_trait(name) and not self._is_named)):
            return None
        item.label, item.cells = name, cells
        refusal = Note("unknown-deck", item.row.place, {"text": name})
        return Unknown(name, Topic.LABEL, refusal, deck_like(name) or deck_mentioned(name))


def _opens(deck: Deck, item: Item, following: Item, heading_above: Item) -> bool:
    """Whether the line under a name that could be a card shows it to be a heading."""
    if deck is Deck.BIOLOGY:
        return bool(sex_in(following.text) or age_in(following.text))
    stands_out = item.text.isupper() and heading_above.text.isupper()
    return stands_out or (deck in SCENARIOS and following.is_sentence) or bool(builtin_twin(deck, following.text))


def _why_no_card(item: Item) -> str | None:
    if not "".join(item.cells).strip("-–—[]{},.;:*_|\\/ "):
        return "read-skip-empty"
    if is_total(item.cells):
        return "read-skip-total"
    return "read-skip-note" if _COMMENT.match(item.text) else None
