"""Measures what an audience of 500 adds to the players' delay. The figures are in docs/engineering/performance.md.

Players: twelve from harness/crowd, at the shipped `shelter serve`. Their table is hurried to its first ballot, then
  acts four times a second at random moments, far more often than people do. The delay runs from a press to the moment
  that the last of the table's pages shows its effect.
Turns: in one run the table plays alone, then while the audience arrives, then watched; the audience leaves, and that
  is repeated. Arrival is counted apart: all 500 load the page and open their sockets, 100 a second.
Watchers: in a process of their own on the same cores, over HTTPS, ten to an address. Two in three read Russian. Each
  votes within 2 s of a ballot's opening, and one in five then changes their mind. The poll counts as a vote.
Checked: after each turn every watcher must be connected and show the table's phase, and votes must have been taken.

Left out: cameras and microphones, the stylesheet and fonts that a first visit loads, and a real network's delay.
"""

import argparse
import asyncio
import gc
import json
import math
import multiprocessing
import os
import platform
import random
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from urllib.parse import urlsplit

import uvloop

from arguments import positive
from harness.crowd import screen
from harness.crowd.party import LANGUAGES, NAMES, Party
from harness.crowd.server import Server
from harness.crowd.watcher import Watcher
from shelter.serving.connections import make_room_for
from shelter.state.limits import WATCHERS

ACTIONS_A_SECOND = 4
ARRIVALS_A_SECOND = 100
TO_AN_ADDRESS = 10
VOTES_WITHIN = 2.0
CHANGE_THEIR_MIND = 0.2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line of JSON")
    parser.add_argument("--watchers", type=positive, default=WATCHERS, help=f"default {WATCHERS}")
    parser.add_argument("--turns", type=positive, default=2, help="how often the audience comes (default 2)")
    parser.add_argument("--seconds", type=positive, default=20, help="of each turn, alone and watched (default 20)")
    args = parser.parse_args()

    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start")
    make_room_for(2 * args.watchers)
    # The players' own pauses would be counted against the server.
    gc.disable()
    figures = uvloop.run(measure(args.watchers, args.turns, args.seconds))
    figures = {name: round(value, 2) for name, value in figures.items()}
    print(json.dumps(figures) if args.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


async def measure(watchers: int, turns: int, seconds: int) -> dict[str, float]:
    delays: dict[str, list[float]] = {"alone": [], "arriving": [], "watched": []}
    cpu, votes, received = dict.fromkeys(delays, 0.0), 0, 0
    async with Server() as server:
        party = Party(server.url, 0)
        await party.sit_down()
        await party.choose("audience-vote")
        path = urlsplit(party.host.document.all("watch-link")[0].props["data-url"]).path
        while screen.phase(party.host) != "vote":
            await party.act()
        line, far_end = multiprocessing.Pipe()
        arguments = (far_end, server.url, path, watchers)
        process = multiprocessing.get_context("spawn").Process(target=audience, args=arguments, daemon=True)
        process.start()
        line.recv()

        async def play(case: str, until: Callable[[float], bool]) -> None:
            began, cpu_before = time.perf_counter(), server.cpu_seconds()
            while not until(time.perf_counter() - began):
                await asyncio.sleep(party.chance.uniform(0, 2 / ACTIONS_A_SECOND))
                delay = (await party.act()).seconds
                delays[case].append(math.inf if delay is None else 1000 * delay)
            cpu[case] += (server.cpu_seconds() - cpu_before) / (time.perf_counter() - began) / turns

        for _ in range(turns):
            await play("alone", lambda elapsed: elapsed > seconds)
            line.send("come")
            await play("arriving", lambda _: line.poll())
            line.recv()
            await play("watched", lambda elapsed: elapsed > seconds)
            line.send(screen.moment(party.host))
            votes, received = await asyncio.to_thread(line.recv)
        line.send(None)
        await asyncio.to_thread(process.join)
        await party.go_home()

    print("case      actions  p50 ms  p99 ms  worst ms  server CPU")
    for case, times in delays.items():
        p50, p99, worst = (percentile(times, share) for share in (0.5, 0.99, 1))
        print(f"{case:9} {len(times):7} {p50:7.1f} {p99:7.1f} {worst:9.1f} {cpu[case]:11.0%}")
    assert votes, "No ballot fell in a watched turn. Give it more --seconds."
    alone, watched = percentile(delays["alone"], 0.99), percentile(delays["watched"], 0.99)
    return {
        "players": len(NAMES),
        "watchers": watchers,
        "p99_ms_alone": alone,
        "p99_ms_watched": watched,
        "added_ms": watched - alone,
        "votes": votes,
        "bytes_a_watcher_an_action": received / watchers / len(delays["watched"]),
    }


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[math.ceil(len(times) * share) - 1]


def audience(line: Connection, url: str, path: str, size: int) -> None:
    uvloop.run(_come_and_go(line, url, path, size))


async def _come_and_go(line: Connection, url: str, path: str, size: int) -> None:
    """Told to come, it answers once all are in. Told a moment, it answers once all have seen that and left."""
    chance, votes, received = random.Random(0), 0, 0
    addresses = (f"127.0.1.{1 + number // TO_AN_ADDRESS}" for number in range(size))
    watchers = [Watcher(url, address, chance.choice(LANGUAGES)) for address in addresses]

    async def arrive(number: int, watcher: Watcher) -> None:
        await asyncio.sleep(number / ARRIVALS_A_SECOND)
        assert (await watcher.open(path)).connected, watcher.told

    async def vote_at_every_ballot(watcher: Watcher) -> None:
        nonlocal votes
        done = None
        while True:
            await watcher.sees(lambda: watcher.data["poll"] is not None and watcher.data["moment"] != done)  # noqa: B023
            done = watcher.data["moment"]
            for _ in range(1 + (chance.random() < CHANGE_THEIR_MIND)):
                await asyncio.sleep(chance.uniform(0, VOTES_WITHIN))
                if watcher.data["moment"] == done:
                    watcher.told.clear()
                    await watcher.vote(chance.choice(watcher.choices))
                    await watcher.sees(lambda: watcher.told)
                    votes += "vote" in watcher.told

    async def catch_up(watcher: Watcher, moment: str) -> None:
        await watcher.sees(lambda: watcher.data["moment"] == moment)

    line.send("ready")
    while await asyncio.to_thread(line.recv):
        await asyncio.gather(*(arrive(number, each) for number, each in enumerate(watchers)))
        voting = [asyncio.create_task(vote_at_every_ballot(each)) for each in watchers]
        received -= sum(each.bytes_received for each in watchers)
        line.send("all are in")
        moment = await asyncio.to_thread(line.recv)
        await asyncio.gather(*(catch_up(each, moment) for each in watchers))
        assert all(each.connected for each in watchers)
        received += sum(each.bytes_received for each in watchers)
        for task in voting:
            task.cancel()
        await asyncio.gather(*(each.leave() for each in watchers))
        line.send((votes, received))
    await asyncio.gather(*(each.quit() for each in watchers))


if __name__ == "__main__":
    main()
