"""The call as real Chromium sees it, in network namespaces. It needs root. The figures are in docs/engineering/call.md.

A speaker and a viewer each have a link of their own to the server, with a round trip of 50 ms by default. Loss is
random, each way on both links. The camera is a noisy film that fills the speaker's bit rate.

With --narrow, three viewers with cameras watch one speaker, and their downloads are cut at once to 300, 500 and 800
kbit/s, each behind a second of queue. A switch is a change of size, or between all of a layer's frames and half.
"""

import argparse
import json
import os
import sys
import time
from itertools import groupby, pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from harness.browser.call_probe import Progress, Statistics, until
from harness.browser.callers import PLAIN_MICROPHONE, Caller, give_floor, meet
from harness.browser.friends import PHONE, Evening
from harness.network.town import Town, open_town
from shelter.media.relay.sdp import LARGER, SMALLER

LOSS_PERCENT = 5
SETTLE = 3
SPEAKER_WIDTH, THUMBNAIL_WIDTH = 640, 256
NARROW_KBPS = (300, 500, 800)
# Frames are counted over this many seconds, and a rate is a state once it has held for two counts.
COUNT_SECONDS = 2

Figures = dict[str, float]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line of JSON")
    parser.add_argument("--runs", type=int, choices=range(1, 100), default=5, metavar="N", help="default 5")
    parser.add_argument("--seconds", type=int, choices=range(1, 60), default=6, metavar="N", help="default 6")
    parser.add_argument("--round-trip", type=int, choices=range(1000), default=50, metavar="MS", help="default 50")
    parser.add_argument("--narrow", type=int, choices=range(10, 600), metavar="SECONDS", help="instead, narrow links")
    args = parser.parse_args()
    if sys.platform != "linux" or os.geteuid():
        sys.exit("This needs Linux and root, to make network namespaces.")

    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start")
    with TemporaryDirectory() as folder, sync_playwright() as playwright, open_town(playwright, Path(folder)) as town:
        if args.narrow:
            figures = narrow_links(town, args.narrow, args.round_trip)
        else:
            figures = one_viewer(town, args.runs, args.seconds, args.round_trip)
    if args.json:
        print(json.dumps({name: round(value, 3) for name, value in figures.items()}))
    return 0


def one_viewer(town: Town, runs: int, seconds: int, round_trip_ms: int) -> Figures:
    server = town.serve()
    viewer, speaker = town.callers(2, round_trip_ms=round_trip_ms)
    viewer.context.add_init_script(path=Path(__file__).with_suffix(".js"))
    evening = meet(server, [viewer, speaker])
    viewer.receives(speaker)
    figures = taking_the_floor(evening, speaker, viewer, runs)
    figures |= sending_rates({"speaker": speaker, "thumbnail": viewer}, runs * seconds)
    return figures | under_loss(speaker, viewer, runs, seconds) | joining_late(speaker, viewer, runs)


def narrow_links(town: Town, seconds: int, round_trip_ms: int) -> Figures:
    server = town.serve()
    callers = speaker, *viewers = town.callers(
        1 + len(NARROW_KBPS), round_trip_ms, device=PHONE, script=PLAIN_MICROPHONE
    )
    # Two cores can carry four cameras, but are slow to load pages and play meanwhile.
    evening = Evening(server, callers, call=False).start()
    give_floor(evening, speaker)
    speaker.use_menu("call-on")
    speaker.call_is("connected")
    slot = speaker.slot
    speaker.page.add_style_tag(content="body { display: none !important; }")
    until(lambda: all(each.statistics.video(slot).get("frameWidth") == SPEAKER_WIDTH for each in viewers))
    time.sleep(SETTLE)
    for viewer, kbps in zip(viewers, NARROW_KBPS, strict=True):
        viewer.link.limit_download(kbps)
    print(f"Watching for {seconds} s", flush=True)
    looks, start = [], time.monotonic()
    for second in range(seconds + 1):
        time.sleep(max(0, start + second - time.monotonic()))
        looks.append([each.statistics for each in (speaker, *viewers)])
    sent, *received = zip(*looks, strict=True)
    figures: Figures = {}
    for kbps, got in zip(NARROW_KBPS, received, strict=True):
        viewed = viewing(list(sent), [each.video(slot) for each in got])
        print(f"At {kbps} kbit/s: " + ", ".join(f"{name} {value:.3g}" for name, value in viewed.items()), flush=True)
        figures |= {f"{name}_at_{kbps}": value for name, value in viewed.items()}
    return figures


def viewing(sent: list[Statistics], got: list[Figures]) -> Figures:
    """From a look every second at the speaker's statistics, and at a viewer's of the speaker's picture."""
    halved = []
    for start, end in pairwise(range(0, len(got), COUNT_SECONDS)):
        layer = LARGER if got[end]["frameWidth"] == SPEAKER_WIDTH else SMALLER
        encoded = pace(sent[start].layer(layer), sent[end].layer(layer), "framesEncoded")
        halved.append((got[end]["frameWidth"], pace(got[start], got[end], "framesDecoded") < 0.75 * encoded))
    states = [(SPEAKER_WIDTH, False), *(state for state, run in groupby(halved) if len(list(run)) > 1)]
    changes = (len(list(groupby(series))) - 1 for series in (states, (each["frameWidth"] for each in got)))
    return {
        "switches": max(changes),
        "width": got[-1]["frameWidth"],
        "fps": pace(got[0], got[-1], "framesDecoded"),
        "worst_second_fps": min(pace(before, after, "framesDecoded") for before, after in pairwise(got)),
        "frozen_s": got[-1]["totalFreezesDuration"] - got[0]["totalFreezesDuration"],
    }


def sending_rates(senders: dict[str, Caller], seconds: int) -> Figures:
    """Without headers. The synthetic players of bench/relay.py send at these."""
    time.sleep(SETTLE)
    before = {role: each.statistics for role, each in senders.items()}
    time.sleep(seconds)
    figures = {}
    for role, sender in senders.items():
        after = sender.statistics
        for size, layer in (("smaller", SMALLER), ("larger", LARGER)):
            sent = before[role].layer(layer), after.layer(layer)
            figures[f"{role}_{size}_kbps"] = kbps = pace(*sent, "bytesSent") / 125
            rates = f"{pace(*sent, 'framesEncoded'):.1f} frames and {pace(*sent, 'packetsSent'):.0f} packets a second"
            print(f"A {role}'s {size} layer: {kbps:.0f} kbit/s, {rates}")
    return figures


def pace(before: Figures, after: Figures, count: str) -> float:
    return 1000 * (after[count] - before[count]) / (after["timestamp"] - before["timestamp"])


def taking_the_floor(evening: Evening, speaker: Caller, viewer: Caller, runs: int) -> Figures:
    """Each run is a new game. The last leaves `speaker` with the floor."""
    waits = []
    for run in range(runs):
        if run:
            evening.host.panel("menu").tap("end-game").tap("confirm").sees_phase("lobby")
        until(lambda: viewer.statistics.video(speaker.slot).get("frameWidth") == THUMBNAIL_WIDTH)
        time.sleep(SETTLE)
        viewer.page.evaluate("given => watchTheFloor(...given)", [speaker.slot, SPEAKER_WIDTH])
        give_floor(evening.start(), speaker)
        waits.append(viewer.page.evaluate("floorDelay") / 1000)
    return {"floor_s": summary("From getting the floor to a 640×360 picture at a viewer, s", waits)}


def under_loss(speaker: Caller, viewer: Caller, runs: int, seconds: int) -> Figures:
    clean, lossy = [], []
    for _ in range(runs):
        clean.append(watch(speaker, viewer, seconds))
        for each in (speaker, viewer):
            each.link.lose(LOSS_PERCENT)
        lossy.append(watch(speaker, viewer, seconds))
        for each in (speaker, viewer):
            each.link.heal()
    figures = {}
    for link, samples in (("clean", clean), ("lossy", lossy)):
        for name in samples[0]:
            figures[f"{link}_{name}"] = summary(f"{link} links, {name}", [sample[name] for sample in samples])
    kept = [bad["fps"] / good["fps"] for good, bad in zip(clean, lossy, strict=True)]
    return figures | {"frame_rate_kept": summary(f"Share of the frame rate kept at {LOSS_PERCENT}% loss", kept)}


def watch(speaker: Caller, viewer: Caller, seconds: int) -> Figures:
    time.sleep(SETTLE)
    slot, got, gaps = speaker.slot, Progress(viewer.page), []
    for _ in range(seconds):
        time.sleep(1)
        now = got.refresh().now
        gaps.append(abs(now.audio(slot)["estimatedPlayoutTimestamp"] - now.video(slot)["estimatedPlayoutTimestamp"]))
    elapsed = got.growth("video", slot, "timestamp") / 1000
    return {
        "fps": got.frames(slot) / elapsed,
        "kbps": got.growth("video", slot, "bytesReceived") / 125 / elapsed,
        "sound_to_picture_ms": median(gaps),
    }


def joining_late(speaker: Caller, viewer: Caller, runs: int) -> Figures:
    waits = []
    for _ in range(runs):
        viewer.page.reload()
        waits.append(viewer.page.evaluate("slot => firstPicture(slot)", speaker.slot) / 1000)
    return {"first_picture_s": summary("From the relay's offer to the speaker's first picture, s", waits)}


def summary(name: str, values: list[float]) -> float:
    print(f"{name}: {median(values):.2f} (runs from {min(values):.2f} to {max(values):.2f})", flush=True)
    return median(values)


if __name__ == "__main__":
    sys.exit(main())
