"""Who may predict the game, and when."""

from shelter.rules.view import View
from shelter.state.view import TableView

BETS_CLOSED = ("vote", "justification", "final-vote")


def is_on_sidelines(view: TableView) -> bool:
    game = view.game
    if game is None or game.ending or view.moderating:
        return False
    if game.phase.endswith("vote"):
        return view.seat not in game.voters
    return view.seat is None or not (game.seats[view.seat].alive or game.speaker == view.seat)


def takes_bets(game: View) -> bool:
    return game.phase not in BETS_CLOSED and sum(player.alive for player in game.seats) > game.bunker.seats
