"""A vote or a "ready" that ends nothing. Over half of a game's actions are such, and they need no view built anew."""

from msgspec import Struct
from msgspec.structs import replace

from shelter.rules.phases import Discussion, Intro, Seat, Vote
from shelter.state.model import TableState
from shelter.state.view import TableView


class Turnout(Struct, frozen=True):
    """All that has changed for everyone but the `movers`."""

    movers: frozenset[Seat]
    acted: frozenset[Seat]
    open_votes: dict[Seat, Seat]

    def applied_to(self, view: TableView) -> TableView:
        assert view.game
        return replace(view, game=replace(view.game, acted=self.acted, open_votes=self.open_votes))


def turnout_between(before: TableState, after: TableState) -> Turnout | None:
    """None if anything else differs."""
    old, new = before.game, after.game
    if not (old and new) or replace(before, game=replace(old, phase=new.phase)) != after:
        return None
    match old.phase, new.phase:
        case (Intro(was), Intro(ready)) | (Discussion(was), Discussion(ready)):
            return Turnout(was ^ ready, ready, {})
        case Vote() as ballot, Vote(votes=votes) if replace(ballot, votes=votes) == new.phase:
            movers = frozenset([seat for seat, _ in ballot.votes.items() ^ votes.items()])
            return Turnout(movers, frozenset(votes), votes if new.votes_are_open else {})
    return None
