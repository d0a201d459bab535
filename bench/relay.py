"""Measures the call's relay with twelve synthetic players, beside Janus. The figures are in docs/engineering/call.md.

It needs Linux, iproute2 and Debian's janus. The players connect over real ICE, DTLS and SRTP in a network namespace:
each sends two layers, one is the speaker, and three talk. Figures are medians of the runs, with the server pinned to
one core, using uvloop and sendmmsg.
Delay runs from a packet's encryption to the kernel's stamp of its arrival. Upload includes IP headers.
"""

import argparse
import asyncio
import gc
import itertools
import json
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable
from dataclasses import astuple
from statistics import median

from arguments import positive
from synthetic.janus_server import JanusServer, janus_libraries
from synthetic.shelter_server import ShelterServer
from synthetic.stage import Sample, playing
from synthetic.table import EVERY_VIDEO, MOST_SEATS, SEATS, VIDEOS_ON_A_PHONE, Table

# Janus will not use loopback, so both servers get an interface that leads nowhere, in a namespace with no way out.
ADDRESS = "10.77.0.1"
ENTER_NAMESPACE = ("unshare", "--map-root-user", "--net")
MAKE_NETWORK = (
    "link set lo up",
    "link add near type veth peer name far",
    f"address add {ADDRESS}/24 dev near",
    "link set near up",
    "link set far up",
)
MAX_P99_MS, MIN_DELIVERED = 5, 0.999
JOINS = 3

Figures = dict[str, float]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line of JSON")
    parser.add_argument("--runs", type=positive, default=5, help="runs of each server (default 5)")
    parser.add_argument("--seconds", type=positive, default=8, help="length of a measurement (default 8)")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--memory", type=positive, metavar="MINUTES", help="instead, watch one table's memory")
    instead.add_argument("--capacity", action="store_true", help="instead, add tables until one core falls behind")
    parser.add_argument("--in-namespace", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if not (args.memory or args.capacity or janus_libraries()):
        sys.exit("The comparison needs Debian's Janus: apt install janus")
    if not args.in_namespace:
        return run_again_in_a_namespace()

    # The players' own pauses would bunch their packets together.
    gc.disable()
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start")
    if args.memory:
        figures = asyncio.run(memory(args.memory))
    elif args.capacity:
        figures = asyncio.run(capacity(args.seconds))
    else:
        figures = asyncio.run(comparison(args.runs, args.seconds))
        figures |= asyncio.run(phones(args.runs, args.seconds))
        figures |= asyncio.run(most_phones(args.seconds))
    if args.json:
        print(json.dumps({name: round(value, 5) for name, value in figures.items()}))
    return 0


def run_again_in_a_namespace() -> int:
    ip = shutil.which("ip", path=f"{os.environ['PATH']}:/usr/sbin:/sbin")
    if not ip or not shutil.which("unshare") or subprocess.run([*ENTER_NAMESPACE, "true"]).returncode:
        sys.exit("This needs Linux, iproute2, and the right to make a network namespace (root always has it).")
    script = " && ".join([*(f"{ip} {step}" for step in MAKE_NETWORK), 'exec "$@"'])
    return subprocess.call([*ENTER_NAMESPACE, "sh", "-c", script, "sh", sys.executable, *sys.argv, "--in-namespace"])


async def comparison(runs: int, seconds: int) -> Figures:
    ours: list[Sample] = []
    theirs: list[Sample] = []
    print("\nEveryone receives everything:")
    for run in range(runs):
        # In turns and with the same seed, so that both meet the same machine and the same packets.
        # The table is on one relay, which shares its port as it does by default on any machine with two cores.
        async with ShelterServer(ADDRESS, relays=2) as shelter, playing(shelter, EVERY_VIDEO, run) as stage:
            ours.append(show(f"Shelter, run {run + 1}", await stage.measure(seconds)))
        async with JanusServer(ADDRESS) as janus, playing(janus, EVERY_VIDEO, run) as stage:
            theirs.append(show(f"Janus, run {run + 1}", await stage.measure(seconds)))
    typical = show("Shelter, median", median_of(ours))
    janus_p99_ms = show("Janus, median", median_of(theirs)).p99_ms
    ratios = [our.cpu / their.cpu for our, their in zip(ours, theirs, strict=True)]
    print(f"CPU ÷ Janus's: {median(ratios):.2f} (runs from {min(ratios):.2f} to {max(ratios):.2f})")
    delays = {"p99_ms": typical.p99_ms, "janus_p99_ms": janus_p99_ms}
    return {"cpu_ratio_to_janus": median(ratios), **delays, "delivered": typical.delivered}


async def phones(runs: int, seconds: int) -> Figures:
    print(f"\nTwelve phones, each showing {VIDEOS_ON_A_PHONE} videos:")
    samples, longest_waits = [], []
    for run in range(runs):
        async with ShelterServer(ADDRESS) as server, playing(server, VIDEOS_ON_A_PHONE, run) as stage:
            samples.append(show(f"Shelter, run {run + 1}", await stage.measure(seconds / 2)))
            # One straight after another, so that they meet the throttle on keyframe requests.
            longest_waits.append(max([await rejoin(server, stage.tables[0], slot) for slot in range(1, JOINS + 1)]))
    typical = show("Shelter, median", median_of(samples))
    waits = f"median {median(longest_waits):.2f} s, worst {max(longest_waits):.2f} s"
    print(f"From dialling to the speaker's first whole keyframe, the slowest of {JOINS} joiners: {waits}")
    return {"phones_upload_mbps": typical.upload_mbps}


async def most_phones(seconds: int) -> Figures:
    print(f"\n{MOST_SEATS} phones:")
    async with ShelterServer(ADDRESS) as server, playing(server, VIDEOS_ON_A_PHONE, 0, MOST_SEATS) as stage:
        return {"twenty_phones_upload_mbps": show("Shelter", await stage.measure(seconds)).upload_mbps}


async def memory(minutes: int) -> Figures:
    print("\nEveryone receives everything; every 20 s the floor passes on and a player reconnects:")
    sizes = []
    async with ShelterServer(ADDRESS) as server, playing(server, EVERY_VIDEO, 0) as stage:
        [table] = stage.tables
        for turn in range(minutes * 3):
            table.give_floor(turn % SEATS)
            server.follow(table)
            await rejoin(server, table, (turn + 6) % SEATS)
            await asyncio.sleep(2)
            sizes.append(show(f"turn {turn + 1}", await stage.measure(18)).memory_mb)
    return {"memory_first_minute_mb": sizes[2], "memory_last_mb": sizes[-1], "memory_peak_mb": max(sizes)}


async def capacity(seconds: int) -> Figures:
    print(f"\nTables of phones on one core, while p99 is within {MAX_P99_MS} ms and {MIN_DELIVERED:.1%} is delivered:")
    async with ShelterServer(ADDRESS) as server, playing(server, VIDEOS_ON_A_PHONE, 0) as stage:
        for count in itertools.count(1):
            sample = median_of([await stage.measure(seconds / 3) for _ in range(3)])
            show(f"{count} at once", sample)
            if sample.p99_ms > MAX_P99_MS or sample.delivered < MIN_DELIVERED:
                break
            await stage.add_table()
    print(f"One core carries {count - 1}; the players took {sample.players_cpu:.0%} of theirs in the last step.")
    return {"tables_on_one_core": count - 1}


async def rejoin(server: ShelterServer, table: Table, slot: int) -> float:
    """Seconds from dialling until the speaker's picture can be drawn."""
    player = table.players[slot]
    await server.leave(player)
    dialled = time.time()
    async with asyncio.timeout(30):
        await server.join(table, player)
        while table.speaker not in player.first_picture:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return player.first_picture[table.speaker] - dialled


def median_of(samples: Iterable[Sample]) -> Sample:
    return Sample(*map(median, zip(*map(astuple, samples), strict=True)))


def show(name: str, sample: Sample) -> Sample:
    load = f"CPU {sample.cpu:5.1%}  {sample.packets_a_second:5.0f} packets/s  {sample.upload_mbps:5.1f} Mbit/s"
    quality = f"delivered {sample.delivered:7.2%}  delay p50 {sample.p50_ms:.2f} p99 {sample.p99_ms:5.2f} ms"
    print(f"  {name:<16} {load}  {quality}  {sample.memory_mb:.1f} MB", flush=True)
    return sample


if __name__ == "__main__":
    sys.exit(main())
