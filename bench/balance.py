"""Measures the game's balance, for docs/engineering/balance.md. Exits with 1 if a target is missed.

It plays the games of `shelter simulate` from fixed seeds, and prints a row for each size and mode. A row is 2,000 games
with random bots and 2,000 with sensible ones. One standard error of a share is then about one point. Family tables are
measured only with --family.

Each game is judged twice. No bot knows the thresholds, so the sensible games also give the harsh world's verdicts. From
five players the random games have a traitor, who plays no differently: without that line of the score they give the
ordinary verdicts.

A random bot opens any trait, votes against anyone and plays every kind of card. A sensible bot shows its best side and
votes against the player whom the colony would miss least, as far as its own view tells.

Seat bias is how far the luckiest or unluckiest seat is from an equal share of the bunker, in standard errors, with
either kind of bot. The limit is 4. Deaths by catastrophe run from the mildest of the 24 to the deadliest. Each has only
about 83 games in a row, so much of that spread is chance.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import sqrt

from msgspec.structs import replace

from arguments import positive
from shelter.commands.simulate import play_many
from shelter.packs import builtin_pack
from shelter.rules.bots import BOTS
from shelter.rules.epilogue import thresholds
from shelter.rules.options import MAX_PLAYERS, MIN_PLAYERS, MIN_PLAYERS_FOR_TRAITOR, Mode, Options
from shelter.rules.outcome import Topic
from shelter.rules.pack import Verdict

EACH_VERDICT = (0.15, 0.55)
TRAITOR_WINS = (0.25, 0.50)
SENSIBLE_LEAD = 0.15
HARSH_THRIVES = (0.35, 0.50)
# A whole table compares over 1,200 seats with their fair share, so chance alone reaches 3 standard errors.
SEAT_ERRORS = 4.0

COLUMNS = (
    *("players", "mode", "thrives", "barely", "dies", "sensible thrive", "harsh", "traitor wins"),
    *("seat bias", "dies, by catastrophe", "games a second"),
)


@dataclass
class Tally:
    players: int
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    survivals: Counter[int] = field(default_factory=Counter)
    deaths: defaultdict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))
    traitor_wins: int = 0
    harsh_thrives: int = 0
    cpu_seconds: float = 0.0

    @property
    def games(self) -> int:
        return self.verdicts.total()

    def share(self, verdict: Verdict) -> float:
        return self.verdicts[verdict] / self.games

    def seat_bias(self) -> float:
        """How far the luckiest or unluckiest seat is from an equal share of the bunker, in standard errors."""
        fair = self.survivals.total() / self.players
        error = sqrt(fair * (1 - fair / self.games))
        return max(abs(self.survivals[seat] - fair) for seat in range(self.players)) / error


def main() -> int:
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, nargs="+", choices=sizes, default=sizes, metavar="N")
    parser.add_argument("--games", type=positive, default=2000, help="for each size, mode and kind of bot")
    parser.add_argument("--seed", default="", help="other games than the usual ones")
    parser.add_argument("--family", action="store_true")
    args = parser.parse_args()
    print_row(*COLUMNS)
    print_row(*["---"] * len(COLUMNS))
    missed = [
        f"Missed with {players} players, {mode}: {target}"
        for players in args.players
        for mode in Mode
        for target in report(Options(mode=mode, family=args.family), players, args.games, args.seed)
    ]
    for line in missed:
        print(line, file=sys.stderr)
    return 1 if missed else 0


def report(options: Options, players: int, games: int, seed: str) -> list[str]:
    """Prints one row, and gives the targets that it misses."""
    has_traitor = players >= MIN_PLAYERS_FOR_TRAITOR
    random = measure(replace(options, traitor=has_traitor), players, "random", games, seed)
    sensible = measure(options, players, "sensible", games, seed)
    traitor, harsh = random.traitor_wins / games if has_traitor else None, sensible.harsh_thrives / games
    shares = [random.share(verdict) for verdict in Verdict]
    thrives = sensible.share(Verdict.THRIVES)
    bias = max(random.seat_bias(), sensible.seat_bias())
    deaths = [sum(died) / len(died) for died in random.deaths.values()]
    print_row(
        players,
        options.mode,
        *(f"{share:.0%}" for share in (*shares, thrives, harsh)),
        "–" if traitor is None else f"{traitor:.0%}",
        f"{bias:.1f}",
        f"{min(deaths):.0%}–{max(deaths):.0%}",
        f"{games / random.cpu_seconds:.0f}",
    )
    targets = {
        "each verdict is common": all(EACH_VERDICT[0] <= share <= EACH_VERDICT[1] for share in shares),
        "choosing well matters": thrives - random.share(Verdict.THRIVES) >= SENSIBLE_LEAD,
        "a harsh world is harsh": HARSH_THRIVES[0] <= harsh <= HARSH_THRIVES[1],
        "the traitor has a fair chance": traitor is None or TRAITOR_WINS[0] <= traitor <= TRAITOR_WINS[1],
        "no seat has an advantage": bias < SEAT_ERRORS,
        "every catastrophe is survived and lost": all(0 < share < 1 for share in deaths),
    }
    return [target for target, met in targets.items() if not met]


def measure(options: Options, players: int, bots: str, games: int, seed: str) -> Tally:
    pack, tally = builtin_pack(), Tally(players)
    started = time.process_time()
    for played in play_many(pack, options, players, BOTS[bots], seed=f"{seed}{options.mode}-{players}", games=games):
        score = played.outcome.score
        verdict = replace(score, lines=tuple(line for line in score.lines if line.topic is not Topic.TRAITOR)).verdict
        _, harsh_thrive_at = thresholds(replace(options, harsh=True), players, played.game.bunker.seats)
        tally.harsh_thrives += score.total >= harsh_thrive_at
        tally.verdicts[verdict] += 1
        tally.survivals.update(played.game.living)
        tally.deaths[played.game.catastrophe.id].append(verdict is Verdict.DIES)
        tally.traitor_wins += played.traitor_won
    tally.cpu_seconds = time.process_time() - started
    return tally


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    sys.exit(main())
