"""Finds the cards in JSON of any shape: strings or objects, in lists or by key, under decks' names or beside them."""

import re
from typing import cast

from msgspec import structs

from shelter.i18n.translator import LANGUAGES
from shelter.packs.cells import Cells
from shelter.packs.deck_names import could_be_a_card, deck_like, deck_named, is_other_trait
from shelter.packs.decks import SCENARIOS, Deck
from shelter.packs.errors import PackError, Place
from shelter.packs.limits import MAX_DEPTH
from shelter.packs.parsing.collector import Collector
from shelter.packs.parsing.inline_lists import cut
from shelter.packs.parsing.json_fields import (
    DETAILS_OF_PEOPLE,
    GROUP,
    IDENTIFIER,
    SETTINGS,
    STORY,
    WRAPPER,
    cells_of,
    cells_of_row,
    describes,
    field_of,
    has_deck_keys,
    holds_cards,
    is_detail,
    is_name,
    is_slug_of,
    text_of,
    with_person_joined,
)
from shelter.packs.parsing.questions import Target, Unknown
from shelter.packs.readers.json_format import Pairs, Value
from shelter.packs.result import Note, Topic
from shelter.packs.text import clean, language_of, words
from shelter.packs.vocabulary import TEXT_COLUMNS, Column, column_named, is_aside


class JsonCards:
    def __init__(self, file: str | None, out: Collector) -> None:
        self._file = file
        self._out = out
        self._numbers_seen: set[str] = set()

    def read(self, value: Value, target: Target, path: tuple[str, ...] = (), depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise PackError("too-nested", Place(self._file), limit=MAX_DEPTH)
        if isinstance(value, Pairs):
            self._object(value, target, path, depth + 1)
        elif path and path[-1].isdigit() and (row := cells_of_row(value)):
            self._out.add(target, row, self._place(path))
        elif isinstance(value, list):
            for number, each in enumerate(value, start=1):
                self.read(cast(Value, each), target, (*path, str(number)) if depth else path, depth + 1)
        elif isinstance(value, bool) or not text_of(value):
            self._out.skip(text_of(value), self._place(path), "read-skip-empty")
        else:
            text, piped, translation = text_of(value).partition(" | ")
            is_pair = piped and language_of(text) != language_of(translation.partition(" #")[0])
            cells: Cells = (
                {Column.TEXT: text, Column.TRANSLATION: translation} if is_pair else {Column.TEXT: text_of(value)}
            )
            self._out.add(target, cells, self._place(path))

    def _place(self, path: tuple[str, ...]) -> Place:
        return Place(self._file, key=" › ".join(part[:30] for part in path[-3:]) or None)

    def _object(self, pairs: Pairs, target: Target, path: tuple[str, ...], depth: int) -> None:
        lists = [key for key, value in pairs if holds_cards(value) and not is_detail(key)]
        name = next((pair for pair in pairs if isinstance(pair[1], str) and is_name(pair[0])), None)
        is_item = bool(path) and path[-1].isdigit()
        # In a list of professions, {"name": "Welder", "items": [...]} is a profession with its tools.
        if name and is_item and isinstance(target, Deck) and not deck_named(str(name[1])):
            lists = [key for key in lists if WRAPPER.fullmatch(words(key))]
        # Beside other decks, "items" is the baggage.
        group = WRAPPER if has_deck_keys(pairs) else GROUP
        if name and (groups := [key for key in lists if group.fullmatch(words(key))]):
            # {"category": "Hobbies", "cards": [...]}, or the whole pack under its own name.
            self._out.heading(str(name[1]), self._place(path))
            named = self._named(str(name[1]), target, path, among_decks=False)
            if isinstance(named, Unknown) and not path and not is_other_trait(named.name):
                # The pack's own name must not overrule the deck that each card names.
                named = structs.replace(named, topic=Topic.FILE)
            for key, value in pairs:
                if key in groups:
                    self.read(value, named, (*path, key), depth)
            pairs = Pairs(pair for pair in pairs if pair is not name and pair[0] not in groups)
            return self._by_key(pairs, target, path, depth, is_wrapper=True)
        has_decks = any(deck_like(key) or WRAPPER.fullmatch(key) or is_other_trait(key) for key in lists)
        traits = {deck_named(key) for key, value in pairs if isinstance(value, str)} - {None}
        if len(traits) > 2 or (has_decks and not (is_item and name)):
            return self._by_key(with_person_joined(pairs), target, path, depth, is_wrapper=bool(lists))
        cells, spare = cells_of(pairs, self._out.deck_of(target), is_item=is_item)
        has_text = any(cell for field, cell in cells.items() if field in (*TEXT_COLUMNS, STORY))
        if has_text and not (lists and not is_item and len(spare) > len(cells)):
            return self._card(cells, spare, target, path)
        if is_item and not lists and any(field_of(key) or key[:1].islower() for key, _ in pairs):
            return self._without_text(pairs, target, path, depth)
        return self._by_key(pairs, target, path, depth, is_wrapper=bool(lists))

    def _without_text(self, pairs: Pairs, target: Target, path: tuple[str, ...], depth: int) -> None:
        """One of a list's objects, in which no key is known to hold the card: each is like a table's column."""
        for key, value in pairs:
            if isinstance(value, str | list) and (deck_named(key) or not (field_of(key) or is_aside(key))):
                at = (*path, key)
                if not IDENTIFIER.fullmatch(key):
                    self._out.heading(key, self._place(at))
                self.read(value, self._named(key, target, at, among_decks=True), at, depth)
            else:
                self._skip(key, value, path)

    def _card(self, cells: Cells, spare: Pairs, target: Target, path: tuple[str, ...]) -> None:
        place = self._place(path)
        if kind := cells.pop(Column.DECK, ""):
            # Under a deck's key, "category" mostly sorts that deck's cards.
            is_sorted = isinstance(target, Deck) or (target.topic is Topic.KEY and not GROUP.fullmatch(target.name))
            if not is_sorted or (deck_named(kind) and len(path) < 2):
                target = self._out.target_named(kind, Topic.KEY, Note("unknown-deck", place, {"text": kind}))
            else:
                spare.append(("type", kind))
        if self._out.deck_of(target) is not Deck.BIOLOGY:
            spare += [(field.value, cells.pop(field)) for field in DETAILS_OF_PEOPLE if field in cells]
        self._out.add(target, cells, place)
        for key, value in spare:
            self._skip(key, value, path)

    def _skip(self, key: str, value: Value, path: tuple[str, ...]) -> None:
        """Ids, prices and other numbers are named once a key, since a line for each would bury the rest."""
        text = text_of(Pairs([(key, value)]))
        if re.search(r"[^\W\d_]", text) and not isinstance(value, bool):
            self._out.skip(text, self._place((*path, key)), "read-skip-field", key=key)
        elif key not in self._numbers_seen:
            self._numbers_seen.add(key)
            self._out.skip(key, self._place((*path, key)), "read-skip-numbers", key=key)

    def _by_key(self, pairs: Pairs, target: Target, path: tuple[str, ...], depth: int, *, is_wrapper: bool) -> None:
        """An object whose keys are decks, groups of cards, the cards themselves or their ids."""
        deck = self._out.deck_of(target)
        among_decks = has_deck_keys(pairs)
        for key, value in pairs:
            at, is_nested = (*path, key), isinstance(value, list)
            if key.startswith(("_", "$", "#")) or (is_aside(key) and not is_nested and (is_wrapper or not deck)):
                self._skip(key, value, path)
            elif not is_nested and among_decks and (deck_named(key) or not is_wrapper):
                self._out.heading(key, self._place(at))
                named = self._named(key, target, at, among_decks=True)
                may_be_a_list = named not in (*SCENARIOS, Deck.BIOLOGY) and not (path and path[-1].isdigit())
                self.read(self._listed(value, at) if may_be_a_list else value, named, at, depth)
            elif not is_nested and (is_wrapper or key in SETTINGS):
                self._skip(key, value, path)
            elif isinstance(value, Pairs) and not among_decks and not holds_cards(value):
                self._keyed_object(key, value, target, at, depth)
            elif is_nested and (among_decks or not deck or not describes(key, value, deck)):
                self._out.heading(key, self._place(at))
                self.read(value, self._named(key, target, at, among_decks=among_decks), at, depth)
            elif isinstance(value, str) and value and is_slug_of(key, value):
                self.read(value, target, at, depth)
            else:
                story: Cells = {STORY: text_of(value)} if isinstance(value, str | list) else {}
                self._out.add(target, {Column.TEXT: clean(key), **story}, self._place(at))

    def _listed(self, value: Value, path: tuple[str, ...]) -> Value:
        """A deck that is given as one string: a card a line, or with commas between them."""
        if not isinstance(value, str):
            return value
        lines = [line for line in value.splitlines() if line.strip()]
        listed = lines if len(lines) > 1 else cut(text_of(value), least=3)
        if len(listed) > 1:
            self._out.warn("read-warn-split", self._place(path), text=text_of(value), count=len(listed))
        return list[Value](listed)

    def _keyed_object(self, key: str, pairs: Pairs, target: Target, path: tuple[str, ...], depth: int) -> None:
        """{"Flood": {"description": …}}, where the key is the card, or {"flood": {"name": …}}, where it is an id."""
        cells, spare = cells_of(pairs, self._out.deck_of(target), is_item=False)
        if not cells and pairs and (WRAPPER.fullmatch(key) or deck_like(key) or is_other_trait(key)):
            return self.read(pairs, self._named(key, target, path, among_decks=False), path, depth)
        if not (cells or self._out.deck_of(target)) or (is_aside(key) or key in ("meta", "metadata", "settings")):
            return self._skip(key, pairs, path[:-1])
        has_title = any(is_name(each) and words(each) != "text" for each, _ in pairs)
        if not is_slug_of(key, text_of(pairs)) and not has_title and Column.TEXT in cells and STORY not in cells:
            cells[STORY] = cells.pop(Column.TEXT)
        if cells.keys().isdisjoint(TEXT_COLUMNS) and not (key.isdigit() and STORY in cells):
            cells[Column.TEXT] = clean(key)
        elif not IDENTIFIER.fullmatch(key):
            self._out.heading(key, self._place(path))
        return self._card(cells, spare, target, path)

    def _named(self, key: str, outer: Target, path: tuple[str, ...], *, among_decks: bool) -> Target:
        """Inside a deck, a key that names no other is a group of its cards: "health": {"mild": [...]}."""
        if WRAPPER.fullmatch(words(key)) or column_named(key) in LANGUAGES:
            return outer
        is_inside = isinstance(outer, Deck) or (outer.topic is Topic.KEY and is_other_trait(outer.name))
        is_group = not is_other_trait(key) and (not deck_named(key) or could_be_a_card(key))
        if is_inside and is_group and not among_decks and words(key) not in DETAILS_OF_PEOPLE:
            return outer
        named = self._out.target_named(clean(key), Topic.KEY, Note("unknown-deck", self._place(path), {"text": key}))
        if isinstance(named, Unknown) and isinstance(outer, Deck) and not named.guess:
            return structs.replace(named, guess=outer)
        return named
