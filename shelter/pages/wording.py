"""What players read, in their own language: Fluent files under `locales/`, and the text of cards."""

from functools import cache
from pathlib import Path

from fluent.runtime import FluentBundle, FluentResource

from shelter.rules.pack import Text

LOCALES = Path(__file__).parent / "locales"
LANGUAGES = ("ru", "en")


class Wording:
    """One language. Call it with a message id and that message's arguments."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._bundle = FluentBundle([language], use_isolating=False)
        for path in sorted((LOCALES / language).glob("*.ftl")):
            self._bundle.add_resource(FluentResource(path.read_text(encoding="utf-8")))

    def __call__(self, message: str, /, **arguments: str | int) -> str:
        pattern = self._bundle.get_message(message).value
        if pattern is None:
            raise LookupError(message)
        text, errors = self._bundle.format_pattern(pattern, arguments)
        if errors:
            raise LookupError(f"{message}: {errors[0]}")
        return str(text)

    def of(self, text: Text) -> str:
        """A card's text in this language, or in the only one that it has."""
        return text.get(self.language) or next(iter(text.values()))


@cache
def wording(language: str) -> Wording:
    return Wording(language)
