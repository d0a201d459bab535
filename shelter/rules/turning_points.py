"""What the table did that is worth telling afterwards. Each finder reads a finished game and its log."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from shelter.rules.epilogue import illness_points, stands_in
from shelter.rules.facts import BallotClosed, CardPlayed, Eliminated, LotDrawn, Moderated, SuspectsNamed, Vetoed
from shelter.rules.model import Game
from shelter.rules.moderator_acts import DealTrait
from shelter.rules.outcome import Score
from shelter.rules.pack import Tag, Trait
from shelter.rules.phases import Seat

GRUDGE = 3
CLOSE_CALLS = 2
VOTES_FOR_UNANIMITY = 3

Kind = TypeVar("Kind")


class TurningPoint(NamedTuple):
    kind: str
    seats: tuple[Seat, ...]
    trait: Trait | None = None
    holder: int = 0
    """Which of `seats` holds the card in question, in `trait`."""


@dataclass(frozen=True)
class Record:
    game: Game
    score: Score
    log: Sequence[object]

    def facts(self, kind: type[Kind]) -> list[Kind]:
        return [entry for entry in self.log if isinstance(entry, kind)]

    def exits(self) -> Iterator[tuple[Seat, BallotClosed]]:
        """Each player who was voted out, with the ballot that decided it."""
        ballot = None
        for entry in self.log:
            if isinstance(entry, BallotClosed):
                ballot = entry
            elif isinstance(entry, Eliminated) and ballot:
                yield entry.seat, ballot

    def votes(self) -> Counter[tuple[Seat, Seat]]:
        """By voter and target."""
        return Counter(vote for ballot in self.facts(BallotClosed) for vote in ballot.votes.items())

    def lacking(self) -> list[Tag]:
        return [line.skill for line in self.score.lines if line.skill and not line.sources]


Finder = Callable[[Record], Iterator[TurningPoint]]
FINDERS: list[Finder] = []
"""The most telling first."""


def turning_points(record: Record) -> list[TurningPoint]:
    return [point for find in FINDERS for point in find(record)]


def finder(find: Finder) -> Finder:
    FINDERS.append(find)
    return find


@finder
def lost_experts(record: Record) -> Iterator[TurningPoint]:
    for skill in sorted(record.lacking(), key=lambda skill: skill is not Tag.MEDICINE):
        for seat, ballot in reversed(list(record.exits())):
            voters = [voter for voter, target in ballot.votes.items() if target == seat]
            counted = sorted(voter for voter in voters if ballot.weights.get(voter) != 0)
            if counted and skill in record.game.players[seat].card(Trait.PROFESSION).tags:
                kind = "lost-doctor" if skill is Tag.MEDICINE else "lost-expert"
                yield TurningPoint(kind, (seat, *counted), Trait.PROFESSION)


@finder
def fatal_swaps(record: Record) -> Iterator[TurningPoint]:
    for index, seat, target, trait in _last_swaps(record):
        out = next((entry.seat for entry in record.log[index:] if isinstance(entry, Eliminated)), None)
        if out == target:
            yield TurningPoint("swap-doomed", (seat, target), trait, holder=1)
        elif out == seat:
            yield TurningPoint("swap-backfired", (seat, target), trait)


@finder
def vetoes(record: Record) -> Iterator[TurningPoint]:
    for veto in record.facts(Vetoed):
        if not (player := record.game.players[veto.seat]).quit:
            yield TurningPoint("veto-saved" if player.alive else "veto-delayed", (veto.seat,))


@finder
def lots(record: Record) -> Iterator[TurningPoint]:
    for lot, result in zip(record.log, record.log[1:], strict=False):
        if isinstance(lot, LotDrawn) and isinstance(result, Eliminated):
            spared = [seat for seat in lot.among if seat != lot.drawn]
            yield TurningPoint("lot", (lot.drawn, max(spared, key=lambda seat: record.game.players[seat].alive)))


@finder
def secrets_kept(record: Record) -> Iterator[TurningPoint]:
    for seat in record.game.living:
        player = record.game.players[seat]
        trait = player.goal.trait if player.goal else None
        if trait and trait in player.kept_closed and trait not in player.closed_again:
            yield TurningPoint("secret-kept", (seat,), trait)


@finder
def hidden_talents(record: Record) -> Iterator[TurningPoint]:
    lacking = set(record.lacking())
    for seat, _ in record.exits():
        player = record.game.players[seat]
        for trait in player.kept_closed:
            if stands_in(trait) and lacking.intersection(player.card(trait).tags):
                yield TurningPoint("talent-hidden", (seat,), trait)


@finder
def grudges(record: Record) -> Iterator[TurningPoint]:
    for pair, count in record.votes().most_common():
        if count >= GRUDGE and set(pair) <= set(record.game.living):
            yield TurningPoint("grudge-inside", pair)


@finder
def hidden_illnesses(record: Record) -> Iterator[TurningPoint]:
    for seat in record.game.living:
        player = record.game.players[seat]
        if Trait.HEALTH in player.kept_closed and illness_points(player.card(Trait.HEALTH)):
            yield TurningPoint("health-hidden", (seat,), Trait.HEALTH)


@finder
def goals_about_others(record: Record) -> Iterator[TurningPoint]:
    votes, outs = record.votes(), dict(record.exits())
    for seat, player in enumerate(record.game.players):
        if player.goal and (target := player.goal.target) is not None and votes[seat, target]:
            if player.goal.kind == "together":
                yield TurningPoint("partner-betrayed", (seat, target))
            elif player.goal.kind == "keep_out" and target in outs:
                yield TurningPoint("rival-out", (seat, target))


@finder
def cards_played_by_survivors(record: Record) -> Iterator[TurningPoint]:
    living = record.game.living
    for _, seat, target, trait in _last_swaps(record):
        if seat in living and trait is not Trait.HEALTH:
            yield TurningPoint("swap-kept", (seat, target), trait)
    plays = [entry for entry in record.log if isinstance(entry, CardPlayed | Moderated)]
    for index, play in enumerate(plays):
        if isinstance(play, Moderated):
            continue
        lasted = not any(_moves(later, Trait.HEALTH) for later in plays[index + 1 :])
        if play.card == "sabotage" and play.seat in living:
            yield TurningPoint("sabotage", (play.seat,))
        elif play.card == "cure" and play.target is not None and play.target != play.seat and lasted:
            yield TurningPoint("cure", (play.seat, play.target))


@finder
def close_calls(record: Record) -> Iterator[TurningPoint]:
    for seat, count in Counter(seat for each in record.facts(SuspectsNamed) for seat in each.suspects).most_common():
        if count >= CLOSE_CALLS and seat in record.game.living:
            yield TurningPoint("close-calls", (seat,))


@finder
def plain_exits(record: Record) -> Iterator[TurningPoint]:
    exits = list(record.exits())
    for seat, ballot in exits:
        against_others = [voter for voter, target in ballot.votes.items() if seat not in (voter, target)]
        if not against_others and ballot.totals.get(seat, 0) >= VOTES_FOR_UNANIMITY:
            yield TurningPoint("unanimous", (seat,))
    if exits and not any(player.quit for player in record.game.players):
        yield TurningPoint("first-out", (exits[0][0],))


def _last_swaps(record: Record) -> Iterator[tuple[int, Seat, Seat, Trait]]:
    """Swaps after which no card moved that trait again, so the final hands show what changed places."""
    for index, play in enumerate(record.log):
        if isinstance(play, CardPlayed) and play.card.startswith("swap_") and play.target is not None:
            trait = Trait(play.card.removeprefix("swap_"))
            if not any(_moves(later, trait) for later in record.log[index + 1 :]):
                yield index, play.seat, play.target, trait


def _moves(play: object, trait: Trait) -> bool:
    if not isinstance(play, CardPlayed):
        return isinstance(play, Moderated) and isinstance(play.act, DealTrait) and play.act.trait == trait
    replaced = {"cure": Trait.HEALTH, "commotion": Trait.BAGGAGE, "retraining": Trait.PROFESSION}
    return play.card == f"swap_{trait}" or replaced.get(play.card) is trait
