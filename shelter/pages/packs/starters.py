"""Workbooks to start a pack from. Not CSV, which a Russian Excel opens as one column."""

from collections.abc import Callable
from functools import cache

from shelter.i18n.translator import Translator
from shelter.packs import Deck, Decks, builtin_pack
from shelter.packs.workbook_export import deck_heading, to_workbook, write_workbook
from shelter.rules.pack import TRAITS


@cache
def template(t: Translator) -> bytes:
    """A row a card, with examples of each deck that a spreadsheet can hold."""
    examples = [
        [deck_heading(deck, t.language), *line.split(" #")]
        for deck in (*TRAITS, Deck.FEATURE)
        for line in t(f"packs-examples-{deck}").splitlines()
    ]
    return write_workbook({t("packs-sheet"): [t("packs-columns").split(", "), *examples]})


@cache
def builtin_decks(t: Translator) -> bytes:
    return to_workbook(Decks(builtin_pack().traits), t.language)


STARTERS: dict[str, Callable[[Translator], bytes]] = {"template": template, "built-in": builtin_decks}
