"""What reading a pack gives: its cards, every other line with its reason, warnings, and questions for the host."""

from collections.abc import Mapping
from enum import Enum, StrEnum

from msgspec import Struct

from shelter.packs.decks import AnyCard, Deck, Decks
from shelter.packs.errors import PackError, Place, say
from shelter.rules.pack import Tag

Answers = Mapping[str, str]
"""By `Question.key`: one of the question's `choices`, or the new wording of a text that is too long ("" drops it)."""


class Note(Struct, frozen=True):
    """A message of the locales, with its arguments. It quotes the pack: show it as text, never as markup."""

    cause: str
    place: Place
    details: dict[str, str | int | Enum] = {}

    @classmethod
    def of(cls, error: PackError) -> "Note":
        return cls(error.cause, error.place, error.details)

    def error(self) -> PackError:
        return PackError(self.cause, self.place, **self.details)

    def message(self, language: str) -> str:
        """A sentence that begins with the place."""
        return self.error().message(language)


class Role(StrEnum):
    HEADING = "heading"
    TITLE = "title"
    SKIPPED = "skipped"


class Line(Struct, frozen=True):
    """A line, a cell or a value that is not a card."""

    role: Role
    text: str
    reason: Note


class ReadCard(Struct, frozen=True):
    deck: Deck | str
    """A `Deck`, or the name of a new trait."""
    card: AnyCard
    """As it is in `Reading.decks`."""
    place: Place
    tags: tuple[Tag, ...]
    """Those that it will play with: a card that is recognised as a built-in one gets that one's at the table."""
    suggested: bool
    """Whether `tags` are our suggestion rather than the author's."""


class Topic(StrEnum):
    """What a question is about. All but the last two ask which deck some cards belong to."""

    FILE = "file"
    LINES = "lines"
    SHEET = "sheet"
    COLUMN = "column"
    HEADING = "heading"
    LABEL = "label"
    KEY = "key"
    TAG = "tag"
    LENGTH = "length"


class Choice(StrEnum):
    """The answers that are neither a deck nor a tag."""

    NEW_TRAIT = "new-trait"
    """Kept in `Decks.extra` under the question's subject."""
    AS_TEXT = "as-text"
    """What looked like a heading is a card, and what looked like a tag is part of its card."""
    NOTHING = "nothing"


class Question(Struct):
    """Asked once, however many lines it concerns. Until it is answered, its cards or its tag are left out."""

    key: str
    """The same each time that the same pack is read."""
    topic: Topic
    subject: str
    """The unknown name or tag, or all of the text that is too long."""
    refusal: Note
    """What a caller that cannot ask says instead."""
    choices: tuple[Deck | Tag | Choice, ...]
    """Empty for `Topic.LENGTH`, which is answered in words."""
    guess: str | None = None
    """The likeliest answer, if there is one. It is never applied unasked."""
    answer: str | None = None
    optional: bool = False
    """Probably the author's notes, so a caller that cannot ask goes on without them."""
    limit: int = 0
    """For `Topic.LENGTH`, the most characters that the answer may have."""
    count: int = 0
    """Of the cards that it concerns."""
    samples: list[str] = []
    """The first few of them."""

    def message(self, language: str) -> str:
        details: dict[str, str | int] = {"text": self.subject, "length": len(self.subject), "limit": self.limit}
        return PackError(f"read-ask-{self.topic}", self.refusal.place, **details).message(language)


def choice_name(choice: Deck | Tag | Choice, language: str) -> str:
    kind = "name" if isinstance(choice, Deck) else "tag" if isinstance(choice, Tag) else "read-answer"
    return say(language, f"{kind}-{choice}")


class Reading(Struct, frozen=True):
    decks: Decks
    """The pack, as far as it is understood, with the suggested tags."""
    cards: tuple[ReadCard, ...]
    lines: tuple[Line, ...]
    warnings: tuple[Note, ...]
    """Guesses that were made, which the author should look over."""
    questions: tuple[Question, ...]
    """The answered ones too, so that an answer can be changed."""
    faults: tuple[Note, ...]
    """What only a change to the file can mend. Each is also the reason of a skipped line."""
    refusal: Note | None
    """Why a caller that cannot ask should not take the pack: the first fault or needed answer, or that it is empty."""

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.answer is None]

    @property
    def rejection(self) -> Note | None:
        """Why the pack is bad, as opposed to good with something left out: a fault, a row of no deck, or no cards."""
        unknown = [question.refusal for question in self.open_questions if question.topic is Topic.LABEL]
        return next(iter([*self.faults, *unknown]), None if self.cards else self.refusal)
