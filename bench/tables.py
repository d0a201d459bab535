"""Measures how many tables of twelve the server carries. The figures are in docs/engineering/performance.md.

A run takes 4 minutes or more; --against takes 14, --cost 2 and 1 GB of temporary disk, and --churn takes 7.

Players: harness/crowd starts the shipped `shelter serve` with its SQLite database, on the same cores. Each player loads
  the real pages over HTTPS, holds a compressed WebSocket, answers pings and presses the buttons that the page shows.
  They draw nothing, and open no panel. Two in three read Russian.
Load: each table, in the classic mode, is first hurried to a random point of its game, and then acts at a random moment
  of every second, rematches included. A real table acts far less often.
Delay: from the press to the moment that the last of the twelve pages shows its effect. The slowest actions are a
  game's start and its epilogue, when twelve pages change whole, and those of other tables that wait behind them.
Lost: an action that one of the twelve never saw, or that the database does not hold afterwards. A tap that crosses its
  phase's deadline, and whose player is told so, is counted apart as late. So is an open vote whose ballot closes before
  the tap that confirms it.
Steps: the run goes on to 75 and 100 tables for as long as p99 stays within 100 ms. The last line of --json gives the
  largest step that held, or the first step if none did.
Memory: the server's resident set without the relay, less that of the server before anyone came.
A full server: it has --max-tables 50. Two newcomers a second sign in and ask for a table, and each must be refused.
Restart: the server gets kill -9. The time runs from starting the new process to a player's page showing their game.
  All 600 pages then dial at the same instant, and are resumed over their sockets. Those of the first release reload.
Against: the revision is checked out and run with this Python and its packages, played by its own crowd. At each step
  both are filled and then measured in turn, until each has passed 100 ms. At 50 tables they take --seconds turns of
  3 s, for the CPU of an action. Each is then killed and restarted three times, by turns, for the mean, and plays for
  --seconds before the next step. The one that waits still answers its pages' pings.
Cost: the server's CPU time for an action. Four tables in each case take turns, an action each, and like actions are
  compared with like. The long log is 5,000 entries, the most that a game's chat may fill. The stored games are copies
  of one played game, each with its own people, log and results.
Churn: quick games are played to their epilogue, three at a time, each with new people: nine in ten have 4 players and
  the tenth has 12. Ten games warm the server up, and memory is read after three quiet minutes.

Left out: cameras and microphones, speech synthesis, spectators, a real network's delay, and the limits by address,
which do not apply on loopback.
"""

import argparse
import gc
import json
import os
import platform

import uvloop

from arguments import positive
from harness.crowd.capacity import capacity
from harness.crowd.churn import churn
from harness.crowd.comparison import Contestant, checked_out, compare
from harness.crowd.cost import cost
from shelter.serving.connections import make_room_for
from shelter.state.limits import LOG_LENGTH

STEPS = (50, 75, 100)
FINER_STEPS = (20, 25, 30, 40, 50, 60, 75, 90, 100, 120, 150, 180, 200)
TABLES_COMPARED = 4
SOCKETS_A_TABLE = 30
PATCHES = ("outbox", "websocket", "closing", "garbage_collector")
WITHOUT = """
import asyncio, gc, shelter.cli, shelter.pages.nicegui_patches.{} as patch
patch.install = lambda *_: None
if hasattr(patch, "collect_when_idle"):
    patch.collect_when_idle = lambda: gc.enable() or asyncio.Event().wait()
shelter.cli.main()
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line of JSON")
    parser.add_argument("--seconds", type=positive, default=20, help="length of a measurement (default 20)")
    rival = parser.add_mutually_exclusive_group()
    rival.add_argument("--without", choices=PATCHES, help="compare with this tree less one patch, to see what it gains")
    rival.add_argument("--against", metavar="REVISION", help="run that git revision too, and give the ratios")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--tables", type=positive, nargs="+", metavar="N", help="the steps (default 50 75 100; finer with --against)"
    )
    instead.add_argument(
        "--cost",
        type=positive,
        nargs="?",
        const=10_000,
        metavar="GAMES",
        help="instead, an action's cost in the last round, and with finished games stored (default 10000)",
    )
    instead.add_argument(
        "--churn",
        type=positive,
        nargs="?",
        const=200,
        metavar="GAMES",
        help="instead, memory after games have come and gone (default 200)",
    )
    args = parser.parse_args()
    if (args.against or args.without) and (args.cost or args.churn):
        parser.error("--against and --without go with --tables and --seconds only")
    steps = sorted(args.tables or (FINER_STEPS if args.against else STEPS))

    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start")
    make_room_for(SOCKETS_A_TABLE * steps[-1])
    if args.against:
        with checked_out(args.against) as revision:
            figures = uvloop.run(compare(revision, steps, args.seconds))
    elif args.without:
        unpatched = Contestant(f"without {args.without}", program=("-c", WITHOUT.format(args.without)))
        figures = uvloop.run(compare(unpatched, steps, args.seconds))
    elif args.churn:
        figures = uvloop.run(churn(args.churn))
    else:
        # The players' own pauses would be counted against the server.
        gc.disable()
        figures = uvloop.run(
            cost(TABLES_COMPARED, LOG_LENGTH, args.cost) if args.cost else capacity(steps, args.seconds)
        )
    figures = {name: round(value, 3) for name, value in figures.items()}
    print(json.dumps(figures) if args.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
