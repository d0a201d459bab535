"""The votes as they land: those of an open ballot under way, or those of the one just closed."""

from collections.abc import Sequence

from msgspec import Struct

from shelter.narration.log import log_lines
from shelter.narration.tally import ballot_title, closed_tally, open_tally
from shelter.pages.components import Item, Node
from shelter.pages.table.broadcast import Telling, Values
from shelter.pages.table.session import TableSession
from shelter.rules import facts
from shelter.state.log_entries import PollClosed

AFTER_A_BALLOT = ("justification", "final-vote", "last-word")
OUTCOMES = PollClosed | facts.SuspectsNamed | facts.LotDrawn | facts.Tied | facts.Vetoed | facts.Eliminated


class Tally(Node, component="ballot.js"):
    """Who got how many votes, and from whom."""


class BallotModel(Struct):
    key: str
    """An open ballot goes by its phase, and a closed one by its place in the log."""
    title: str
    rows: Sequence[object]
    outcome: list[Item] | None = None
    """None while it is open."""


def ballot(session: TableSession) -> None:
    session.broadcast.add_for_news(_ballot)
    Tally()


def _ballot(now: Telling) -> Values:
    view, game, news, t = now.view, now.view.game, now.news, now.t
    if game is None or game.ending:
        return {}
    if game.open_votes or game.audience_vote is not None:
        return {"ballot": BallotModel(f"open {game.phase_id}", t("ballot-open"), open_tally(game, view.names, t))}
    was_closed = bool(now.last) and now.last["ballot"].outcome is not None
    if not news.new_phase and not (was_closed and news.erased):
        return now.last if was_closed else {}
    # After a tie or a veto the next round begins at once, and its first speech still shows why.
    has_just_closed = any(isinstance(entry, facts.BallotClosed) for entry in news.entries)
    return _last_closed(now) if view.phase in AFTER_A_BALLOT or has_just_closed or not news.new_phase else {}


def _last_closed(now: Telling) -> Values:
    names, log, t = now.view.names, now.log, now.t
    for place in reversed(range(len(log))):
        if isinstance(closed := log[place], facts.BallotClosed):
            outcome = log_lines([entry for entry in log[place:] if isinstance(entry, OUTCOMES)], names, t)
            rows = closed_tally(closed, names, t)
            return {"ballot": BallotModel(f"closed {place}", ballot_title(closed, t), rows, outcome)}
    return {}
