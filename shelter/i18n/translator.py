"""What players read, in their own language: Fluent files under `locales/`, and the text of cards."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from threading import RLock

from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser

LOCALES = Path(__file__).parent / "locales"
DEFAULT_LANGUAGE = "ru"
"""For a browser that names none."""
FALLBACK_LANGUAGE = "en"
"""For a reader whose language we lack, and for whatever a translation or a pack lacks."""
LANGUAGES = tuple(
    sorted((each.parent.name for each in LOCALES.glob("*/language.ftl")), key=lambda x: (x != DEFAULT_LANGUAGE, x))
)
REMEMBERED_MESSAGES = 20_000
NAME = r"-?[a-zA-Z][a-zA-Z0-9_-]*"
ENTRY = re.compile(rf"^(({NAME}) *=.*(?:\n(?!{NAME} *=).*)*)", re.MULTILINE)
"""In Fluent a message or a term begins a line, and nothing else that does can look like one."""


class Translator:
    """One language. Call it with a message id and that message's arguments."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._bundle = FluentBundle([language], use_isolating=False)
        files = (path.read_text(encoding="utf-8") for path in sorted((LOCALES / language).glob("*.ftl")))
        self._unparsed = {name: source for text in files for source, name in ENTRY.findall(text)}
        """Each is parsed when it is first needed. All at once, they would be a sixth of the server's start."""
        self._parsing = RLock()
        # A table's pages word the same things after every action, and Fluent is slow beside a look-up.
        self._format = lru_cache(maxsize=REMEMBERED_MESSAGES)(self._format_afresh)

    def __call__(self, message: str, /, **arguments: str | float) -> str:
        return self._format(message, **arguments)

    def _format_afresh(self, message: str, /, **arguments: str | float) -> str:
        self._parse(message)
        if self.language != FALLBACK_LANGUAGE and not self._bundle.has_message(message):
            return translator(FALLBACK_LANGUAGE)(message, **arguments)
        pattern = self._bundle.get_message(message).value
        if pattern is None:
            raise LookupError(message)
        text, errors = self._bundle.format_pattern(pattern, arguments)
        if errors:
            raise LookupError(f"{message}: {errors[0]}")
        return str(text)

    def _parse(self, name: str) -> None:
        """A message or a term, and those that it may refer to."""
        with self._parsing:
            if source := self._unparsed.pop(name, None):
                self._bundle.add_resource(FluentParser(with_spans=False).parse(source))
                for word in re.findall(NAME, source):
                    self._parse(word)

    def of(self, text: Mapping[str, str]) -> str:
        """A card's text in this language, or else in one that it has."""
        return text.get(self.language) or text.get(FALLBACK_LANGUAGE) or next(iter(text.values()))


@cache
def translator(language: str) -> Translator:
    return Translator(language)


def language_for(accept_language: str) -> str:
    """The first of ours among the browser's languages, which it lists best first."""
    wanted = [entry.strip().lower().split(";")[0].split("-")[0] for entry in accept_language.split(",")]
    fallback = DEFAULT_LANGUAGE if wanted[0] in ("", "*") else FALLBACK_LANGUAGE
    return next((language for language in wanted if language in LANGUAGES), fallback)
