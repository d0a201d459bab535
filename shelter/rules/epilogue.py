"""The colony's score: every weight and threshold of the epilogue."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from shelter.rules.model import Bunker, Game, Hand
from shelter.rules.options import Mode, Options
from shelter.rules.outcome import Line, Score, Source, Topic
from shelter.rules.pack import SKILLS, TRAITS, Card, Catastrophe, Sex, Tag, Threat, Trait
from shelter.rules.phases import Seat
from shelter.rules.traits import in_order

EXPERT, STAND_IN, NOBODY = 10, 5, -4
HUNGER_PER_LONG_TERM = -2
"""Unless food is someone's profession."""
CHILDREN, NO_CHILDREN = 4, -6
ILL, GRAVE, CONTAGIOUS, ILLNESS_PER_LONG_TERM = -2, -5, -2, -1
NEEDED_FEATURE, HANDY_FEATURE, HAZARD = 5, 1, -4
TRAITOR = -10
THREAT_BEATEN, THREAT_LOST = 3, -8

# Seats → the totals at which the colony survives and thrives. docs/engineering/balance.md says how they are tuned.
# Past a dozen seats they fall again: every skill is there already, and more people only bring more illness.
THRESHOLDS = {
    2: (-14, 3), 3: (-6, 11), 4: (0, 18), 5: (5, 22), 6: (9, 26), 7: (12, 28), 8: (14, 29), 9: (16, 30), 10: (16, 30),
    11: (16, 30), 12: (16, 30), 13: (15, 29), 14: (15, 28), 15: (13, 28), 16: (12, 27), 17: (11, 26), 18: (10, 24),
    19: (8, 22),
}  # fmt: skip
# With no line on children a small colony loses fewer points, and a large one gains fewer.
FAMILY_THRESHOLDS = {
    2: (-12, 4), 3: (-5, 12), 4: (1, 18), 5: (5, 22), 6: (8, 25), 7: (11, 27), 8: (13, 28), 9: (14, 29), 10: (15, 29),
    11: (15, 29), 12: (15, 29), 13: (15, 28), 14: (15, 28), 15: (14, 27), 16: (14, 27), 17: (13, 26), 18: (12, 25),
    19: (11, 23),
}  # fmt: skip
# Players → what a harsh world adds to both. An odd table has one more to choose from for the same seats.
HARSH = {
    4: 8, 5: 11, 6: 13, 7: 17, 8: 16, 9: 19, 10: 17, 11: 19, 12: 17, 13: 18, 14: 16, 15: 17, 16: 16, 17: 17, 18: 16,
    19: 17, 20: 15,
}  # fmt: skip
HARSH_BY_MODE = {Mode.CLASSIC: 0, Mode.QUICK: -1, Mode.HARDCORE: -2}
"""The shorter modes vote on fewer open traits, and Hardcore has no card to cure or retrain."""

LONG_TERMS = (24, 60)
"""Months from which hunger and illness weigh one step more."""
MONTHS_FOR_A_BIRTH = 9
FERTILE_UNTIL = {Sex.FEMALE: 45, Sex.MALE: 65}
STAND_INS = (Trait.HOBBY, Trait.BAGGAGE, Trait.FACT)
"""Every extra trait stands in too."""


def score_game(game: Game, survivors: Sequence[Seat]) -> Score:
    """The score with these players inside, whether or not they really are."""
    colony = Colony(game.catastrophe, game.bunker, {seat: game.players[seat].hand for seat in survivors})
    threat = next(each for each in game.reserve.threats if not each.birth or colony.birth_is_possible())
    traitors = [Line(Topic.TRAITOR, TRAITOR, (Source(seat),)) for seat in survivors if game.players[seat].traitor]
    lines = (*colony.lines(family=game.options.family), *traitors, colony.meet(threat))
    return Score(lines, threat, *thresholds(game.options, len(game.players), game.bunker.seats))


def thresholds(options: Options, players: int, seats: int) -> tuple[int, int]:
    """The totals from which the colony survives, and thrives."""
    survive_at, thrive_at = (FAMILY_THRESHOLDS if options.family else THRESHOLDS)[seats]
    if not options.harsh:
        return survive_at, thrive_at
    more = HARSH[players] + HARSH_BY_MODE[options.mode]
    return survive_at + more, thrive_at + more


@dataclass(frozen=True)
class Colony:
    """Some people in a bunker."""

    catastrophe: Catastrophe
    bunker: Bunker
    hands: Mapping[Seat, Hand]

    def lines(self, *, family: bool) -> Iterator[Line]:
        for skill in self.catastrophe.needs:
            yield self._skill(Topic.NEED, skill)
        yield self._skill(Topic.DOCTOR, Tag.MEDICINE)
        yield self._skill(Topic.FOOD, Tag.FOOD, without_expert=HUNGER_PER_LONG_TERM * self._long_term)
        if not family:
            parents = self._expecting() or self._couple()
            yield Line(Topic.CHILDREN, CHILDREN if parents else NO_CHILDREN, parents)
        yield from list(self._illnesses()) or [Line(Topic.ILLNESS, 0)]
        for feature in self.bunker.features:
            yield Line(Topic.FEATURE, self._feature_points(feature), (Source(card=feature),))

    def meet(self, threat: Threat) -> Line:
        people = [found for skill in threat.beaten_by if (found := self._best_at(skill))]
        people.sort(key=lambda found: found.trait is not Trait.PROFESSION)
        equipment = [Source(card=each) for each in self.bunker.features if set(each.tags) & set(threat.beaten_by)]
        if answers := people + equipment:
            return Line(Topic.THREAT, THREAT_BEATEN, (answers[0],))
        return Line(Topic.THREAT, THREAT_LOST)

    def birth_is_possible(self) -> bool:
        return bool(self._expecting() or (self._couple() and self.bunker.months >= MONTHS_FOR_A_BIRTH))

    @property
    def _long_term(self) -> int:
        return sum(self.bunker.months >= months for months in LONG_TERMS)

    @cached_property
    def _skilled(self) -> list[Trait]:
        return skilled_traits(next(iter(self.hands.values()), {}))

    def _skill(self, topic: Topic, skill: Tag, *, without_expert: int = 0) -> Line:
        best = self._best_at(skill)
        if best is None:
            return Line(topic, NOBODY + without_expert, (), skill)
        return Line(topic, EXPERT if best.trait is Trait.PROFESSION else STAND_IN + without_expert, (best,), skill)

    def _best_at(self, skill: Tag) -> Source | None:
        for trait in self._skilled:
            for seat, hand in self.hands.items():
                if skill in hand[trait].tags:
                    return Source(seat, trait, hand[trait])
        return None

    def _expecting(self) -> tuple[Source, ...]:
        return tuple(
            Source(seat, Trait.BIOLOGY, hand[Trait.BIOLOGY])
            for seat, hand in self.hands.items()
            if Tag.PREGNANT in hand[Trait.BIOLOGY].tags
        )

    def _couple(self) -> tuple[Source, ...]:
        fertile: dict[Sex, Source] = {}
        for seat, hand in self.hands.items():
            if sex := fertile_sex(hand):
                fertile.setdefault(sex, Source(seat, Trait.BIOLOGY, hand[Trait.BIOLOGY]))
        return tuple(fertile.values()) if len(fertile) == len(Sex) else ()

    def _illnesses(self) -> Iterator[Line]:
        for seat, hand in self.hands.items():
            health = hand[Trait.HEALTH]
            if points := illness_points(health):
                points += ILLNESS_PER_LONG_TERM * self._long_term
                yield Line(Topic.ILLNESS, points, (Source(seat, Trait.HEALTH, health),))

    def _feature_points(self, feature: Card) -> int:
        points = HAZARD if Tag.HAZARD in feature.tags else 0
        if not vital_skills(self.catastrophe).isdisjoint(feature.tags):
            return points + NEEDED_FEATURE
        return points if SKILLS.isdisjoint(feature.tags) else points + HANDY_FEATURE


def stands_in(trait: Trait) -> bool:
    return trait in STAND_INS or trait not in TRAITS


def skilled_traits(hand: Hand) -> list[Trait]:
    """Those whose skills count. The profession comes first, since the first card with a skill is the one that does."""
    return [trait for trait in in_order(hand) if trait is Trait.PROFESSION or stands_in(trait)]


def vital_skills(catastrophe: Catastrophe) -> set[Tag]:
    return {*catastrophe.needs, Tag.MEDICINE, Tag.FOOD}


def fertile_sex(hand: Hand) -> Sex | None:
    """The sex of one who can become a parent, as far as these cards tell."""
    person = hand.get(Trait.BIOLOGY)
    if person is None or person.sex is None or (person.age or 0) > FERTILE_UNTIL[person.sex]:
        return None
    return None if any(Tag.INFERTILE in card.tags for card in hand.values()) else person.sex


def illness_points(health: Card) -> int:
    points = GRAVE if Tag.GRAVE in health.tags else ILL if Tag.ILL in health.tags else 0
    return points + CONTAGIOUS if Tag.CONTAGIOUS in health.tags else points
