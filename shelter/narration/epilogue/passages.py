"""A stored story in one reader's words, with the names that the table has now."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from shelter.narration.epilogue.finished_game import Finished
from shelter.packs import Deck
from shelter.packs.story.lines import Part, builtin_line, stock_lines
from shelter.packs.story.meetings import meetings
from shelter.packs.story.picker import frame_kind, own_line
from shelter.rules.pack import Card, Text, Trait
from shelter.rules.phases import Seat
from shelter.rules.story import Cited, Section, StoryLine
from shelter.rules.traits import kind_of

PLACEHOLDER = re.compile(r"\{(name|names|a|b|others|card)\}")
ICONS = {Section.TABLE: "vote", Section.DOORS: "bunker", Section.TRAITOR: "traitor", Section.FATE: "goal"}


class Passage(Struct, frozen=True):
    section: Section
    text: str
    label: str
    """The cards that it pays off, unless it quotes them, or else its subject."""
    icon: str
    seats: tuple[Seat, ...] = ()
    cards: tuple[Cited, ...] = ()

    def names_nobody(self, names: Sequence[str]) -> bool:
        """Whether it is about someone whom only its heading names."""
        return bool(self.seats) and not any(names[seat] in self.text for seat in self.seats)

    @property
    def is_meeting(self) -> bool:
        return len(self.cards) > 1


def passages(finished: Finished) -> list[Passage]:
    """In the order of telling. Empty for a game that ended before stories were stored."""
    return [passage for line in finished.ending.outcome.story for passage in _read(finished, line)]


def card_text(finished: Finished, cited: Cited) -> str:
    text = finished.game.catastrophe.title if cited.deck == Deck.CATASTROPHE else _card(finished, cited).text
    return " ".join(finished.t.of(text).split())


def _read(finished: Finished, line: StoryLine) -> Iterator[Passage]:
    t, wording = finished.t, _wording(finished, line)
    if not wording:
        return
    template = t.of(wording)
    text = _filled(finished, line, template)
    label = "" if "{card}" in template else " + ".join(card_text(finished, each) for each in line.cards)
    if line.section is Section.THREAT:
        threat, beaten = finished.score.threat, finished.score.threat_beaten
        yield Passage(line.section, t.of(threat.story), t("story-label-threat", title=t.of(threat.title)), "threat")
        text = f"{text} {t.of(threat.won if beaten else threat.lost)}"
        label = " · ".join(filter(None, [t("story-label-beaten" if beaten else "story-label-unbeaten"), label]))
        icon = "shield" if beaten else "warning"
    elif line.cards:
        icon = "link" if len(line.cards) > 1 else kind_of(line.cards[0].deck)
    elif line.section is Section.BUNKER:
        label, icon = _about_the_colony(finished, kind=line.key.split("/")[1])
    else:
        icon = ICONS[line.section]
    yield Passage(line.section, text, label, icon, line.seats, line.cards)


def _wording(finished: Finished, line: StoryLine) -> Text:
    """A line that a later release has dropped gives way to another of its kind. A meeting has none."""
    match line.key.split("/"):
        case ["card", deck, card_id, part]:
            return builtin_line(deck, card_id, Part(part)) or _stock(frame_kind(deck, Part(part)), "")
        case ["own", _, _, part]:
            return own_line(_card(finished, line.cards[0]), Part(part))
        case ["stock", kind, name]:
            return _stock(kind, name)
        case ["meeting", name] if name in meetings():
            return meetings()[name].text
    return {}


def _stock(kind: str, name: str) -> Text:
    lines = stock_lines().get(kind, {})
    return lines.get(name) or next(iter(lines.values()), {})


def _filled(finished: Finished, line: StoryLine, template: str) -> str:
    """In one pass, so that a name or a card with braces in it stays text."""
    seats = line.seats
    people = {"name": seats[:1], "a": seats[:1], "b": seats[1:2], "names": seats, "others": seats[1:]}

    def value(found: re.Match[str]) -> str:
        if found[1] == "card":
            return card_text(finished, line.cards[0]).rstrip(".")
        return finished.listed(people[found[1]]) or found[0]

    return PLACEHOLDER.sub(value, template)


def _about_the_colony(finished: Finished, kind: str) -> tuple[str, str]:
    if kind in ("couple", "no-children"):
        return finished.t("story-label-children"), Trait.BIOLOGY
    return finished.t(f"tag-{kind.removeprefix('no-')}").capitalize(), "warning"


def _card(finished: Finished, cited: Cited) -> Card:
    if cited.seat is None:
        return next(feature for feature in finished.game.bunker.features if feature.id == cited.id)
    return finished.game.seats[cited.seat].open[Trait(cited.deck)]
