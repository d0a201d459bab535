"""The votes as they land: those of an open ballot under way, or those of the one just closed."""

from collections.abc import Sequence

from shelter.narration.log import log_lines
from shelter.narration.tally import ballot_title, closed_tally, open_tally
from shelter.pages.components import Items, Node, Tally, When
from shelter.pages.table.session import TableSession
from shelter.rules import facts
from shelter.state.log_entries import Entry
from shelter.state.view import TableView

AFTER_A_BALLOT = ("justification", "final-vote", "last-word")
OUTCOMES = facts.SuspectsNamed | facts.LotDrawn | facts.Tied | facts.Vetoed | facts.Eliminated


def ballot(session: TableSession) -> None:
    def shown(view: TableView) -> tuple[str, int] | None:
        """Which ballot: an open one by its phase, a closed one by its place in the log."""
        game, log = view.game, session.table.log
        if game and (game.open_votes or game.audience_vote is not None):
            return "open", game.phase_id
        if not session.news.new_phase and when.value and when.value[0] == "closed":
            return when.value
        if not session.news.new_phase:
            return None
        # After a tie or a veto the next round begins at once, and its first speech still shows why.
        if view.phase in AFTER_A_BALLOT or any(isinstance(entry, facts.BallotClosed) for entry in session.news.entries):
            places = (place for place in reversed(range(len(log))) if isinstance(log[place], facts.BallotClosed))
            return next((("closed", place) for place in places), None)
        return None

    def build(which: tuple[str, int]) -> Node:
        with Node("section", "ballot", testid="ballot") as box:
            if which[0] == "open":
                _open_ballot(session)
            else:
                _closed_ballot(session, session.table.log[which[1] :])
        return box

    when = When(build)

    def draw(view: TableView) -> None:
        when.value = shown(view)

    session.on_news(when, draw, "game.open_votes")


def _open_ballot(session: TableSession) -> None:
    Node("h2", "", session.t("ballot-open"))
    tally = Tally(one_by_one=False)

    def draw(view: TableView) -> None:
        if game := view.game:
            tally.props["rows"] = list(map(tuple, open_tally(game, view.names, session.t)))

    session.follow(tally, draw)


def _closed_ballot(session: TableSession, entries: Sequence[Entry]) -> None:
    closed, t = entries[0], session.t
    assert isinstance(closed, facts.BallotClosed)
    Node("h2", "", ballot_title(closed, t))
    Tally(one_by_one=True).props["rows"] = list(map(tuple, closed_tally(closed, session.view.names, t)))
    Items("outcome", log_lines([entry for entry in entries if isinstance(entry, OUTCOMES)], session.view.names, t))
