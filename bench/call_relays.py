"""Tables on two relays ÷ on one, by CPU time. The figures are in docs/engineering/call.md.

Two servers run side by side, so that both meet the same machine. One has a relay with the port to itself. The other
has two that share theirs, and twice the tables. A relay is full when its core is, so the ratio is twice the CPU of the
lone relay, divided by that of the busier of the two. Each table is twelve synthetic phones.
"""

import argparse
import asyncio
import json
import os
import sys

import psutil

from arguments import positive
from synthetic.shelter_server import ShelterServer
from synthetic.stage import Stage
from synthetic.table import VIDEOS_ON_A_PHONE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line of JSON")
    parser.add_argument("--tables", type=positive, default=1, metavar="N", help="on each relay; default 1")
    parser.add_argument("--seconds", type=positive, default=20, metavar="N", help="default 20")
    args = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start", flush=True)
    figures = asyncio.run(compare(args.tables, args.seconds))
    for name, value in figures.items():
        print(f"{name}: {value:.2f}")
    if args.json:
        print(json.dumps({name: round(value, 3) for name, value in figures.items()}))
    return 0


async def compare(tables: int, seconds: int) -> dict[str, float]:
    async with ShelterServer("127.0.0.1", relays=1) as one, ShelterServer("127.0.0.1", relays=2) as two:
        stages = [Stage(server, VIDEOS_ON_A_PHONE, seed=0) for server in (one, two)]
        for stage in [stages[0], stages[1], stages[1]] * tables:
            await stage.add_table()
        relays = [*one.relay.processes, *two.relay.processes]
        assert [len(relay.rooms) for relay in relays] == [tables] * 3
        processes = [psutil.Process(relay.pid) for relay in relays]
        for process in processes:
            process.cpu_percent()
        samples = await asyncio.gather(*(stage.measure(seconds) for stage in stages))
        lone, *pair = (process.cpu_percent() for process in processes)
        for player in (player for stage in stages for table in stage.tables for player in table.players):
            await player.stop()
    return {
        "lone_relay_cpu_percent": lone,
        "busier_of_two_cpu_percent": max(pair),
        "delivered_by_one_percent": 100 * samples[0].delivered,
        "delivered_by_two_percent": 100 * samples[1].delivered,
        "tables_on_two_to_one": 2 * lone / max(pair),
    }


if __name__ == "__main__":
    sys.exit(main())
