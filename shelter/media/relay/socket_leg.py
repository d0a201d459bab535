"""One slot's sound or picture on its way to a viewer on a WebSocket: RTP packets in, records out."""

import math
from typing import Protocol
from weakref import WeakKeyDictionary

from shelter.media.records import MAX_BODY, Kind, Record
from shelter.media.relay import rtp, stream
from shelter.media.relay.leg import VIEWER_KEYFRAME_GAP
from shelter.media.relay.rtp import Packet
from shelter.media.relay.stream import Stream
from shelter.media.relay.transcode import OpusToPcm

# Sound quieter than this, in decibels below full scale, is left out once it has lasted.
QUIET = 60
QUIET_AFTER = 0.4
# A frame that has waited this long for the repair of a packet is late.
REPAIR_PATIENCE = 0.4

_decoders: WeakKeyDictionary[Stream, OpusToPcm] = WeakKeyDictionary()


class Viewer(Protocol):
    plays_opus: bool

    def takes_sound(self, leg: "SocketAudioLeg", now: float) -> bool: ...
    def takes_picture(self, now: float) -> bool: ...
    def send(self, record: Record) -> None: ...


class SocketAudioLeg(stream.Leg):
    def __init__(self, slot: int, viewer: Viewer) -> None:
        super().__init__()
        self.audible_until = -math.inf
        self._slot = slot
        self._viewer = viewer

    def forward(self, packet: Packet) -> None:
        index, first, _, timestamp, body, now = packet
        # A repair comes after the sound that follows it, which has gone out already.
        if not self.stream or index != self.stream.newest[0]:
            return
        level, opus = rtp.split_level(first, body)
        if level < QUIET:
            self.audible_until = now + QUIET_AFTER
        if not opus or now > self.audible_until or not self._viewer.takes_sound(self, now):
            return
        if self._viewer.plays_opus:
            self._viewer.send(Record(Kind.OPUS, self._slot, level, timestamp, opus))
            return
        if self.stream not in _decoders:
            _decoders[self.stream] = OpusToPcm()
        if pcm := _decoders[self.stream].convert(index, opus):
            self._viewer.send(Record(Kind.PCM, self._slot, level, timestamp, pcm))


class SocketVideoLeg(stream.Leg):
    """Sends whole frames in order. After one is dropped, the rest are useless until a keyframe."""

    def __init__(self, slot: int, viewer: Viewer) -> None:
        super().__init__()
        self._slot = slot
        self._viewer = viewer
        self._next_index = 0
        self._frame = bytearray()
        self._broken = False
        self._stuck_since: float | None = None
        self._keyframe_asked_at = -math.inf

    def start(self, packet: Packet) -> None:
        super().start(packet)
        self._next_index = packet[0]

    def forward(self, packet: Packet) -> None:
        assert self.stream
        index, _, _, _, body, now = packet
        if index > self._next_index and rtp.starts_keyframe(body):
            self._next_index = index
        if index > self._next_index:
            self._stuck_since = self._stuck_since or now
            if now - self._stuck_since > REPAIR_PATIENCE:
                self._next_index, self._broken = index, True
        while ready := self.stream.recall(self._next_index):
            self._next_index += 1
            self._stuck_since = None
            self._assemble(ready, now)

    def ask_for_keyframe(self, now: float) -> None:
        if self.stream and now - self._keyframe_asked_at >= VIEWER_KEYFRAME_GAP:
            self._keyframe_asked_at = now
            self.stream.ask_for_keyframe(now)

    def _assemble(self, packet: Packet, now: float) -> None:
        _, first, second, timestamp, body, _ = packet
        payload = rtp.unpadded(first, body)
        if rtp.starts_keyframe(payload):
            self._frame.clear()
            self._broken = False
        self._broken |= len(self._frame) + len(payload) > MAX_BODY
        if not self._broken:
            self._frame += payload[rtp.vp8_descriptor_size(payload) :]
        if not payload or not second & rtp.MARKER:
            return
        if not self._viewer.takes_picture(now):
            self._broken = True
        elif self._broken:
            self.ask_for_keyframe(now)
        elif self._frame:
            self._viewer.send(Record(Kind.PICTURE, self._slot, 0, timestamp, bytes(self._frame)))
        self._frame.clear()
