"""What players read, in their own language: Fluent files under `locales/`, and the text of cards."""

from functools import cache, lru_cache
from pathlib import Path

from fluent.runtime import FluentBundle, FluentResource

from shelter.rules.pack import Text

LOCALES = Path(__file__).parent / "locales"
LANGUAGES = ("ru", "en")
REMEMBERED_MESSAGES = 20_000


class Wording:
    """One language. Call it with a message id and that message's arguments."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._bundle = FluentBundle([language], use_isolating=False)
        for path in sorted((LOCALES / language).glob("*.ftl")):
            self._bundle.add_resource(FluentResource(path.read_text(encoding="utf-8")))
        # Twelve pages word the same things after every action, and Fluent is slow beside a look-up.
        self._format = lru_cache(maxsize=REMEMBERED_MESSAGES)(self._format_afresh)

    def __call__(self, message: str, /, **arguments: str | int) -> str:
        return self._format(message, **arguments)

    def _format_afresh(self, message: str, /, **arguments: str | int) -> str:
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


def language_for(accept_language: str) -> str:
    """The first of ours among the browser's languages, which it lists best first."""
    wanted = [entry.strip().lower().split(";")[0].split("-")[0] for entry in accept_language.split(",")]
    fallback = "en" if wanted[0] not in ("", "*") else "ru"
    return next((language for language in wanted if language in LANGUAGES), fallback)
