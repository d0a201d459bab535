"""A camera that sends two layers as browsers do, and a decoder that refuses what a browser would smear or wait for."""

import struct
from itertools import groupby, pairwise
from typing import NamedTuple

from shelter.media.relay import rtp, sdp

FPS = 20
SMALLER, LARGER = 0, 1
PACKETS_IN_A_FRAME = 2
# Temporal layer and sync bit of each frame in turn, as in libwebrtc's pattern for two layers.
PATTERN = [(0, False), (1, True), (0, False), (1, False), (0, False), (1, False), (0, False), (1, False)]
_FRAME = struct.Struct("!BBHH")


class Frame(NamedTuple):
    """What stands in for a frame's pixels."""

    is_delta: int
    layer: int
    number: int
    depends_on: int


class Encoder:
    def __init__(self, layer):
        self.layer, self.ssrc, self.on = layer, 50 + layer, True
        self.keyframe_due, self.keyframes = True, 0
        # Every counter is near its wrap, and none agrees with the other layer's.
        self.sequence, self.picture, self.base = 65_500 - 9000 * layer, 32_760 - 7000 * layer, 250 - 99 * layer
        self.clock = 2**32 - 50_000 - 10**9 * layer
        self.phase, self.last = 0, [0, 0]

    def encode(self, number):
        key, self.keyframe_due = self.keyframe_due, False
        self.keyframes += key
        self.phase = 0 if key else self.phase + 1
        temporal, sync = PATTERN[self.phase % len(PATTERN)]
        frame = Frame(not key, self.layer, number, self.last[0 if sync else temporal])
        self.last[temporal] = number
        self.picture, self.base = (self.picture + 1) % 0x8000, (self.base + (temporal == 0)) % 256
        for part in range(PACKETS_IN_A_FRAME):
            self.sequence = (self.sequence + 1) % 0x10000
            second = sdp.VP8 | rtp.MARKER * (part == PACKETS_IN_A_FRAME - 1)
            timestamp = (self.clock + number * sdp.VIDEO_RATE // FPS) % 2**32
            numbers = (0x8000 | self.picture, self.base, temporal << 6 | sync << 5)
            payload = struct.pack("!BBHBB", 0x80 if part else 0x90, 0xE0, *numbers) + _FRAME.pack(*frame)
            yield self._header(second, self.sequence, timestamp, self.ssrc, sdp.LAYER_ID) + payload

    def repair(self, packet):
        _, second, sequence, timestamp, _ = rtp.HEADER.unpack_from(packet)
        header = self._header(second & rtp.MARKER | sdp.RTX, 1, timestamp, self.ssrc + 10, sdp.REPAIRED_LAYER_ID)
        return header + sequence.to_bytes(2) + packet[len(header) :]

    def _header(self, second, sequence, timestamp, ssrc, extension):
        name = (sdp.SMALLER, sdp.LARGER)[self.layer].encode()
        return rtp.HEADER.pack(0x90, second, sequence, timestamp, ssrc) + b"\xbe\xde\0\1%c%b\0\0" % (
            extension << 4,
            name,
        )


class LayeredCamera:
    def __init__(self, seat):
        self.seat, self.encoders = seat, [Encoder(SMALLER), Encoder(LARGER)]
        self.loses = lambda: False
        self._number, self._lost = 0, []

    def send_frame(self):
        """What was lost of the frame before is repaired after this one."""
        self._number += 1
        peer, now = self.seat.peer, self.seat.table.now
        asked = {packet[8:12] for packet in peer.srtp.control if packet[:2] == b"\x81\xce"}
        peer.srtp.control.clear()
        repairs, self._lost = self._lost, []
        for encoder in self.encoders:
            encoder.keyframe_due |= encoder.ssrc.to_bytes(4) in asked
            for packet in encoder.encode(self._number) if encoder.on else ():
                if self.loses():
                    self._lost.append(encoder.repair(packet))
                else:
                    peer.take_media(packet, now)
        for packet in repairs:
            peer.take_media(packet, now)


def decode(packets):
    """The whole frames among a viewer's packets. Asserts that the stream is unbroken, and that each can be decoded."""
    packets = sorted(packets, key=lambda packet: packet.sequence_number)
    assert [packet.sequence_number for packet in packets] == list(range(1, len(packets) + 1))
    frames, numbers = [], []
    for timestamp, parts in groupby((packet for packet in packets if packet.payload), lambda packet: packet.timestamp):
        payloads = [packet.payload for packet in parts]
        assert len(payloads) == PACKETS_IN_A_FRAME and len({payload[1:] for payload in payloads}) == 1
        frame = Frame(*_FRAME.unpack(payloads[0][6:]))
        assert not frame.is_delta or (frame.layer, frame.depends_on) in {
            (each.layer, each.number) for each in frames[-2:]
        }
        frames.append(frame)
        numbers.append((timestamp, *struct.unpack_from("!HBB", payloads[0], 2)))
    for (time, picture, base, _), (next_time, next_picture, next_base, temporal) in pairwise(numbers):
        assert 0 < (next_time - time) % 2**32 < sdp.VIDEO_RATE
        assert ((next_picture - picture) % 0x8000, (next_base - base) % 256) == (1, temporal >> 6 == 0)
    return frames
