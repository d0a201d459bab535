"""What the presenter notices. Each kind of remark is one record: its topic, its occasion, and when it holds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from shelter.narration.situation import Situation
from shelter.rules import facts
from shelter.rules.bots import is_ill
from shelter.rules.pack import Card, Tag, Trait
from shelter.rules.phases import Seat
from shelter.state.talk import Point

GRUDGE_ROUNDS = 3
GENERATION_GAP = 45
A_CROWD = 3
MIDDLE_ROUND = 3
TIMES_A_USUAL_SUSPECT = 3


class Occasion(Enum):
    TRAIT = auto()
    """A speaker has opened one."""
    DISCUSSION = auto()
    BALLOT = auto()


Say = Callable[..., Point]
"""Makes a point of the record's topic."""
Notice = Callable[[Situation, Say], Iterable[Point]]


@dataclass(frozen=True, slots=True)
class RemarkKind:
    occasions: tuple[Occasion, ...]
    notice: Notice


REMARKS: dict[str, RemarkKind] = {}


def remark(name: str, *occasions: Occasion) -> Callable[[Notice], Notice]:
    def register(notice: Notice) -> Notice:
        REMARKS[f"remark-{name}"] = RemarkKind(occasions, notice)
        return notice

    return register


@remark("fear-of-neighbour", Occasion.TRAIT, Occasion.DISCUSSION)
def fear_of_neighbour(now: Situation, say: Say) -> Iterable[Point]:
    return (say((x.a.seat, x.b.seat), (x.a.card, x.b.card)) for x in now.fears if x.b.seat is not None)


@remark("fear-of-bunker", Occasion.TRAIT, Occasion.DISCUSSION)
def fear_of_bunker(now: Situation, say: Say) -> Iterable[Point]:
    return (say((x.a.seat,), (x.a.card, x.b.card)) for x in now.fears if x.b.card in now.game.bunker.features)


@remark("fear-of-catastrophe", Occasion.TRAIT, Occasion.DISCUSSION)
def fear_of_catastrophe(now: Situation, say: Say) -> Iterable[Point]:
    return (say((x.a.seat,), (x.a.card,)) for x in now.fears if x.b.card == now.game.catastrophe)


@remark("gap-filled", Occasion.TRAIT)
def gap_filled(now: Situation, say: Say) -> Iterator[Point]:
    if (opened := now.just_now(facts.TraitOpened)) and not now.is_bot(opened.seat):
        for skill in opened.card.tags:
            if [card for seat in now.hands for card, each in now.offers(seat) if each is skill] == [opened.card]:
                yield say(skills=(skill,))


def _by_profession(now: Situation, skill: Tag) -> tuple[Seat, ...]:
    return tuple(seat for seat, card in _open(now, Trait.PROFESSION).items() if skill in card.tags)


def _open(now: Situation, trait: Trait) -> dict[Seat, Card]:
    return {seat: hand[trait] for seat, hand in now.hands.items() if trait in hand}


@remark("second-doctor", Occasion.DISCUSSION)
def second_doctor(now: Situation, say: Say) -> Iterator[Point]:
    if len(doctors := _by_profession(now, Tag.MEDICINE)) == 2:
        yield say(doctors)


@remark("colleagues", Occasion.DISCUSSION)
def colleagues(now: Situation, say: Say) -> Iterable[Point]:
    pairs = {skill: _by_profession(now, skill) for skill in Tag if skill is not Tag.MEDICINE}
    return (say(seats, skills=(skill,)) for skill, seats in pairs.items() if len(seats) == 2)


@remark("no-food", Occasion.DISCUSSION)
def no_food(now: Situation, say: Say) -> Iterator[Point]:
    if Tag.FOOD in now.missing_skills and not now.game.round.due:
        yield say()


@remark("no-doctor", Occasion.DISCUSSION)
def no_doctor(now: Situation, say: Say) -> Iterator[Point]:
    if Tag.MEDICINE in now.missing_skills and not now.game.round.due:
        yield say()


@remark("no-need-met", Occasion.DISCUSSION)
def no_need_met(now: Situation, say: Say) -> Iterator[Point]:
    if (needs := now.game.catastrophe.needs) and set(needs) <= set(now.missing_skills) and not now.game.round.due:
        yield say(skills=needs)


@remark("generations", Occasion.DISCUSSION)
def generations(now: Situation, say: Say) -> Iterator[Point]:
    ages = sorted((card.age, seat) for seat, card in _open(now, Trait.BIOLOGY).items() if card.age)
    if ages and (gap := ages[-1][0] - ages[0][0]) >= GENERATION_GAP:
        yield say((ages[-1][1], ages[0][1]), numbers=(gap,))


@remark("sick-bay", Occasion.DISCUSSION)
def sick_bay(now: Situation, say: Say) -> Iterator[Point]:
    if sum(map(is_ill, now.hands.values())) >= max(2, len(now.hands) / 2):
        yield say()


@remark("luggage", Occasion.DISCUSSION)
def luggage(now: Situation, say: Say) -> Iterator[Point]:
    if len(odd := [card for card in _open(now, Trait.BAGGAGE).values() if not card.tags]) > 1:
        yield say(cards=(odd[0], odd[-1]))


@remark("shy-of-health", Occasion.DISCUSSION)
def shy_of_health(now: Situation, say: Say) -> Iterator[Point]:
    if now.game.round.number >= MIDDLE_ROUND and not _open(now, Trait.HEALTH):
        yield say()


@remark("cards-unplayed", Occasion.DISCUSSION)
def cards_unplayed(now: Situation, say: Say) -> Iterator[Point]:
    holders = sum(now.game.seats[seat].holds_card for seat in now.hands)
    if holders > 1 and now.game.round.number >= now.game.last_round:
        yield say(numbers=(holders,))


def _votes(now: Situation) -> dict[Seat, Seat]:
    return now.logged(facts.BallotClosed)[-1].votes


def _first_votes(now: Situation) -> dict[Seat, Seat]:
    """None in a final ballot, where so few names are on offer that no pattern is a surprise."""
    return {} if now.logged(facts.BallotClosed)[-1].final else _votes(now)


def _audience_voted(now: Situation) -> bool:
    return now.logged(facts.BallotClosed)[-1].audience is not None


@remark("unanimous", Occasion.BALLOT)
def unanimous(now: Situation, say: Say) -> Iterator[Point]:
    votes = {} if _audience_voted(now) else _first_votes(now)
    for target in set(votes.values()):
        if len(rest := [each for voter, each in votes.items() if voter != target]) >= A_CROWD and set(rest) == {target}:
            yield say((target,))


@remark("grudge", Occasion.BALLOT)
def grudge(now: Situation, say: Say) -> Iterable[Point]:
    rounds = defaultdict(set)
    for number, ballot in now.ballots_by_round():
        for pair in ballot.votes.items():
            rounds[pair].add(number)
    return (say(pair) for pair in _votes(now).items() if len(rounds[pair]) == GRUDGE_ROUNDS)


@remark("turnaround", Occasion.BALLOT)
def turnaround(now: Situation, say: Say) -> Iterator[Point]:
    *earlier, ballot = now.logged(facts.BallotClosed)
    if ballot.final and earlier and (out := now.just_now(facts.Eliminated)):
        first = earlier[-1].totals
        leaders = [seat for seat, votes in first.items() if votes == max(first.values())]
        if len(leaders) == 1 and out.seat not in leaders:
            yield say((leaders[0],))


@remark("mutual", Occasion.BALLOT)
def mutual(now: Situation, say: Say) -> Iterator[Point]:
    if len(votes := _first_votes(now)) > A_CROWD:
        yield from (say(pair) for pair in votes.items() if votes.get(pair[1]) == pair[0])


@remark("all-differ", Occasion.BALLOT)
def all_differ(now: Situation, say: Say) -> Iterator[Point]:
    if len(set(_votes(now).values())) == len(_votes(now)) >= A_CROWD and not _audience_voted(now):
        yield say()


@remark("skill-lost", Occasion.BALLOT)
def skill_lost(now: Situation, say: Say) -> Iterator[Point]:
    """A bot says so itself, in its last word."""
    if (out := now.just_now(facts.Eliminated)) and not now.is_bot(out.seat):
        yield from (say(skills=(skill,)) for _, skill in now.offers(out.seat) if skill in now.missing_skills)


@remark("usual-suspect", Occasion.BALLOT)
def usual_suspect(now: Situation, say: Say) -> Iterator[Point]:
    if named := now.just_now(facts.SuspectsNamed):
        times = [seat for each in now.logged(facts.SuspectsNamed) for seat in each.suspects]
        yield from (say((seat,)) for seat in named.suspects if times.count(seat) == TIMES_A_USUAL_SUSPECT)
