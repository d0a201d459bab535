"""Twelve phones behind a server's narrow upload, in network namespaces. The figures are in docs/engineering/call.md.

The real server sends through a token bucket with a second of queue, as a home router has. Twelve synthetic players take
real seats, all dial at once, and play: three talk, and the floor moves every five seconds. Measuring begins ten seconds
after the last has joined. A voice's packet counts if it comes within 400 ms. The speaker's pause is the longest that
any viewer waited for a frame, changes of speaker included. At the end the line is widened.
"""

import argparse
import asyncio
import json
import math
import os
import random
import sys
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from arguments import positive
from harness.crowd import screen
from harness.crowd.party import Party
from harness.network.lab import SERVER_ADDRESS, Lab
from harness.network.lab import Link as Line
from harness.server_process import ON_LOOPBACK, SHELTER, ServerProcess
from shelter.media.relay import rtp
from synthetic.call_page import CallPage
from synthetic.link import OPUS, VP8, Link
from synthetic.player import STAMP, Player, Tally
from synthetic.table import SEATS, VIDEOS_ON_A_PHONE, Table

SETTLE, ACTION_GAP, PING_GAP, VOICE_PATIENCE = 10, 5, 0.25, 0.4

Figures = dict[str, float]


class Phone(Player):
    def __init__(self, slot: int, table: Table, page: CallPage) -> None:
        super().__init__(slot, Tally(), random.Random(slot))
        self.table, self.page = table, page
        self.begin(math.inf)

    @property
    def said(self) -> int:
        return self._sequence[self.audio_ssrc]

    def begin(self, start: float) -> None:
        self.since, self.until, self.frame_at = start, math.inf, start
        self.voice_delays: list[float] = []
        self.frames, self.longest_pause, self.seconds_as_viewer = 0, 0.0, 0.0

    async def dial(self, address: str) -> None:
        await self.want()
        await self.page.signal(type="Dial", take_over=True)
        offer, link = await self.page.notice("Offer"), Link(address)
        await self.page.signal(type="Answer", peer=offer["peer"], sdp=link.answer(offer["sdp"]))
        await link.connect(offer["sdp"])
        self.start(link, link)

    async def want(self) -> None:
        await self.page.signal(type="Want", slots=self.wants, small=self.draws_small)

    def note_frame(self, now: float) -> None:
        """Or the end of a wait for one."""
        if self.slot != self.table.speaker and self.frame_at < now < self.until:
            self.longest_pause = max(self.longest_pause, now - self.frame_at)
            self.seconds_as_viewer += now - self.frame_at
        self.frame_at = max(self.frame_at, now)

    def _count(self, packet: bytes, arrival: float) -> None:
        super()._count(packet, arrival)
        if packet[0] & rtp.PADDED:
            return
        sent, _, slot, _ = STAMP.unpack_from(packet, len(packet) - STAMP.size)
        if packet[1] & 0x7F == OPUS and self.since <= sent < self.until:
            self.voice_delays.append(arrival - sent)
        elif packet[1] == VP8 | rtp.MARKER and slot == self.table.speaker and self.since <= arrival < self.until:
            self.frames += 1
            self.note_frame(arrival)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line of JSON")
    parser.add_argument("--line-kbps", type=positive, default=4000, metavar="N", help="default 4000")
    parser.add_argument("--seconds", type=positive, default=40, metavar="N", help="default 40")
    parser.add_argument("--upload-mbps", metavar="N", help="give the server this flag, and do not widen the line")
    args = parser.parse_args()
    if sys.platform != "linux" or os.geteuid():
        sys.exit("This needs Linux and root, to make network namespaces.")

    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start", flush=True)
    with TemporaryDirectory() as folder, Lab() as lab:
        line = lab.connect_host()
        flags = ["--host", SERVER_ADDRESS, "--data-dir", folder, "--voice", "off"]
        flags += ["--upload-mbps", args.upload_mbps] if args.upload_mbps else []
        server = ServerProcess((*lab.server.prefix, *SHELTER, *ON_LOOPBACK, *flags), Path(folder, "server.log"))
        try:
            url = f"https://{SERVER_ADDRESS}:{server.ready().https_port}"
            with line.host.entered():
                figures = asyncio.run(evening(url, line, args.line_kbps, args.seconds, widen=not args.upload_mbps))
            assert "Traceback" not in server.output, server.output
        finally:
            server.kill()
    for name, value in figures.items():
        print(f"{name}: {value:.2f}")
    if args.json:
        print(json.dumps({name: round(value, 3) for name, value in figures.items()}))
    return 0


async def evening(url: str, line: Line, kbps: int, seconds: int, *, widen: bool) -> Figures:
    party, pages = Party(url, 0, players=1), [CallPage(url, line.address) for _ in range(SEATS)]
    await party.go_home()
    party.players, party.host = [*pages], pages[0]
    await party.sit_down()
    while screen.phase(party.host) != "speech":
        await party.act()
    table = Table("", VIDEOS_ON_A_PHONE, Tally(), random.Random(0))
    phones = sorted((Phone(page.part["slot"], table, page) for page in pages), key=lambda phone: phone.slot)
    table.players = [*phones]
    table.give_floor(pages[0].part["speaker"])
    line.limit_download(kbps)
    await asyncio.gather(*(phone.dial(line.address) for phone in phones))
    await asyncio.sleep(SETTLE)
    figures = await measure(party, phones, seconds)
    figures["host_was_told_mbps"] = (await asyncio.wait_for(pages[0].notice("Reduced"), 1))["limit"]["mbps"]
    if widen:
        line.heal()
        widened = time.time()
        while (await pages[0].notice("Reduced"))["limit"]:
            pass
        figures["whole_again_after_s"] = time.time() - widened
    for phone in phones:
        await phone.stop()
    await party.go_home()
    return figures


async def measure(party: Party, phones: list[Phone], seconds: int) -> Figures:
    def totals() -> tuple[int, int]:
        return sum(phone.said for phone in phones), sum(phone.links[0].bytes_received for phone in phones)

    trips: list[float] = []
    actions: list[float] = []
    start, before = time.time(), totals()
    for phone in phones:
        phone.begin(start)
    tasks = [asyncio.create_task(ping(phones[0].page, trips)), asyncio.create_task(play(party, phones, actions))]
    await asyncio.sleep(seconds)
    end, (said, received) = time.time(), (now - then for now, then in zip(totals(), before, strict=True))
    for task in tasks:
        task.cancel()
    for phone in phones:
        phone.note_frame(end)
        phone.until = end
    await asyncio.sleep(2 * VOICE_PATIENCE)
    delays = [delay for phone in phones for delay in phone.voice_delays]
    return {
        "upload_mbps": received * 8 / 1e6 / (end - start),
        "voices_in_time_percent": 100 * sum(delay < VOICE_PATIENCE for delay in delays) / (said * (SEATS - 1)),
        "voice_delay_p95_ms": 1000 * p95(delays),
        "speaker_least_fps": min(phone.frames / phone.seconds_as_viewer for phone in phones if phone.seconds_as_viewer),
        "speaker_longest_pause_s": max(phone.longest_pause for phone in phones),
        "game_round_trip_p95_ms": 1000 * p95(trips),
        "slowest_action_ms": 1000 * max(actions),
    }


async def ping(page: CallPage, trips: list[float]) -> None:
    while True:
        sent_at = time.perf_counter()
        await page._round_trip()
        trips.append(time.perf_counter() - sent_at)
        await asyncio.sleep(PING_GAP)


async def play(party: Party, phones: list[Phone], actions: list[float]) -> None:
    """An action is timed until the last player has it."""
    table = phones[0].table
    while True:
        actions.append((await party.act()).seconds or math.inf)
        if (speaker := phones[0].page.part["speaker"]) not in (None, table.speaker):
            for phone in (phones[table.speaker], phones[speaker]):
                phone.note_frame(time.time())
            table.give_floor(speaker)
            for phone in phones:
                await phone.want()
        await asyncio.sleep(ACTION_GAP)


def p95(values: list[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]


if __name__ == "__main__":
    sys.exit(main())
