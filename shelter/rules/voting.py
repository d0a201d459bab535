"""Ballots: casting a vote, counting, and who the totals make a suspect."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from random import Random

from msgspec.structs import replace

from shelter.rules.commands import CastVote, Reason, Refusal, SetAudienceVote
from shelter.rules.effects import Immunity
from shelter.rules.model import Game
from shelter.rules.phases import Seat, Vote

MOST_SUSPECTS = 3
FEWEST_CANDIDATES = 2
"""With fewer, somebody would have nobody to name."""


def open_vote(game: Game) -> Game:
    # Where Immunity repeats, those without it may have quit since it was played. It then protects nobody.
    exposed = without_immunity(game)
    return game.enter(Vote(exposed if len(exposed) >= FEWEST_CANDIDATES else game.living, {}))


def without_immunity(game: Game) -> tuple[Seat, ...]:
    return tuple(seat for seat in game.living if Immunity(seat) not in game.effects)


def cast_vote(game: Game, vote: CastVote) -> Game:
    ballot = game.phase
    if not isinstance(ballot, Vote):
        raise Refusal(Reason.NOT_NOW)
    if vote.target == vote.seat:
        raise Refusal(Reason.VOTE_FOR_SELF)
    if vote.target not in ballot.candidates:
        raise Refusal(Reason.NOT_A_CANDIDATE)
    if vote.seat in ballot.votes and (game.votes_are_open or ballot.votes[vote.seat] == vote.target):
        raise Refusal(Reason.ALREADY_VOTED)
    return replace(game, phase=replace(ballot, votes={**ballot.votes, vote.seat: vote.target}))


def set_audience_vote(game: Game, vote: SetAudienceVote) -> Game:
    ballot = game.phase
    if not (game.options.audience_vote and isinstance(ballot, Vote)):
        raise Refusal(Reason.NOT_NOW)
    if vote.target not in (None, *ballot.candidates):
        raise Refusal(Reason.NOT_A_CANDIDATE)
    return replace(game, phase=replace(ballot, audience=vote.target))


def count(game: Game, ballot: Vote) -> dict[Seat, int]:
    """Counted votes against each player who has any: most first, then in seat order."""
    totals = Counter[Seat](() if ballot.audience is None else (ballot.audience,))
    for voter, target in ballot.votes.items():
        totals[target] += game.effects.vote_weight(voter)
    return dict(sorted((+totals).items(), key=lambda total: (-total[1], total[0])))


def leaders(totals: dict[Seat, int], candidates: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Those tied for the lead. With no counted votes that is every candidate."""
    most = max(totals.values(), default=0)
    return tuple(sorted(seat for seat in candidates if totals.get(seat, 0) == most))


@dataclass(frozen=True, slots=True)
class Suspects:
    """In speaking order. A single suspect is out at once."""

    seats: tuple[Seat, ...]
    by_lot: tuple[Seat, ...] = ()


def pick_suspects(totals: dict[Seat, int], dice: Random) -> Suspects:
    """Take whole groups of equal totals while they fit. `totals` is as `count` gives it, and not empty."""
    taken: list[Seat] = []
    for _, members in groupby(totals, key=totals.__getitem__):
        group = list(members)
        if len(taken) + len(group) <= MOST_SUSPECTS:
            taken += group
            continue
        big_lead = len(taken) == 1 and 2 * totals[taken[0]] >= sum(totals.values())
        if len(taken) > 1 or big_lead:
            break
        drawn = sorted(dice.sample(group, MOST_SUSPECTS - len(taken)))
        return Suspects((*taken, *drawn), tuple(drawn))
    return Suspects(tuple(taken))
