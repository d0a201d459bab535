"""`shelter simulate`: bots play whole games, with no server."""

import argparse
import json
import secrets
import sys
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from shelter import packs
from shelter.commands.house_rule_flags import BadFlag, add_flags, chosen_rules
from shelter.commands.simulated_story import story_for_reading, story_json
from shelter.i18n.translator import LANGUAGES
from shelter.packs.story.choice import with_story
from shelter.rules import facts
from shelter.rules.bots import BOTS, Bot
from shelter.rules.commands import Play, Reason, Refusal, SetAudienceVote
from shelter.rules.deal import GAMES_REMEMBERED, cards_shown, check_size, deal
from shelter.rules.engine import step
from shelter.rules.game_length import likely_minutes
from shelter.rules.model import Game
from shelter.rules.options import MAX_PLAYERS, MIN_PLAYERS, MIN_PLAYERS_FOR_TRAITOR, Mode, Options
from shelter.rules.outcome import Outcome, Result
from shelter.rules.pack import Pack, Verdict
from shelter.rules.phases import Epilogue, Vote
from shelter.rules.view import awaited, own_view, view

MAX_GAMES = 10_000_000
BAD_USAGE = 2

WRONG_SIZE = f"--players must be from {MIN_PLAYERS} to {MAX_PLAYERS}."
REFUSALS = {
    Reason.TOO_FEW_PLAYERS: WRONG_SIZE,
    Reason.TOO_MANY_PLAYERS: WRONG_SIZE,
    Reason.TRAITOR_NEEDS_FIVE: f"--traitor needs {MIN_PLAYERS_FOR_TRAITOR} players or more.",
    Reason.TOO_MANY_SEATS: "--seats must be fewer than --players.",
    Reason.PACK_TOO_SMALL: "the pack has too few cards that fit together. Add cards without conditions.",
}
VERDICT_WORDS = {Verdict.THRIVES: "thrives", Verdict.BARELY: "barely survives", Verdict.DIES: "dies"}


@dataclass(frozen=True, slots=True)
class Played:
    """A finished game and its log."""

    game: Game
    outcome: Outcome
    log: list[facts.Fact]

    @property
    def traitor_won(self) -> bool:
        results = zip(self.game.players, self.outcome.results, strict=True)
        return any(player.traitor and result is Result.WIN for player, result in results)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=int, default=8, metavar="N", help=f"{MIN_PLAYERS} to {MAX_PLAYERS} (default: 8)")
    add("--mode", choices=[mode.value for mode in Mode], default=Mode.CLASSIC.value, help="(default: classic)")
    add("--games", type=int, default=100, metavar="N", help="how many to play (default: 100)")
    add("--seed", help="the same seed gives the same games (default: a new one)")
    add("--traitor", action="store_true", help="one player is a secret traitor")
    add("--family", action="store_true", help="leave out mature cards and the scoring of childbearing")
    add("--bots", choices=list(BOTS), default="random", help="(default: random)")
    add("--pack", type=Path, metavar="FILE", help="its decks replace the built-in ones")
    add("--json", action="store_true", help="print a line of JSON for each game, and nothing else")
    add("--story", choices=LANGUAGES, help="tell each ending in this language; the games are rematches at one table")
    add_flags(parser)


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.games <= MAX_GAMES:
        return _refuse(f"--games must be from 1 to {MAX_GAMES:,}.")
    seed = secrets.token_hex(4) if args.seed is None else args.seed
    if not seed.isprintable():
        return _refuse("--seed must be a number or printable text.")
    try:
        pack = _read_pack(args.pack)
        settings = {"mode": args.mode, "traitor": args.traitor, "family": args.family}
        options = convert(settings | chosen_rules(args, pack), Options)
        check_size(options, args.players)
        packs.check_playable(pack, args.players, args.family, options.extra_traits)
        series = play_rematches if args.story else play_many
        games = series(pack, options, args.players, BOTS[args.bots], seed=seed, games=args.games)
        if args.json:
            for played in games:
                print(json.dumps(as_json(played) | (story_json(played.game, args.story) if args.story else {})))
        elif args.story:
            for played in games:
                print(story_for_reading(played.game, args.story), end="\n\n")
        else:
            print(f"{args.players} players, {args.mode}, {args.bots} bots, seed {seed}")
            print("People would need about {} to {} minutes.".format(*likely_minutes(options, args.players)))
            _summarise(games, traitor=args.traitor)
    except Refusal as refusal:
        return _refuse(REFUSALS[refusal.reason])
    except (packs.PackError, BadFlag) as error:
        return _refuse(str(error))
    # A reader that has gone away must be noticed here, where the command handles it, and not at exit.
    sys.stdout.flush()
    return 0


def play_many(pack: Pack, options: Options, players: int, bot: Bot, *, seed: str, games: int) -> Iterator[Played]:
    for number in range(games):
        yield play(deal(pack, options, players, seed=f"{seed}/{number}", now=0), bot)


def play_rematches(pack: Pack, options: Options, players: int, bot: Bot, *, seed: str, games: int) -> Iterator[Played]:
    """Games with their stories, at a table that remembers what it has seen and heard."""
    earlier = deque[tuple[list[str], list[str]]](maxlen=GAMES_REMEMBERED)
    for number in range(games):
        recent = [key for cards, _ in earlier for key in cards]
        dealt = deal(pack, options, players, seed=f"{seed}/{number}", now=0, recent=recent)
        played = play(dealt, bot)
        game = with_story(played.game, played.log, [key for _, lines in earlier for key in lines])
        assert isinstance(game.phase, Epilogue)
        earlier.appendleft((cards_shown(game) + cards_shown(dealt), [line.key for line in game.phase.outcome.story]))
        yield Played(game, game.phase.outcome, played.log)


def play(game: Game, bot: Bot) -> Played:
    """Bots answer at once, so time stands still and no clock runs out. An audience names anyone, or nobody."""
    dice = Random(f"{game.seed}/bots")
    log: list[facts.Fact] = []
    while not isinstance(game.phase, Epilogue):
        if game.options.audience_vote and isinstance(game.phase, Vote):
            game, _ = step(game, SetAudienceVote(game.phase_id, dice.choice([None, *game.phase.candidates])), 0)
        # All who are awaited answer the same sight of the table, until a card changes it.
        table = view(game, None)
        for seat in awaited(game):
            move = bot(replace(table, own=own_view(game, seat)), dice)
            assert move is not None, "a bot always answers a table that waits for it"
            game, news = step(game, move, 0)
            log += news
            if isinstance(move, Play):
                break
    return Played(game, game.phase.outcome, log)


def as_json(played: Played) -> dict[str, Any]:
    return {
        "players": len(played.game.players),
        "mode": played.game.options.mode,
        "survivors": played.game.living,
        "colony": played.outcome.score.verdict,
        "cards_played": [fact.card for fact in played.log if isinstance(fact, facts.CardPlayed)],
        "rounds": _rounds(played.log),
    }


def _rounds(log: Iterable[facts.Fact]) -> list[dict[str, Any]]:
    rounds: list[dict[str, Any]] = []
    elimination: dict[str, Any] = {}
    for fact in log:
        match fact:
            case facts.RoundStarted(event=event):
                rounds.append({"event": event})
            case facts.QuotaSet(alive, seats, quota, starter):
                rounds[-1].update(alive=alive, seats=seats, quota=quota, starter=starter, eliminations=[])
            case facts.BallotClosed(final=False, totals=totals):
                elimination = {"totals": totals, "suspects": [], "final": None, "result": "out", "out": None}
                rounds[-1]["eliminations"].append(elimination)
            case facts.SuspectsNamed(suspects):
                elimination["suspects"] = suspects
            case facts.BallotClosed(final=True, totals=totals):
                elimination["final"] = totals
            case facts.LotDrawn():
                elimination["result"] = "lot"
            case facts.Tied():
                elimination["result"] = "tie"
            case facts.Vetoed():
                elimination["result"] = "veto"
            case facts.Eliminated(seat):
                elimination["out"] = seat
    return rounds


def _summarise(games: Iterable[Played], *, traitor: bool) -> None:
    verdicts = Counter[Verdict]()
    traitor_wins = 0
    started = time.perf_counter()
    for played in games:
        verdicts[played.outcome.score.verdict] += 1
        traitor_wins += played.traitor_won
    seconds, count = time.perf_counter() - started, verdicts.total()
    for verdict, words in VERDICT_WORDS.items():
        print(f"  {'the colony ' + words:<28}{verdicts[verdict] / count:7.1%}")
    if traitor:
        print(f"  {'the traitor wins':<28}{traitor_wins / count:7.1%}")
    print(f"{count} {'game' if count == 1 else 'games'} in {seconds:.2f} s, {count / seconds:.0f} a second")


def _read_pack(path: Path | None) -> Pack:
    if path is None:
        return packs.builtin_pack()
    return packs.combine(packs.builtin_pack(), packs.read_path(path, suggest=True), replace=True)


def _refuse(message: str) -> int:
    print(f"shelter simulate: {message}", file=sys.stderr)
    return BAD_USAGE
