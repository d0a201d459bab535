"""The colony's score. It takes any set of hands, so bots can weigh what they see with the same scales."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from shelter.rules.model import Bunker, Game, Hand
from shelter.rules.outcome import Line, Score, Source, Topic
from shelter.rules.pack import SKILLS, Card, Catastrophe, Sex, Tag, Threat, Trait
from shelter.rules.phases import Seat

EXPERT, STAND_IN, NOBODY = 10, 5, -4
HUNGER_PER_LONG_TERM = -4
CHILDREN, NO_CHILDREN = 4, -6
ILL, GRAVE, CONTAGIOUS, ILLNESS_PER_LONG_TERM = -2, -5, -2, -1
NEEDED_FEATURE, HANDY_FEATURE, HAZARD = 5, 1, -4
TRAITOR = -10
THREAT_BEATEN, THREAT_LOST = 3, -8

# Survivors → the totals at which the colony survives and thrives. docs/balance.md says how they are tuned.
THRESHOLDS = {2: (-8, 10), 3: (0, 19), 4: (7, 26), 5: (12, 31), 6: (16, 35), 7: (19, 38)}

LONG_TERMS = (24, 60)
"""Months from which hunger and illness weigh one step more."""
MONTHS_FOR_A_BIRTH = 9
FERTILE_UNTIL = {Sex.FEMALE: 45, Sex.MALE: 65}
STAND_INS = (Trait.HOBBY, Trait.BAGGAGE, Trait.FACT)


def score_game(game: Game, survivors: Sequence[Seat]) -> Score:
    """The score with these players inside, whether or not they really are."""
    colony = Colony(game.catastrophe, game.bunker, {seat: game.players[seat].hand for seat in survivors})
    threat = next(each for each in game.reserve.threats if not each.birth or colony.birth_is_possible())
    traitors = [Line(Topic.TRAITOR, TRAITOR, (Source(seat),)) for seat in survivors if game.players[seat].traitor]
    lines = (*colony.lines(family=game.options.family), *traitors, colony.meet(threat))
    survive_at, thrive_at = THRESHOLDS[min(max(game.bunker.seats, min(THRESHOLDS)), max(THRESHOLDS))]
    return Score(lines, threat, survive_at, thrive_at)


@dataclass(frozen=True, slots=True)
class Colony:
    """Some people in a bunker. A hand may be partial: what is missing counts for nothing."""

    catastrophe: Catastrophe
    bunker: Bunker
    hands: Mapping[Seat, Hand]

    def lines(self, *, family: bool) -> Iterator[Line]:
        for skill in self.catastrophe.needs:
            yield self._skill(Topic.NEED, skill, NOBODY)
        yield self._skill(Topic.DOCTOR, Tag.MEDICINE, NOBODY)
        yield self._skill(Topic.FOOD, Tag.FOOD, NOBODY + HUNGER_PER_LONG_TERM * self._long_term)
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

    def _skill(self, topic: Topic, skill: Tag, if_nobody: int) -> Line:
        if best := self._best_at(skill):
            return Line(topic, EXPERT if best.trait is Trait.PROFESSION else STAND_IN, (best,), skill)
        return Line(topic, if_nobody, (), skill)

    def _best_at(self, skill: Tag) -> Source | None:
        for trait in (Trait.PROFESSION, *STAND_INS):
            for seat, hand in self.hands.items():
                if trait in hand and skill in hand[trait].tags:
                    return Source(seat, trait, hand[trait])
        return None

    def _people(self) -> list[tuple[Seat, Hand, Card]]:
        return [(seat, hand, hand[Trait.BIOLOGY]) for seat, hand in self.hands.items() if Trait.BIOLOGY in hand]

    def _expecting(self) -> tuple[Source, ...]:
        return tuple(Source(seat, Trait.BIOLOGY, card) for seat, _, card in self._people() if Tag.PREGNANT in card.tags)

    def _couple(self) -> tuple[Source, ...]:
        fertile: dict[Sex, Source] = {}
        for seat, hand, card in self._people():
            infertile = any(Tag.INFERTILE in each.tags for each in hand.values())
            if card.sex and (card.age or 0) <= FERTILE_UNTIL[card.sex] and not infertile:
                fertile.setdefault(card.sex, Source(seat, Trait.BIOLOGY, card))
        return tuple(fertile.values()) if len(fertile) == len(Sex) else ()

    def _illnesses(self) -> Iterator[Line]:
        for seat, hand in self.hands.items():
            if (health := hand.get(Trait.HEALTH)) and (points := illness_points(health)):
                points += ILLNESS_PER_LONG_TERM * self._long_term
                yield Line(Topic.ILLNESS, points, (Source(seat, Trait.HEALTH, health),))

    def _feature_points(self, feature: Card) -> int:
        points = HAZARD if Tag.HAZARD in feature.tags else 0
        if not vital_skills(self.catastrophe).isdisjoint(feature.tags):
            return points + NEEDED_FEATURE
        return points if SKILLS.isdisjoint(feature.tags) else points + HANDY_FEATURE


def vital_skills(catastrophe: Catastrophe) -> set[Tag]:
    return {*catastrophe.needs, Tag.MEDICINE, Tag.FOOD}


def illness_points(health: Card) -> int:
    points = GRAVE if Tag.GRAVE in health.tags else ILL if Tag.ILL in health.tags else 0
    return points + CONTAGIOUS if Tag.CONTAGIOUS in health.tags else points
