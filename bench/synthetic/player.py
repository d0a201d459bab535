"""What a browser at the table sends, at a browser's sizes and pace, and a count of what it receives."""

import asyncio
import random
import struct
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from shelter.media.relay import rtcp, rtp, sdp
from shelter.media.relay.twcc import TwccReporter
from synthetic.link import LEVEL_ID, NUMBER_ID, OPUS, VP8, Link, is_rtcp


class Picture(NamedTuple):
    kbps: int
    fps: int


# What Chromium sends with the game's settings, as bench/call_quality.py measures it.
SMALL_SPEAKER, SPEAKER = Picture(110, 20), Picture(393, 20)
SMALL_THUMBNAIL, THUMBNAIL = Picture(33, 10), Picture(73, 10)
# Bytes and seconds between packets: Opus at 24 kbit/s, and the trickle that it sends in silence.
TALKING, SILENT = (120, 0.04), (16, 0.4)
# The sizes of frames in turn, beside the mean: every second one is in the temporal layer that has 60% of the bits.
TEMPORAL_LAYERS = (1.2, 0.8)
MAX_PAYLOAD = 1150
KEYFRAME_IN_FRAMES = 6
# A browser names a layer in its packets until the server's first report of it.
NAMED_FOR = 2.0
FEEDBACK_GAP = 0.05
VIDEO_REPORT_GAP, AUDIO_REPORT_GAP = 1.0, 5.0
PATH_CHECK_GAP = 2.5

# Ends every payload: when it was sent, its serial number, the sender's slot, and whether it completes a keyframe.
STAMP = struct.Struct("!dIB?")
FILLER = random.Random(0).randbytes(MAX_PAYLOAD)
DESCRIPTOR = struct.Struct("!BBHBB")


@dataclass
class Tally:
    """The packets that were sent between `start` and `end`, whenever they arrive."""

    start: float = 0.0
    end: float = 0.0
    expected: int = 0
    delays: list[float] = field(default_factory=list)


@dataclass
class Layer:
    name: str
    ssrc: int
    picture: Picture
    viewers: int = 0
    keyframe_due: bool = True
    frames: int = 0
    base_frames: int = 0
    since_keyframe: int = 0


class Player:
    def __init__(self, slot: int, tally: Tally, chance: random.Random) -> None:
        self.slot = slot
        self.audio_ssrc = 100 + slot
        self.layers = (Layer(sdp.SMALLER, 200 + slot, SMALL_THUMBNAIL), Layer(sdp.LARGER, 300 + slot, THUMBNAIL))
        self.sound = SILENT
        self.wants: Sequence[int] = ()
        self.draws_small: Sequence[int] = ()
        self.listeners = 0
        self.first_picture: dict[int, float] = {}
        """When each slot's first whole keyframe arrived."""
        self.links: list[Link] = []
        self._tally = tally
        self._chance = chance
        self._timers: dict[Callable[[], float], asyncio.TimerHandle] = {}
        self._serial = self._number = 0
        self._sequence: Counter[int] = Counter()
        self._arrivals = TwccReporter()
        self._newest: dict[int, int] = {}
        self._sources: dict[int, tuple[bool, int]] = {}

    def start(self, up: Link, down: Link) -> None:
        self._up, self._down, self._started = up, down, time.time()
        self.links = list(dict.fromkeys([up, down]))
        self.first_picture, self._newest, self._arrivals = {}, {}, TwccReporter()
        self._repeat(self._send_sound, self.sound[1])
        self._repeat(self._send_frames, 1 / self.layers[0].picture.fps)
        self._repeat(self._receive, FEEDBACK_GAP)
        self._repeat(lambda: self._report(video=True), VIDEO_REPORT_GAP)
        self._repeat(lambda: self._report(video=False), VIDEO_REPORT_GAP)
        self._repeat(self._check_paths, PATH_CHECK_GAP)

    async def stop(self) -> None:
        while self._timers:
            self._timers.popitem()[1].cancel()
        while self.links:
            await self.links.pop().close()

    def _repeat(self, action: Callable[[], float], within: float) -> None:
        """`action` returns the time until its next turn. The first comes at a random moment `within` that time."""
        loop = asyncio.get_running_loop()

        def turn(due: float) -> None:
            due += action()
            self._timers[action] = loop.call_at(due, turn, due)

        first = loop.time() + self._chance.uniform(0, within)
        self._timers[action] = loop.call_at(first, turn, first)

    def _send_sound(self) -> float:
        size, gap = self.sound
        level = bytes([LEVEL_ID << 4, 30 if self.sound == TALKING else 127])
        self._send(OPUS, self.audio_ssrc, int(time.time() * 48_000), level, FILLER[: size - STAMP.size], self.listeners)
        return gap

    def _send_frames(self) -> float:
        now = time.time()
        for layer in self.layers:
            self._send_frame(layer, now)
        return 1 / self.layers[0].picture.fps

    def _send_frame(self, layer: Layer, now: float) -> None:
        keyframe, layer.keyframe_due = layer.keyframe_due, False
        layer.since_keyframe = 0 if keyframe else layer.since_keyframe + 1
        temporal = layer.since_keyframe % len(TEMPORAL_LAYERS)
        layer.frames, layer.base_frames = layer.frames + 1, layer.base_frames + (temporal == 0)
        numbers = (0x8000 | layer.frames & 0x7FFF, layer.base_frames & 0xFF, temporal << 6 | temporal << 5)
        weight = KEYFRAME_IN_FRAMES if keyframe else TEMPORAL_LAYERS[temporal]
        size = round(layer.picture.kbps * 125 / layer.picture.fps * weight)
        count = -(-size // MAX_PAYLOAD)
        name = bytes([sdp.LAYER_ID << 4]) + layer.name.encode() if now - self._started < NAMED_FOR else b""
        for index in range(count):
            start = b"" if index else b"\x00\x00\x00\x9d\x01\x2a" if keyframe else b"\x01"
            body = (DESCRIPTOR.pack(0x80 if index else 0x90, 0xE0, *numbers) + start + FILLER)[
                : size // count - STAMP.size
            ]
            self._number = (self._number + 1) & 0xFFFF
            extensions = struct.pack("!BH", NUMBER_ID << 4 | 1, self._number) + name
            last = index == count - 1
            self._send(
                last << 7 | VP8, layer.ssrc, int(now * 90_000), extensions, body, layer.viewers, last and keyframe
            )

    def _send(
        self,
        second: int,
        ssrc: int,
        timestamp: int,
        extensions: bytes,
        body: bytes,
        copies: int,
        completes: bool = False,
    ) -> None:
        self._serial += 1
        self._sequence[ssrc] += 1
        header = rtp.HEADER.pack(0x90, second, self._sequence[ssrc] & 0xFFFF, timestamp & 0xFFFFFFFF, ssrc)
        extensions += bytes(-len(extensions) % 4)
        header += struct.pack("!HH", 0xBEDE, len(extensions) // 4) + extensions
        now = time.time()
        self._up.send_rtp(header + body + STAMP.pack(now, self._serial, self.slot, completes))
        if self._tally.start <= now < self._tally.end:
            self._tally.expected += copies

    def _receive(self) -> float:
        for link in self.links:
            for packet, arrival in link.drain():
                if not is_rtcp(packet):
                    self._count(packet, arrival)
                    continue
                asked = {rtcp.media_ssrc(part) for kind, part in rtcp.parts(packet) if kind == rtcp.PICTURE_LOSS}
                for layer in self.layers:
                    layer.keyframe_due |= layer.ssrc in asked
        if feedback := self._arrivals.report(next((ssrc for ssrc, (video, _) in self._sources.items() if video), 0)):
            self._down.send_rtcp(feedback)
        return FEEDBACK_GAP

    def _count(self, packet: bytes, arrival: float) -> None:
        first, second, sequence, _, ssrc = rtp.HEADER.unpack_from(packet)
        kind = second & 0x7F
        if kind != OPUS and (pieces := rtp.split(packet, self._down.number_id)) and len(pieces[1]) == 2:
            self._arrivals.seen[int.from_bytes(pieces[1])] = arrival
        if first & rtp.PADDED or kind not in (OPUS, VP8):
            return
        sent, serial, slot, completes_keyframe = STAMP.unpack_from(packet, len(packet) - STAMP.size)
        # A duplicate, or a packet out of its order, is not counted as delivered.
        if serial <= self._newest.get(ssrc, 0):
            return
        self._newest[ssrc], self._sources[ssrc] = serial, (kind == VP8, sequence)
        if completes_keyframe:
            self.first_picture.setdefault(slot, arrival)
        if self._tally.start <= sent < self._tally.end:
            self._tally.delays.append(arrival - sent)

    def _report(self, *, video: bool) -> float:
        now = time.time()
        ssrcs, rate = ([layer.ssrc for layer in self.layers], 90_000) if video else ([self.audio_ssrc], 48_000)
        for ssrc in ssrcs:
            self._up.send_rtcp(rtcp.sender_report(ssrc, int((now + 2_208_988_800) * 2**32), int(now * rate), 0))
        for source, (is_video, sequence) in self._sources.items():
            if is_video == video:
                self._down.send_rtcp(rtcp.receiver_report(source, 0, 0, sequence, 0, 0))
        return VIDEO_REPORT_GAP if video else AUDIO_REPORT_GAP

    def _check_paths(self) -> float:
        for link in self.links:
            link.check_path()
        return PATH_CHECK_GAP
