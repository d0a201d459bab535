"""Why a pack was refused, and where in it, in the reader's language."""

from enum import Enum

from msgspec import Struct, structs

from shelter.i18n.translator import FALLBACK_LANGUAGE, LANGUAGES, translator
from shelter.packs.text import clean

QUOTED_LENGTH = 60


class Place(Struct, frozen=True):
    """Where a card stands, as its author would look for it."""

    file: str | None = None
    sheet: str | None = None
    row: int | None = None
    column: str | None = None
    line: int | None = None
    deck: Enum | None = None
    """With `card`, only for TOML, which has no rows."""
    card: str | None = None
    key: str | None = None
    """For JSON and YAML, the keys and positions that lead to it; for TOML, an own trait's key."""


NOWHERE = Place()


class PackError(Exception):
    """`cause` is a message of `pack-errors.ftl`, and `details` are its arguments."""

    def __init__(self, cause: str, place: Place = NOWHERE, /, **details: str | int | Enum) -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place
        self.details = details

    def message(self, language: str) -> str:
        """Plain text that quotes the pack: show it as text, never as markup."""
        parts = structs.asdict(self.place).items()
        where = ", ".join(say(language, f"at-{part}", value=value) for part, value in parts if value is not None)
        cause = say(language, self.cause, **self.details)
        sentence = f"{where}: {cause}" if where else cause
        return sentence[0].upper() + sentence[1:]

    def __str__(self) -> str:
        return self.message(FALLBACK_LANGUAGE)


def say(language: str, message: str, /, **details: str | int | Enum) -> str:
    t = translator(language if language in LANGUAGES else FALLBACK_LANGUAGE)
    return t(message, **{name: _shown(value, language) for name, value in details.items()}).replace("\n", " ")


def _shown(value: str | int | Enum, language: str) -> str | int:
    if isinstance(value, Enum):
        return say(language, f"name-{value.value}")
    if isinstance(value, int):
        return value
    text = clean(value[: QUOTED_LENGTH * 4])
    return text if len(text) <= QUOTED_LENGTH else text[:QUOTED_LENGTH] + "…"
