"""What might have been: the one different choice that would have helped the colony most, and harmed it most."""

from functools import lru_cache

from msgspec import Struct, msgpack

from shelter.rules.epilogue import score_game
from shelter.rules.model import Game
from shelter.rules.pack import Verdict
from shelter.rules.phases import Epilogue, Seat

REMEMBERED_GAMES = 64


class Swap(Struct, frozen=True):
    """How the colony would have fared with the eliminated player `kept` inside, `instead_of` a survivor."""

    kept: Seat
    instead_of: Seat
    total: int
    verdict: Verdict


def best_and_worst_swap(game: Game) -> tuple[Swap | None, Swap | None]:
    """The best may still be no better than what happened, and the worst no worse. Ties go to the lowest seats."""
    # Every viewer of a finished game asks the same question. A game holds dicts, so its saved form is the key.
    return _extremes(msgpack.encode(game))


def swaps(game: Game) -> list[Swap]:
    """Every single swap in a finished game. One who quit could not have been kept."""
    living = game.living
    # A game that ended under other weights keeps its score, and today's totals would not compare with it.
    if not isinstance(game.phase, Epilogue) or score_game(game, living) != game.phase.outcome.score:
        return []
    eliminated = [seat for seat, player in enumerate(game.players) if not player.alive and not player.quit]
    return [_swap(game, kept, survivor) for kept in eliminated for survivor in living]


@lru_cache(maxsize=REMEMBERED_GAMES)
def _extremes(saved: bytes) -> tuple[Swap | None, Swap | None]:
    # The thresholds are the same for every swap, so the best total has the best verdict too.
    every = swaps(msgpack.decode(saved, type=Game))
    if not every:
        return None, None
    return max(every, key=lambda swap: swap.total), min(every, key=lambda swap: swap.total)


def _swap(game: Game, kept: Seat, instead_of: Seat) -> Swap:
    score = score_game(game, sorted({*game.living, kept} - {instead_of}))
    return Swap(kept, instead_of, score.total, score.verdict)
