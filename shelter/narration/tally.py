"""A ballot in words: who has how many votes against them, and from whom."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from shelter.i18n.translator import Translator
from shelter.narration.item import Item
from shelter.rules.facts import BallotClosed
from shelter.rules.phases import Seat
from shelter.rules.view import View


class Row(NamedTuple):
    name: str
    votes: int
    voters: list[str]


def closed_tally(ballot: BallotClosed, names: Sequence[str], t: Translator) -> list[Row]:
    return _rows(ballot.votes, ballot.weights, ballot.audience, names, t)


def open_tally(game: View, names: Sequence[str], t: Translator) -> list[Row]:
    """Of the open ballot under way."""
    return _rows(game.open_votes, game.effects.unusual_weights(game.open_votes), game.audience_vote, names, t)


def tally_item(row: Row, t: Translator) -> Item:
    return Item(t("log-voters", names=", ".join(row.voters)), "vote", t("log-votes", name=row.name, count=row.votes))


def ballot_title(ballot: BallotClosed, t: Translator) -> str:
    if not ballot.votes and ballot.audience is None:
        return t("ballot-empty")
    return t("ballot-final" if ballot.final else "ballot-closed")


def voters_by_target(votes: Mapping[Seat, Seat], totals: Mapping[Seat, int]) -> dict[Seat, list[Seat]]:
    """Most counted votes first."""
    targets = sorted(set(votes.values()), key=lambda target: (-totals.get(target, 0), target))
    return {target: [voter for voter in votes if votes[voter] == target] for target in targets}


def voter_text(name: str, weight: int | None, t: Translator) -> str:
    """Without its weight, a gagged or a doubled vote looks like a miscount."""
    return name if weight is None else t("voter-doubled" if weight else "voter-gagged", name=name)


def _rows(
    votes: Mapping[Seat, Seat], weights: Mapping[Seat, int], audience: Seat | None, names: Sequence[str], t: Translator
) -> list[Row]:
    if audience is not None:
        votes, names = {**votes, len(names): audience}, [*names, t("voter-audience")]
    totals = Counter[Seat]()
    for voter, target in votes.items():
        totals[target] += weights.get(voter, 1)
    return [
        Row(names[target], totals[target], [voter_text(names[each], weights.get(each), t) for each in voters])
        for target, voters in voters_by_target(votes, totals).items()
    ]
