"""A sender's sound, or a layer of their picture, as it comes in: repaired, capped, remembered and handed to legs."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

from shelter.media.qualities import HEADER_BYTES
from shelter.media.relay import fan_out, rtcp, rtp, vp8
from shelter.media.relay.rtp import Packet
from shelter.media.relay.sdp import AUDIO_RATE, VIDEO_RATE

# Browsers answer every keyframe request, so eleven viewers joining at once would stall the speaker's uplink.
KEYFRAME_REQUEST_GAP = 0.5
KEYFRAME_PATIENCE = 1.0

# A longer gap is an outage: a fresh start is cheaper than the repair.
MAX_GAP = 128
NACK_GAP = 0.09
REPAIR_WINDOW = 1.0
HISTORY = 256

# What a stream may carry, in kbit/s, with room above the rates that our own page asks for.
AUDIO_CAP, THUMBNAIL_CAP, SPEAKER_CAP = 160, 400, 1600
BURST_SECONDS = 3
# Headers, and the work that any packet takes: a flood of tiny packets must run into the cap too.
PACKET_OVERHEAD = 100


class Leg(ABC):
    """The way from whichever stream it follows to one viewer."""

    def __init__(self) -> None:
        self.stream: Stream | None = None
        self.base_frames_only = False
        self.sound_shortcut: fan_out.SoundShortcut | None = None
        self.picture_shortcut: fan_out.PictureShortcut | None = None
        self._running = False
        self._upcoming: Stream | None = None

    def follow(self, stream: "Stream | None", now: float) -> None:
        self._forget_upcoming()
        if stream is not self.stream:
            self._leave()
            self.stream = stream
            if stream:
                stream.enlist(self, now)

    def switch(self, layer: "Stream", now: float) -> None:
        """Move to another layer of the same picture. The present one goes on until that one's keyframe."""
        if layer is self.stream or not self._running:
            self.follow(layer, now)
        elif layer is not self._upcoming:
            self._forget_upcoming()
            self._upcoming = layer
            layer.enlist(self, now)

    def take_up(self, stream: "Stream", first: Packet) -> None:
        if stream is self._upcoming:
            self._leave()
            self.stream, self._upcoming = stream, None
        self.start(first)

    def start(self, packet: Packet) -> None:
        self._running = True

    def pause(self) -> None:
        self._running = False

    @abstractmethod
    def forward(self, packet: Packet) -> None: ...

    def _leave(self) -> None:
        if self.stream:
            (self.stream.legs if self._running else self.stream.waiting).remove(self)
            self.pause()

    def _forget_upcoming(self) -> None:
        if self._upcoming:
            self._upcoming.waiting.remove(self)
            self._upcoming = None


class Stream:
    def __init__(self, *, video: bool, send_rtcp: Callable[[bytes], None]) -> None:
        self.video = video
        self.clock_rate = VIDEO_RATE if video else AUDIO_RATE
        self.ssrc: int | None = None
        self.legs: list[Leg] = []
        self.waiting: list[Leg] = []
        """Legs that start at the next keyframe or, for sound, the next packet."""
        self.newest: Packet = (0, 0, 0, 0, b"", 0.0)
        self.cap_kbps = SPEAKER_CAP if video else AUDIO_CAP
        self.allowance = self.cap_kbps * 125.0 * BURST_SECONDS
        """Bytes that the sender may still send."""
        self.kbps = 0.0
        """On a viewer's link."""
        self.silent_at = -math.inf
        """When this layer last stood still while another flowed."""
        self.loudness = 0.0
        """Of the last few packets of sound, in decibels above silence."""
        self._bytes = 0
        self._send_rtcp = send_rtcp
        self._history: list[Packet | None] = [None] * HISTORY
        self._missing: dict[int, float] = {}
        self._lost = self._lost_at_report = self._index_at_report = 0
        self._sender_clock: tuple[int, int, float] | None = None
        self._keyframe_asked_at = -math.inf
        self._keyframe_due = False

    def accept(self, sequence: int, first: int, second: int, timestamp: int, body: bytes, now: float) -> None:
        """Take a packet. Each index passes at most once, for two bodies under one SRTP nonce would break the cipher."""
        newest = self.newest[0]
        step = ((sequence - newest + 0x8000) & 0xFFFF) - 0x8000
        index = newest + step
        packet = (index, first, second, timestamp, body, now)
        if step == 1:
            self.newest = packet
        elif step > 1:
            self._note_gap(newest + 1, index, now)
            self.newest = packet
        elif self._missing.pop(index, None) is None:
            return
        self._history[index % HISTORY] = packet
        self._bytes += len(body) + HEADER_BYTES
        if step > 0 and not self.video:
            fan_out.copy_sound(self.legs, packet)
        elif step > 0 and (pieces := self.legs and vp8.pieces(body)):
            fan_out.copy_picture(self.legs, packet, pieces)
        else:
            for leg in self.legs:
                leg.forward(packet)
        if self.waiting and (not self.video or rtp.starts_keyframe(body)):
            self._start_waiting_legs(packet)

    def begin(self, ssrc: int, sequence: int) -> None:
        self.ssrc = ssrc
        self._index_at_report = sequence - 1
        self.newest = (sequence - 1, 0, 0, 0, b"", 0.0)

    def enlist(self, leg: Leg, now: float) -> None:
        self.waiting.append(leg)
        if len(self.waiting) == 1:
            self.ask_for_keyframe(now)

    def limit(self, kbps: int) -> None:
        if kbps != self.cap_kbps:
            # What a speaker sent says nothing of their thumbnail.
            self.cap_kbps, self.kbps = kbps, 0.0

    def note_level(self, decibels_below_full: int) -> None:
        self.loudness += (127 - decibels_below_full - self.loudness) / 3

    def recall(self, index: int) -> Packet | None:
        packet = self._history[index % HISTORY]
        return packet if packet and packet[0] == index else None

    def ask_for_keyframe(self, now: float) -> None:
        """A request that comes too soon is put off, not lost."""
        if self.video and self.ssrc is not None:
            self._keyframe_due = now - self._keyframe_asked_at < KEYFRAME_REQUEST_GAP
            if not self._keyframe_due:
                self._keyframe_asked_at = now
                self._send_rtcp(rtcp.feedback(rtcp.PICTURE_LOSS, self.ssrc))

    def note_sender_report(self, report: bytes, now: float) -> None:
        ntp, timestamp = rtcp.SENDER_CLOCK.unpack_from(report, 8)
        self._sender_clock = (ntp, timestamp, now)

    def sender_clock(self, now: float) -> tuple[int, int] | None:
        """The sender's wall clock and RTP timestamp at this moment, by which viewers pair sound with picture."""
        if self._sender_clock is None:
            return None
        ntp, timestamp, reported_at = self._sender_clock
        return ntp + int((now - reported_at) * 2**32), timestamp + int((now - reported_at) * self.clock_rate)

    def receiver_report(self, now: float) -> bytes:
        """Loss before repair: it is what makes Opus add redundancy."""
        expected, lost = self.newest[0] - self._index_at_report, self._lost - self._lost_at_report
        if self.ssrc is None or expected <= 0:
            return b""
        self._index_at_report, self._lost_at_report = self.newest[0], self._lost
        ntp, _, reported_at = self._sender_clock or (0, 0, now)
        return rtcp.receiver_report(self.ssrc, lost / expected, self._lost, self.newest[0], ntp, now - reported_at)

    def tick(self, now: float, elapsed: float) -> None:
        self.kbps += (self._bytes / 125 - self.kbps * elapsed) / max(2.0, elapsed)
        self._bytes = 0
        rate = self.cap_kbps * 125
        self.allowance = min(self.allowance + rate * elapsed, rate * BURST_SECONDS)
        if self._missing:
            self._missing = {index: since for index, since in self._missing.items() if now - since < REPAIR_WINDOW}
            self._ask_again([index for index, since in self._missing.items() if now - since > NACK_GAP])
        if self._keyframe_due or (self.waiting and now - self._keyframe_asked_at > KEYFRAME_PATIENCE):
            self.ask_for_keyframe(now)

    def _note_gap(self, start: int, end: int, now: float) -> None:
        self._lost += end - start
        if end - start + len(self._missing) <= MAX_GAP:
            self._missing.update(dict.fromkeys(range(start, end), now))
            self._ask_again(list(range(start, end)))
        else:
            self._missing.clear()
            for leg in self.legs:
                leg.pause()
            self.waiting += self.legs
            self.legs = []
            self.ask_for_keyframe(now)

    def _ask_again(self, indexes: list[int]) -> None:
        if indexes and self.ssrc is not None:
            self._send_rtcp(rtcp.nack(self.ssrc, indexes))

    def _start_waiting_legs(self, first: Packet) -> None:
        # A keyframe's first packet may itself be a repair, and then the rest of the frame is already here.
        behind = range(first[0], self.newest[0] + 1)
        if len(behind) > MAX_GAP:
            return
        for leg in self.waiting:
            leg.take_up(self, first)
            for packet in filter(None, map(self.recall, behind)):
                leg.forward(packet)
        self.legs += self.waiting
        self.waiting = []
