"""The score line by line: what each is for, its points, and the people and cards behind it."""

from msgspec import Struct

from shelter.narration.epilogue.finished_game import Finished
from shelter.rules.epilogue import LONG_TERMS
from shelter.rules.outcome import Line, Source, Topic
from shelter.rules.pack import Tag, Trait

TWISTS = (Topic.THREAT, Topic.TRAITOR)
"""These come last, in this order."""


class Beat(Struct, frozen=True):
    text: str
    label: str
    icon: str
    points: int | None = None
    """None where the beat is no line of the score."""
    sources: tuple[tuple[str, str], ...] = ()
    """A name and a card's text. Either may be empty."""
    twist: bool = False
    aloud: str = ""
    """What the presenter says as it appears, in a game with no stored story."""


def ledger(finished: Finished) -> list[Beat]:
    lines = sorted(finished.score.lines, key=lambda line: (line.topic in TWISTS, line.topic is Topic.TRAITOR))
    return [ledger_line(finished, line) for line in lines]


def ledger_line(finished: Finished, line: Line) -> Beat:
    def worded(source: Source) -> tuple[str, str]:
        name = "" if source.seat is None else finished.names[source.seat]
        return name, finished.t.of(source.card.text) if source.card else ""

    label, icon = _heading(finished, line)
    text = "" if line.sources else finished.t(f"ledger-none-{line.topic}")
    return Beat(text, label, icon, line.points, tuple(map(worded, line.sources)), line.topic in TWISTS)


def tags_of(line: Line) -> set[Tag]:
    return {tag for source in line.sources if source.card for tag in source.card.tags}


def worst_illness(line: Line) -> Tag | None:
    return next((tag for tag in (Tag.GRAVE, Tag.CONTAGIOUS, Tag.ILL) if tag in tags_of(line)), None)


def _heading(finished: Finished, line: Line) -> tuple[str, str]:
    t = finished.t
    long_term = [t("story-long-term")] if finished.game.bunker.months >= min(LONG_TERMS) else []
    match line.topic:
        case Topic.CHILDREN:
            return t("story-label-children"), Trait.BIOLOGY
        case Topic.ILLNESS:
            worst = worst_illness(line)
            return " · ".join([t(f"tag-{worst}").capitalize(), *long_term] if worst else [t("trait-health")]), "health"
        case Topic.FEATURE:
            return t("story-label-feature"), "feature"
        case Topic.TRAITOR:
            return t("role-traitor"), "traitor"
        case Topic.THREAT:
            return (t("story-label-beaten"), "shield") if line.sources else (t("story-label-unbeaten"), "warning")
    trait = line.sources[0].trait if line.sources else None
    notes = [t(f"story-by-{trait.kind}")] if trait and trait is not Trait.PROFESSION else []
    if line.topic is Topic.FOOD and trait is not Trait.PROFESSION:
        notes += long_term
    return " · ".join([t(f"tag-{line.skill}").capitalize(), *notes]), trait.kind if trait else "warning"
