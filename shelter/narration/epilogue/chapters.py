"""The story as the page lays it out: a chapter for each player, and the parts that belong to all."""

from msgspec import Struct

from shelter.narration.epilogue.finished_game import Finished
from shelter.narration.epilogue.passages import Passage, card_text, passages
from shelter.narration.epilogue.story import Schedule
from shelter.narration.item import Item
from shelter.narration.phrases import term_text
from shelter.rules.epilogue import vital_skills
from shelter.rules.pack import Trait
from shelter.rules.phases import Seat
from shelter.rules.story import Section


class Chapter(Struct, frozen=True):
    seat: Seat
    lines: list[Item]
    """Empty for a player outside, whose fate says it all."""
    fate: str
    card: str
    """Their best card; outside, the one that their fate turns on."""
    icon: str


class Highlight(Struct, frozen=True):
    """A passage that the page shows large while the presenter says it."""

    at: float
    who: str
    label: str
    icon: str
    text: str


class Book(Struct, frozen=True):
    title: str
    opening: str
    inside: list[Chapter]
    bunker: list[Item]
    outside: list[Chapter]
    aftermath: str
    """What the verdict means to those outside."""
    table: list[Item]
    highlights: list[Highlight]


def book(finished: Finished, schedule: Schedule) -> Book | None:
    if not (told := passages(finished)):
        return None

    def among(*sections: Section) -> list[Passage]:
        return [passage for passage in told if passage.section in sections]

    def highlight(passage: Passage, at: float) -> Highlight:
        who = finished.listed(passage.seats) if passage.names_nobody(finished.names) else ""
        place = {Section.OUTSIDE: "epilogue-outside", Section.TABLE: "epilogue-table"}.get(passage.section)
        label = " · ".join(filter(None, [place and finished.t(place), passage.label]))
        return Highlight(at, who, label, passage.icon, passage.text)

    fates = {passage.seats[0]: passage for passage in among(Section.FATE, Section.OUTSIDE) if passage.seats}
    return Book(
        title=finished.t("story-label-doors", term=term_text(finished.game.bunker, finished.t)),
        opening=" ".join(passage.text for passage in among(Section.DOORS)),
        inside=[_chapter(finished, seat, among(Section.CHAPTER), fates[seat]) for seat in finished.survivors],
        bunker=list(map(_item, among(Section.BUNKER, Section.THREAT, Section.TRAITOR))),
        outside=[
            Chapter(passage.seats[0], [], passage.text, card_text(finished, passage.cards[0]), passage.icon)
            for passage in among(Section.OUTSIDE)
        ],
        aftermath=" ".join(passage.text for passage in among(Section.FATE) if not passage.seats),
        table=list(map(_item, among(Section.TABLE))),
        highlights=[highlight(told[index], at) for index, at in schedule.spoken.items()],
    )


def _chapter(finished: Finished, seat: Seat, told: list[Passage], fate: Passage) -> Chapter:
    hand, vital = finished.game.seats[seat].open, vital_skills(finished.game.catastrophe)

    def worth(trait: Trait) -> tuple[int, bool]:
        scored = (
            line for line in finished.score.lines for each in line.sources if (each.seat, each.trait) == (seat, trait)
        )
        points = 0 if trait is Trait.BIOLOGY else sum(line.points for line in scored)
        return points, not vital.isdisjoint(hand[trait].tags)

    best = max(hand, key=worth)
    lines = [_item(passage) for passage in told if passage.seats[0] == seat]
    return Chapter(seat, lines, fate.text, finished.t.of(hand[best].text), best.kind)


def _item(passage: Passage) -> Item:
    kind = "twist" if passage.section in (Section.THREAT, Section.TRAITOR) else None
    return Item(passage.text, passage.icon, passage.label, "meeting" if passage.is_meeting else kind)
