"""Transport-wide feedback (draft-holmer-rmcat-transport-wide-cc-extensions-01): which packets came, and when.

The relay writes it for senders, whose browsers then fit their rate to their uplink, and reads it from viewers.
"""

import functools
import struct
from typing import NamedTuple

from shelter.media.relay import rtcp
from shelter.media.relay.rtp import distance

MAX_SPAN = 400
MAX_READ_SPAN = 2048

_FIELDS = struct.Struct("!HHI")
_TICKS_A_SECOND = 4000
_TICKS_A_REFERENCE = 256
_MISSING, _SHORT, _LONG = 0, 1, 2


class TwccReporter:
    """What came from one sender since the last feedback."""

    __slots__ = ("_count", "_next", "seen")

    def __init__(self) -> None:
        self.seen: dict[int, float] = {}
        """Arrival times by transport sequence number. The sender's rate cap bounds it between two reports."""
        self._next: int | None = None
        self._count = 0

    def report(self, ssrc: int) -> bytes:
        seen, self.seen = self.seen, {}
        if not seen:
            return b""
        first = next(iter(seen))
        base = self._next if self._next is not None and abs(distance(first, self._next)) < MAX_SPAN else first
        span = min(MAX_SPAN, max([(number - base + 0x8000) & 0xFFFF for number in seen]) - 0x8000 + 1)
        if span <= 0:
            return b""
        reference = int(seen[first] * _TICKS_A_SECOND) // _TICKS_A_REFERENCE
        clock = reference * _TICKS_A_REFERENCE
        sizes, deltas = bytearray(span), bytearray()
        for position in range(span):
            if (arrival := seen.get((base + position) & 0xFFFF)) is not None:
                delta = int(arrival * _TICKS_A_SECOND) - clock
                if 0 <= delta < 256:
                    sizes[position] = _SHORT
                    deltas.append(delta)
                else:
                    sizes[position], delta = _LONG, max(-0x8000, min(0x7FFF, delta))
                    deltas += delta.to_bytes(2, signed=True)
                clock += delta
        chunks = b"".join([_chunk_of(bytes(sizes[start : start + 7])) for start in range(0, span, 7)])
        self._next = (base + span) & 0xFFFF
        self._count += 1
        fields = _FIELDS.pack(base, span, (reference & 0xFFFFFF) << 8 | self._count & 0xFF)
        return rtcp.feedback(rtcp.TRANSPORT_FEEDBACK, ssrc, fields + chunks + deltas)


class Receipt(NamedTuple):
    """One feedback packet from a viewer, summed up."""

    sent: int
    lost: int
    last_number: int
    last_arrival: float
    """On the viewer's own clock, so only its changes mean anything."""


def read_receipt(packet: bytes) -> Receipt | None:
    """`packet` is a part from `rtcp.parts`. None if it is malformed or says that nothing came."""
    base, span, reference = _FIELDS.unpack_from(packet, 12)
    if span > MAX_READ_SPAN:
        return None
    at = 20
    sizes = b""
    while len(sizes) < span:
        if at + 2 > len(packet):
            return None
        sizes += _sizes_in(packet[at] << 8 | packet[at + 1])
        at += 2
    sizes = sizes[:span].rstrip(b"\0")
    end = at + sum(sizes)
    if not sizes or 3 in sizes or end > len(packet):
        return None
    ticks = (reference >> 8) * _TICKS_A_REFERENCE
    if _LONG in sizes:
        for size in sizes:
            if size == _LONG:
                ticks += (packet[at] ^ 0x80) * 256 - 0x8000 + packet[at + 1]
            elif size:
                ticks += packet[at]
            at += size
    else:
        ticks += sum(packet[at:end])
    return Receipt(len(sizes), sizes.count(_MISSING), (base + len(sizes) - 1) & 0xFFFF, ticks / _TICKS_A_SECOND)


@functools.cache
def _chunk_of(sizes: bytes) -> bytes:
    return (0xC000 | sum(size << (12 - 2 * position) for position, size in enumerate(sizes))).to_bytes(2)


@functools.lru_cache(maxsize=512)
def _sizes_in(chunk: int) -> bytes:
    if not chunk & 0x8000:
        return bytes((chunk >> 13,)) * min(chunk & 0x1FFF, MAX_READ_SPAN)
    if chunk & 0x4000:
        return bytes([chunk >> shift & 3 for shift in range(12, -1, -2)])
    return bytes([chunk >> shift & 1 for shift in range(13, -1, -1)])
