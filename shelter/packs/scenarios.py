"""Catastrophes and threats need only a title and a story: this supplies their endings."""

import re
from collections.abc import Callable
from typing import TypeVar

from msgspec import structs

from shelter.packs.cards import Draft
from shelter.packs.errors import say
from shelter.packs.text import shortened
from shelter.rules.pack import Card, Catastrophe, Text, Threat, Verdict

Scenario = TypeVar("Scenario", bound=Catastrophe | Threat)

TITLE_WORDS = 8

_MARKED_TITLE = re.compile(r"\*\*(.{1,120}?)\*\*[.:]?(?: [-–—])? ?(.+)")
_TITLE_END = re.compile(r"[:.] |(?<=[!?]) | [-–—] |\n")


def title_and_story(text: str, limit: int) -> tuple[str, str]:
    """Parts «Потоп. Дождь шёл…». A story alone is given its first words as a title, and a title alone no story."""
    if marked := _MARKED_TITLE.fullmatch(text):
        return marked[1].rstrip(".: "), marked[2]
    title, *story = _TITLE_END.split(text, maxsplit=1)
    if len(title.split()) <= TITLE_WORDS and len(title) <= limit and title.count("(") == title.count(")"):
        return (title, story[0][:1].upper() + story[0][1:]) if story else (title.strip("*."), "")
    return shortened(text, 40).rstrip("…") + "…", text


def with_endings(card: Scenario) -> Scenario:
    """An ending that is not written at all becomes a general one, in the languages of the story."""

    def ending(written: Text, name: str) -> Text:
        languages = [language for language, story in card.story.items() if story]
        return written if any(written.values()) else {each: say(each, f"read-default-{name}") for each in languages}

    if isinstance(card, Catastrophe):
        endings = {verdict: ending(card.endings.get(verdict, {}), verdict) for verdict in Verdict}
        return structs.replace(card, endings=endings)
    return structs.replace(card, won=ending(card.won, "won"), lost=ending(card.lost, "lost"))


def completed(draft: Draft, warn: Callable[..., None]) -> Draft:
    card = draft.card
    if isinstance(card, Card):
        return draft
    title = next(filter(None, card.title.values()), "")
    if title and not card.story:
        warn("read-warn-no-story", draft.place, text=title)
        card = structs.replace(card, story={each: say(each, f"read-default-{draft.deck}") for each in card.title})
    elif title.endswith("…") and any(story.startswith(title[:-1]) for story in card.story.values()):
        warn("read-warn-no-title", draft.place, text=title)
    return structs.replace(draft, card=with_endings(card))
