"""Plays on three nodes through kills, freezes and restarts of the database. The figures are in docs/cluster.md.

A run takes 7 minutes, and exits with 1 if an action is lost or a stale owner writes. --cost takes 2.

The cluster: the shipped `shelter cluster`, with HAProxy and a PostgreSQL that flushes, all on this machine's cores.
Players: tables of 12, 8, 6 and 4 from harness/crowd, over HTTPS, each acting about four times a second. A page that
  loses its socket waits a second, dials again, and reloads if no node knows it, as a browser's does.
Faults, in turn: kill -9 of a node that owns a table; SIGSTOP of one, which is woken once its tables play elsewhere;
  and a crash or a shutdown of the database, which stays down for a second.
Takeover: from a kill or a freeze until every table has made a new action and all its players have seen it.
Lost: an action that any one player saw, and that the database lacks when the pages are back or the fault is over.
Stale: a snapshot written by another process than the last to take that table, as the database's own triggers see it.
  The stale saves that the nodes themselves logged as refused are counted too, to show that there were some.
Cost: CPU time for an action on one, two and three nodes, with six tables of twelve that take turns. It covers the
  leases' upkeep, and leaves out the call and the voice. The log is what PostgreSQL writes ahead.
"""

import argparse
import asyncio
import json
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from arguments import positive
from harness.cluster import Cluster
from harness.crowd.cluster_cost import cost_of_an_action
from harness.crowd.cluster_faults import play_through_faults
from harness.postgres import Postgres

NODES = 3
SIZES = (12, 8, 6, 4)
TABLES_FOR_COST = 6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line of JSON")
    parser.add_argument("--faults", type=positive, default=50, help="default 50")
    parser.add_argument("--seed", type=int, default=0, help="for the faults' moments and victims (default 0)")
    parser.add_argument(
        "--cost", type=positive, nargs="?", const=80, metavar="N", help="instead, N actions a table (default 80)"
    )
    args = parser.parse_args()
    figures: dict[str, float] = {}
    with Postgres(flushing=True) as postgres:
        if args.cost:
            for nodes in range(1, NODES + 1):
                with started(postgres, nodes) as cluster:
                    cost = asyncio.run(cost_of_an_action(cluster, postgres, TABLES_FOR_COST, args.cost))
                figures |= {f"{name}_on_{nodes}": round(value, 2) for name, value in cost.items()}
        else:
            with started(postgres, NODES) as cluster:
                chance = random.Random(args.seed)
                figures = asyncio.run(play_through_faults(cluster, postgres, args.faults, SIZES, chance))
    print(json.dumps(figures) if args.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))
    return 1 if figures.get("lost_actions") or figures.get("stale_writes") else 0


@contextmanager
def started(postgres: Postgres, nodes: int) -> Iterator[Cluster]:
    with (
        TemporaryDirectory(prefix="shelter-bench-", ignore_cleanup_errors=True) as folder,
        Cluster(Path(folder), postgres.new_database(), nodes) as cluster,
    ):
        try:
            yield cluster
        finally:
            if "Traceback" in (log := cluster.supervisor.output) or sys.exception():
                print(log, file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
