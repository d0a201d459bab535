"""The call where UDP is silently dropped, in network namespaces. The figures are in docs/engineering/call.md.

Two Chromium pages, each 100 ms there and back from the server, sit with ten synthetic players, all twelve on the
socket. Three talk. The speaker beeps once a second, timed from the microphone's track to the listener's <audio> track,
so a device's own buffers are not counted. Connecting is timed from the table's appearance.

One machine stands in for thirteen. So the speaker's page, which sends all that a speaker does, hides others' pictures.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from harness.browser.callers import PLAIN_MICROPHONE, Caller
from harness.browser.friends import Evening, seed_where
from harness.browser.route_probe import is_on
from harness.browser.server import Server
from harness.network.lab import Host
from harness.network.town import open_town
from shelter.rules.phases import Speech
from synthetic.table import SEATS

ROUND_TRIP_MS = 100
SETTLE = 4
BEEP_GAP_MS = 1000
PHONE_SCREEN = {"width": 360, "height": 740}

Figures = dict[str, float]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line of JSON")
    parser.add_argument("--runs", type=int, choices=range(1, 100), default=3, metavar="N", help="default 3")
    parser.add_argument("--seconds", type=int, choices=range(10, 600), default=60, metavar="N", help="default 60")
    parser.add_argument("--free-tunnel", action="store_true", help="keep to the rate of a free tunnel")
    args = parser.parse_args()
    if sys.platform != "linux" or os.geteuid():
        sys.exit("This needs Linux and root, to make network namespaces.")

    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start")
    with TemporaryDirectory() as folder, sync_playwright() as playwright, open_town(playwright, Path(folder)) as town:
        server = town.serve()
        server.share_call(None, None, args.free_tunnel)
        mouth, ear = callers = town.callers(2, round_trip_ms=ROUND_TRIP_MS, bypass_csp=True, viewport=PHONE_SCREEN)
        for each in callers:
            each.context.add_init_script(Path(__file__).with_suffix(".js").read_text() + PLAIN_MICROPHONE)
            each.link.block_udp()
        mouth.context.add_init_script("if (location.host) beepIntoMicrophone()")
        mouth.link.block_tcp(server.process.media_port)
        evening = Evening(server, callers, call=True)
        figures = connecting(ear, "tcp", args.runs)
        ear.link.block_tcp(server.process.media_port)
        figures |= connecting(ear, "socket", args.runs)
        with synthetic_players(town.lab.server, evening.url, SEATS - len(callers)):
            give_host_the_floor(evening)
            figures |= mouth_to_ear(server, mouth, ear, args.seconds)
    if args.json:
        print(json.dumps({name: round(value, 3) for name, value in figures.items()}))
    return 0


def connecting(caller: Caller, route: str, runs: int) -> Figures:
    waits = []
    for _ in range(runs):
        caller.page.reload()
        outcome = caller.page.evaluate("connecting")
        assert outcome["route"] == route, outcome
        waits.append(outcome["seconds"])
    print(f"Connected by {route}, s: the slowest {max(waits):.1f}, the fastest {min(waits):.1f}", flush=True)
    return {f"connect_{route}_s": max(waits)}


@contextmanager
def synthetic_players(host: Host, table_url: str, count: int) -> Iterator[None]:
    bench = Path(__file__).parent
    command = (*host.prefix, sys.executable, "-m", "synthetic.socket_player", table_url, str(count))
    with subprocess.Popen(
        command, cwd=bench.parent, env=os.environ | {"PYTHONPATH": str(bench)}, stdout=subprocess.PIPE
    ) as players:
        try:
            assert players.stdout and players.stdout.readline(), "the synthetic players did not sit down"
            yield
            assert players.poll() is None, "a synthetic player lost the call"
        finally:
            players.kill()


def give_host_the_floor(evening: Evening) -> None:
    seed = seed_where(lambda game: game.dice("starter").choice(game.living) == 0, evening.state.options, SEATS)
    evening.start(seed=seed)
    while not (isinstance(phase := evening.game.phase, Speech) and phase.speaker == 0):
        evening.server.wind(5)
    evening.host.use_menu("pause")


def mouth_to_ear(server: Server, mouth: Caller, ear: Caller, seconds: int) -> Figures:
    print(f"Twelve are on the call; listening for {seconds} s", flush=True)
    for each in (mouth, ear):
        is_on(each, "socket")
    mouth.page.add_style_tag(content=".call-camera:not([data-mine]) { display: none }")
    ear.page.evaluate("listen()")
    time.sleep(SETTLE)
    ear.page.evaluate("timeTheGamesSocket()")
    family, start = server.process.family(), time.time() * 1000
    for process in (*family, psutil):
        process.cpu_percent()
    time.sleep(seconds)
    app, relay, machine = (process.cpu_percent() for process in (*family, psutil))
    pictures = ear.page.locator(".call-camera[data-pictured]:not([data-mine])").count()
    said = [at for at in mouth.page.evaluate("onsets") if start < at < start + seconds * 1000 - BEEP_GAP_MS]
    heard = ear.page.evaluate("onsets")
    # A beep that was lost, or later than the next one, counts as a whole second.
    delays = [min([BEEP_GAP_MS, *(end - at for end in heard if end > at)]) for at in said]
    print("Each beep, ms:", *map(round, delays))
    figures = {
        "mouth_to_ear_p50_ms": median(delays),
        "mouth_to_ear_p95_ms": p95(delays),
        "game_round_trip_p95_ms": p95(ear.page.evaluate("gameTrips")),
    }
    figures |= {"beeps": len(delays), "beeps_lost": delays.count(BEEP_GAP_MS), "pictures_at_the_ear": pictures}
    figures |= {"app_cpu_percent": app, "relay_cpu_percent": relay, "machine_cpu_percent": machine}
    for name, value in figures.items():
        print(f"{name}: {value:.0f}")
    return figures


def p95(values: list[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]


if __name__ == "__main__":
    sys.exit(main())
