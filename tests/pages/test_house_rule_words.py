"""The rules page explains every house rule, and a clock's length is read as people type it."""

import pytest

from shelter.i18n.translator import LANGUAGES, translator
from shelter.pages.site.rules import house_rule_items
from shelter.pages.table.lobby.presets import PRESETS
from shelter.pages.table.lobby.rule_controls import read_seconds
from shelter.rules.house_rules import HOUSE_RULES
from shelter.rules.options import Order


def test_the_rules_page_explains_every_house_rule_in_every_language():
    pages = [house_rule_items(translator(language)) for language in LANGUAGES]
    for language, items in zip(LANGUAGES, pages, strict=True):
        t = translator(language)
        assert [item.label for item in items] == [t(f"house-{name}") for name in HOUSE_RULES]
        assert all(t(f"house-order-{order}-text") in "".join(item.text for item in items) for order in Order)
    for translations in zip(*pages, strict=True):
        assert len({item.text for item in translations}) == len(LANGUAGES), "one falls back on another language"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_preset_has_its_words(language):
    t = translator(language)
    assert all(t(f"preset-{name}") and t(f"preset-{name}-text") for name in PRESETS)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90", 90),
        (" 045 ", 45),
        ("1:30", 90),
        ("10:00", 600),
        *((each, None) for each in ("", "1:5", "1,5", "-9", "²")),
    ],
)
def test_a_length_is_whole_seconds_or_minutes_and_seconds(typed, seconds):
    assert read_seconds(typed) == seconds
