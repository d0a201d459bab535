"""Which tags a card gets in each deck, given the words found on it."""

from collections import Counter

from shelter.packs.decks import SCENARIOS, Deck
from shelter.packs.tagger.matching import find_hits
from shelter.packs.text import words
from shelter.rules.pack import Tag, Text

MAX_SKILLS = 2
NEEDS = 3
"""The verdict's thresholds are tuned for catastrophes with this many."""
USUAL_NEEDS = (Tag.SURVIVAL, Tag.REPAIR, Tag.SCIENCE)
LONGEST_BARE_DIAGNOSIS = 3

_SKILL_TABLES = {
    Deck.PROFESSION: ("occupations", "people", "vague", "things"),
    Deck.HOBBY: ("pastimes", "people", "vague", "things"),
    # A fact mentions many a thing that its owner neither has nor knows how to use.
    Deck.FACT: ("deeds", "people"),
    Deck.BAGGAGE: ("things", "people", "vague"),
    Deck.FEATURE: ("rooms", "things", "people", "vague"),
}
"""Where a card has words from several tables, only those of the earliest count."""
_HEALTH_ORDER = (Tag.ILL, Tag.GRAVE, Tag.CONTAGIOUS, Tag.INFERTILE)


def suggest_tags(deck: Deck, text: Text) -> tuple[Tag, ...]:
    """Only tags that mean something in this deck, and none for a card that is of no use.

    For a catastrophe or a threat, pass its title and story as one text. A catastrophe always gets three needs, and a
    threat one or two skills that beat it.
    """
    if deck in SCENARIOS:
        return _answers(deck, *text.values())
    return next(filter(None, (_card_tags(deck, wording) for wording in text.values())), ())


def _card_tags(deck: Deck, wording: str) -> tuple[Tag, ...]:
    if deck is Deck.HEALTH:
        return _health(wording)
    if deck is Deck.FEATURE and _is_hazard(wording):
        return (Tag.HAZARD,)
    return _skills(deck, wording) if deck in _SKILL_TABLES else ()


def _skills(deck: Deck, wording: str) -> tuple[Tag, ...]:
    tables = _SKILL_TABLES[deck]
    # What follows a card's title is most often a joke, so only the deck's first two tables count there.
    hits = [hit for hit in find_hits(wording, tables) if hit.holds and (hit.clause == 0 or hit.table < 2)]
    best = min(((hit.table, hit.clause) for hit in hits), default=None)
    tags = dict.fromkeys(tag for hit in hits if (hit.table, hit.clause) == best for tag in hit.tags)
    return tuple(tags)[:MAX_SKILLS]


def _is_hazard(wording: str) -> bool:
    hits = find_hits(wording, ("hazards", "essentials"))
    return any(hit.tags and (hit.negated if hit.table else hit.holds) for hit in hits)


def _health(wording: str) -> tuple[Tag, ...]:
    hits = find_hits(wording, ("health",))
    tags = {Tag.ILL if hit.softened and tag is Tag.GRAVE else tag for hit in hits if hit.holds for tag in hit.tags}
    absences = [hit for hit in find_hits(wording, ("absences",)) if hit.negated]
    tags.update(tag for hit in absences for tag in hit.tags)
    if not hits and not absences:
        # There are more diagnoses than any list holds, and a short card in this deck is nearly always one.
        parts = words(wording).split()
        return (Tag.ILL,) if 0 < len(parts) <= LONGEST_BARE_DIAGNOSIS and all(map(str.isalpha, parts)) else ()
    if tags == {Tag.PERFECT}:
        return (Tag.PERFECT,)
    if Tag.GRAVE in tags:
        tags.discard(Tag.ILL)
    elif Tag.CONTAGIOUS in tags:
        tags.add(Tag.ILL)
    return tuple(tag for tag in _HEALTH_ORDER if tag in tags)


def _answers(deck: Deck, *wordings: str) -> tuple[Tag, ...]:
    """Negation is ignored: "no water" is as much about water as "a flood"."""
    votes: Counter[Tag] = Counter()
    for hit in (hit for wording in wordings for hit in find_hits(wording, ("dangers",))):
        for place, tag in enumerate(hit.tags):
            # The title counts double, and an entry names its best answer first.
            votes[tag] += (2 if hit.clause == 0 else 1) * (NEEDS - place)
    ranked = [tag for tag, _ in votes.most_common()]
    if deck is Deck.CATASTROPHE:
        return tuple(dict.fromkeys([*ranked, *USUAL_NEEDS]))[:NEEDS]
    return tuple(ranked[:MAX_SKILLS]) or USUAL_NEEDS[:1]
