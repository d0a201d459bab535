"""Where every reader reports each line of a file: as a card, or as something else with the reason."""

import re
from enum import Enum

from msgspec import structs

from shelter.packs.cards import Assembly, Draft, is_id, with_texts, wordings
from shelter.packs.cells import Cells, draft, shown, split_hashtags
from shelter.packs.deck_names import deck_like, deck_mentioned, deck_named, new_trait_named
from shelter.packs.decks import ACTION, SCENARIOS, Deck, tags_of
from shelter.packs.errors import PackError, Place
from shelter.packs.limits import MAX_CARDS, MAX_LINES, MAX_OWN_TRAITS, MAX_TRAIT_NAME
from shelter.packs.parsing.questions import Questions, Target, Unknown, counted
from shelter.packs.result import Answers, Choice, Line, Note, ReadCard, Reading, Role, Topic
from shelter.packs.scenarios import completed
from shelter.packs.suggested_tags import tagged
from shelter.packs.text import clean, likeness
from shelter.packs.vocabulary import TEXT_COLUMNS, Column, Part, Worded, means_no_tags, tag_names
from shelter.rules.pack import Card, OwnAction, Tag

_BARE_AGE = re.compile(r"\d{1,3}( (лет|года?|years?( old)?))?")


class Collector:
    def __init__(self, answers: Answers, *, suggest: bool) -> None:
        self._questions = Questions(answers, self.warn, self._refuse)
        self._suggest = suggest
        self._assembly = Assembly()
        self._offered = 0
        self._has_bare_age = False
        self._cards: list[ReadCard] = []
        self._lines: list[Line] = []
        self._warnings: list[Note] = []
        self._faults: list[Note] = []
        self._refusal: Note | None = None
        self._actions: dict[str, OwnAction] = {}
        self._off: dict[str, None] = {}
        self._traits: dict[str, str] = {}

    def result(self, source: Place) -> Reading:
        refusal = self._refusal or (None if self._cards or self._off else Note("no-cards", source))
        return Reading(
            structs.replace(self._assembly.decks(), actions=tuple(self._actions.values()), off=tuple(self._off)),
            tuple(self._cards),
            tuple(self._lines),
            tuple(self._warnings),
            tuple(self._questions.asked.values()),
            tuple(self._faults),
            refusal,
        )

    def heading(self, text: str, place: Place, cause: str = "read-line-heading") -> None:
        self._note(Role.HEADING, text, Note(cause, place))

    def title(self, text: str, place: Place) -> None:
        self._note(Role.TITLE, text, Note("read-line-title", place))

    def skip(self, text: str, place: Place, cause: str, /, **details: str | int | Enum) -> None:
        self._note(Role.SKIPPED, text, Note(cause, place, details))

    def fault(self, text: str, error: PackError) -> None:
        self._faults.append(Note.of(error))
        self._refuse(self._faults[-1])
        self._note(Role.SKIPPED, text, self._faults[-1])

    def warn(self, cause: str, place: Place, /, **details: str | int | Enum) -> None:
        self._warnings.append(Note(cause, place, details))

    def target_named(self, name: str, topic: Topic, refusal: Note) -> Target:
        """For the name of a file, a sheet, a column or a key, none of which can be a card."""
        if deck := deck_named(name):
            return deck
        if deck := deck_like(name):
            self.warn("read-warn-name-taken", refusal.place, text=name, deck=deck)
        return deck or Unknown(name, topic, refusal, deck_mentioned(name))

    def deck_of(self, target: Target) -> Deck | None:
        if isinstance(target, Deck):
            return target
        return next((deck for deck in Deck if deck == self._questions.answer_to(target)), None)

    def is_card_after_all(self, heading: Unknown) -> bool:
        return self._questions.answer_to(heading) == Choice.AS_TEXT and bool(self._questions.deck(heading))

    def add(self, target: Target, cells: Cells, place: Place) -> None:
        deck, trait = (target, None) if isinstance(target, Deck) else self._resolved(target, shown(cells), place)
        if deck is None:
            return
        cells = dict(cells)
        if re.search(r"[^\W\d]", written_id := cells.get(Column.ID, "")) and not is_id(written_id.lower()):
            self.skip(written_id, place, "read-skip-note")
        tags = self._tags(deck, cells, place)
        if deck not in SCENARIOS:
            self._set_aside(cells, place)
        try:
            made = draft(deck, cells, place, tags)
        except PackError as error:
            self.fault(shown(cells), error)
        else:
            self.add_draft(structs.replace(made, trait=trait))

    def add_draft(self, made: Draft) -> None:
        self._count(made.place)
        if made.trait:
            made = structs.replace(made, trait=self._own_trait(made.trait, made.place))
        text, left_out = " | ".join(wordings(made.card)), list[Note]()
        card = with_texts(made.card, self._questions.mender(made.place, left_out))
        if left_out:
            return self._note(Role.SKIPPED, text, left_out[0])
        try:
            made, tags, suggested = tagged(structs.replace(made, card=card), suggest=self._suggest)
            kept = self._assembly.add(completed(made, self.warn), ignore_tags=self._suggest and not made.tags_given)
        except PackError as error:
            is_title_alone = not isinstance(card, Card) and not card.story
            if not (is_title_alone and error.cause == "same-text"):
                return self.fault(text, error)
            kept = None
        if kept is None:
            return self.skip(text, made.place, "read-skip-repeat")
        if made.deck is Deck.BIOLOGY and _BARE_AGE.fullmatch(text) and not self._has_bare_age:
            self._has_bare_age = True
            self.warn("read-warn-bare-age", made.place, text=text)
        tags = tags_of(kept) or tags
        return self._cards.append(ReadCard(made.trait or made.deck, kept, made.place, tags, suggested))

    def add_action(self, action: OwnAction, place: Place) -> None:
        """Among `Reading.cards` it stands as a card with its title."""
        self._count(place)
        if action == self._actions.get(action.id):
            return self.skip(" | ".join(action.title.values()), place, "read-skip-repeat")
        if action.id in self._actions:
            raise PackError("same-text", place, text=" | ".join(action.title.values()))
        self._actions[action.id] = action
        return self._cards.append(ReadCard(ACTION, Card(action.id, action.title), place, (), False))

    def switch_off(self, key: str, text: str, place: Place) -> None:
        self._off[key] = None
        self.skip(text, place, "editor-line-switched-off")

    def _count(self, place: Place) -> None:
        self._offered += 1
        if self._offered > MAX_CARDS:
            raise PackError("too-many-cards", place, limit=MAX_CARDS)

    def _refuse(self, cause: Note) -> None:
        self._refusal = self._refusal or cause

    def _note(self, role: Role, text: str, reason: Note) -> None:
        if len(self._lines) >= MAX_LINES:
            raise PackError("too-many-lines", reason.place, limit=MAX_LINES)
        self._lines.append(Line(role, clean(text), reason))

    def _resolved(self, target: Unknown, text: str, place: Place) -> tuple[Deck | None, str | None]:
        """A new trait's cards are checked as facts are, since those may carry any skill."""
        name = new_trait_named(target.name)
        if name is None:
            question = counted(self._questions.deck(target), text)
            if deck := self.deck_of(target):
                return deck, None
            if question.answer != Choice.NEW_TRAIT:
                self.skip(text, place, "read-skip-unanswered" if question.answer is None else "read-skip-unwanted")
                return None, None
            name = question.subject
        return Deck.FACT, name

    def _own_trait(self, written: str, place: Place) -> str:
        """Its name as it was first spelt."""
        name = clean(written)[:MAX_TRAIT_NAME].strip() or "?"
        if likeness(name) not in self._traits:
            if len(self._traits) >= MAX_OWN_TRAITS:
                raise PackError("too-many-own-traits", place, limit=MAX_OWN_TRAITS)
            self.warn("read-warn-new-trait", Place(), text=name)
        return self._traits.setdefault(likeness(name), name)

    def _set_aside(self, cells: Cells, place: Place) -> None:
        """Only a catastrophe or a threat has a story, and beside any other card a description is a note."""
        for field in [field for field in cells if isinstance(field, Worded) and field.part is Part.STORY]:
            if (note := cells.pop(field)) and not any(map(cells.get, TEXT_COLUMNS)):
                cells[Column.TEXT] = note
            elif note:
                self.skip(note, place, "read-skip-note")

    def _tags(self, deck: Deck, cells: Cells, place: Place) -> tuple[Tag, ...] | None:
        """None where the author gave none. It takes the hashtags off the texts in `cells`."""
        cell = cells.get(Column.TAGS, "")
        found = [
            self._questions.tag(name, deck, shown(cells), place) for name in tag_names(cell) if not means_no_tags(name)
        ]
        said_none = bool(cell) and not found
        for field in () if Column.ID in cells and Column.TAGS in cells else list(cells):
            if field in (*TEXT_COLUMNS, Worded(Part.STORY)):
                text, hashtags = split_hashtags(cells[field])
                for name in hashtags:
                    said_none |= means_no_tags(name)
                    found.append(
                        [] if means_no_tags(name) else self._questions.tag(name, deck, text, place, in_text=True)
                    )
                    text += f" #{name}" if found[-1] is None else ""
                cells[field] = text
        tags = tuple(tag for each in found for tag in each or ())
        return tags if tags or said_none else None
