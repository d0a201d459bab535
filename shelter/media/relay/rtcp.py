"""The few RTCP packets that the relay reads and writes (RFC 3550, 4585). No input makes a reader raise."""

import struct
from collections.abc import Iterable

from shelter.media.relay.sdp import RELAY_SSRC

# A kind is the packet type, with the format in the low byte where the type has several.
SENDER_REPORT = 200 << 8
RECEIVER_REPORT = 201 << 8
NACK = 205 << 8 | 1
TRANSPORT_FEEDBACK = 205 << 8 | 15
PICTURE_LOSS = 206 << 8 | 1

MAX_PARTS = 40
MAX_NACKED = 128

# SRTCP's index and AES-GCM's tag. With HMAC's shorter tag it leaves too little for any packet that the relay reads.
LONGEST_TRAILER = 20

SENDER_CLOCK = struct.Struct("!QI")
_SHORTEST = {SENDER_REPORT: 28, NACK: 16, TRANSPORT_FEEDBACK: 20, PICTURE_LOSS: 12}
_FEEDBACK = struct.Struct("!BBHII")
_NACK_ITEM = struct.Struct("!HH")
_SENDER_REPORT = struct.Struct("!BBHIQIII")
_RECEIVER_REPORT = struct.Struct("!BBHIIIIIII")


def parts(compound: bytes) -> list[tuple[int, bytes]]:
    """The packets of the kinds that the relay acts on, each long enough for its fixed fields."""
    found = []
    start, size = 0, len(compound)
    for _ in range(MAX_PARTS):
        if start + 4 > size or compound[start] >> 6 != 2:
            break
        end = start + 4 + 4 * (compound[start + 2] << 8 | compound[start + 3])
        if end > size:
            break
        kind = compound[start + 1] << 8
        if kind != SENDER_REPORT:
            kind |= compound[start] & 31
        if kind in _SHORTEST and end - start >= _SHORTEST[kind]:
            found.append((kind, compound[start:end]))
        start = end
    return found


def only_kind(sealed: bytes) -> int | None:
    """The kind of an encrypted compound's packet, if it has no other. The first header is in the clear."""
    if len(sealed) > 4 + 4 * (sealed[2] << 8 | sealed[3]) + LONGEST_TRAILER:
        return None
    return RECEIVER_REPORT if sealed[1] == RECEIVER_REPORT >> 8 else sealed[1] << 8 | sealed[0] & 31


def sender_ssrc(packet: bytes) -> int:
    return int.from_bytes(packet[4:8])


def media_ssrc(feedback: bytes) -> int:
    return int.from_bytes(feedback[8:12])


def nacked(packet: bytes) -> list[int]:
    lost: list[int] = []
    for first, mask in _NACK_ITEM.iter_unpack(packet[12:]):
        lost.append(first)
        lost += ((first + bit + 1) & 0xFFFF for bit in range(mask.bit_length()) if mask >> bit & 1)
        if len(lost) >= MAX_NACKED:
            break
    return lost[:MAX_NACKED]


def nack(ssrc: int, indexes: Iterable[int]) -> bytes:
    """`indexes` ascend, and do not wrap."""
    items: list[list[int]] = []
    for index in indexes:
        if items and index - items[-1][0] <= 16:
            items[-1][1] |= 1 << (index - items[-1][0] - 1)
        else:
            items.append([index, 0])
    return feedback(NACK, ssrc, b"".join(_NACK_ITEM.pack(first & 0xFFFF, mask) for first, mask in items))


def feedback(kind: int, ssrc: int, body: bytes = b"") -> bytes:
    body += bytes(-len(body) % 4)
    return _FEEDBACK.pack(0x80 | kind & 31, kind >> 8, 2 + len(body) // 4, RELAY_SSRC, ssrc) + body


def sender_report(ssrc: int, ntp: int, timestamp: int, packets: int) -> bytes:
    return _SENDER_REPORT.pack(0x80, 200, 6, ssrc, ntp % 2**64, timestamp & 0xFFFFFFFF, packets & 0xFFFFFFFF, 0)


def receiver_report(ssrc: int, loss: float, lost: int, newest: int, report_ntp: int, report_age: float) -> bytes:
    losses = min(255, int(loss * 256)) << 24 | min(lost, 0x7FFFFF)
    echo, held = report_ntp >> 16 & 0xFFFFFFFF, int(report_age * 65536) & 0xFFFFFFFF
    return _RECEIVER_REPORT.pack(0x81, 201, 7, RELAY_SSRC, ssrc, losses, newest & 0xFFFFFFFF, 0, echo, held)
