"""What the readers know of each language: the `packs.toml` in its folder, which may leave anything out."""

import re
import tomllib
from collections.abc import Iterator

from shelter.i18n.translator import DEFAULT_LANGUAGE, FALLBACK_LANGUAGE, LANGUAGES, LOCALES

UNLABELLED = (DEFAULT_LANGUAGE, FALLBACK_LANGUAGE)
"""The languages of a card and its translation, where neither the file nor an alphabet tells."""

_FILES = {
    language: tomllib.loads(path.read_text(encoding="utf-8"))
    for language in LANGUAGES
    if (path := LOCALES / language / "packs.toml").exists()
}
ALPHABETS = {language: re.compile(file["alphabet"]) for language, file in _FILES.items() if "alphabet" in file}


def names_in(table: str) -> Iterator[tuple[str, str]]:
    """Each name with its key. An added language's come first, so that they never take a word from the usual ones."""
    for language in sorted(_FILES, key=UNLABELLED.__contains__):
        for key, names in _FILES[language].get(table, {}).items():
            yield from ((name, key) for name in names.split(","))
