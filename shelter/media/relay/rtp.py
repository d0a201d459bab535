"""Reading RTP (RFC 3550, 8285) and VP8's descriptor (RFC 7741). No input makes these raise."""

import struct

from shelter.media.relay.sdp import AUDIO_LEVEL_ID, TRANSPORT_SEQUENCE_ID

HEADER = struct.Struct("!BBHII")
PADDED, EXTENDED, MARKER = 0x20, 0x10, 0x80
MAX_VP8_BYTES = 1100

_ONE_WORD = b"\xbe\xde\x00\x01"
_LEVEL_PREFIX = _ONE_WORD + bytes([AUDIO_LEVEL_ID << 4])
NUMBER_PREFIX = _ONE_WORD + bytes([TRANSPORT_SEQUENCE_ID << 4 | 1])
"""An extension block, up to the transport sequence number that it holds."""

Packet = tuple[int, int, int, int, bytes, float]
"""Index (a sequence number that never wraps), first byte, second byte, timestamp, body and time of arrival."""


def split(packet: bytes, extension_id: int) -> tuple[int, bytes] | None:
    """Where the payload starts, and the value of one header extension (empty if absent). None if malformed."""
    size = len(packet)
    if size < 12:
        return None
    flags = packet[0]
    # Nearly every packet has this one extension, in one word, and no padding.
    if flags == 0x90 and size >= 20 and packet[16] >> 2 == extension_id << 2 and packet[12:16] == _ONE_WORD:
        length = packet[16] & 3
        if length < 3:
            return 20, packet[17 : 18 + length]
    start = 12 + 4 * (flags & 15)
    value = b""
    if flags & EXTENDED:
        at = start + 4
        if at > size:
            return None
        one_byte_form = packet[start] == 0xBE and packet[start + 1] == 0xDE
        start = at + 4 * (packet[start + 2] << 8 | packet[start + 3])
        while one_byte_form and at < start <= size:
            head = packet[at]
            end = at + 2 + (head & 15) if head else at + 1
            if head >> 4 == extension_id and end <= start:
                value = packet[at + 1 : end]
                break
            at = end
    if start > size or (flags & PADDED and not 0 < packet[-1] <= size - start):
        return None
    return start, value


def unpadded(first: int, body: bytes) -> bytes:
    return body[: -body[-1]] if first & PADDED and body else body


def with_level(level: int, opus: bytes) -> bytes:
    """What follows the fixed header of a packet of sound that is `EXTENDED`."""
    return b"%b%c\0\0%b" % (_LEVEL_PREFIX, level, opus)


def split_level(first: int, body: bytes) -> tuple[int, bytes]:
    """The reverse of `with_level`. Sound that states no level counts as loud."""
    if first & EXTENDED and len(body) >= 8:
        return body[5] & 127, unpadded(first, body[8:])
    return 0, unpadded(first, body)


def vp8_descriptor_size(payload: bytes) -> int:
    if len(payload) < 2 or not payload[0] & 0x80:
        return 1
    fields, size = payload[1], 2
    if fields & 0x80:
        long_picture_id = len(payload) > 2 and payload[2] & 0x80
        size += 2 if long_picture_id else 1
    return size + bool(fields & 0x40) + bool(fields & 0x30)


def starts_keyframe(payload: bytes) -> bool:
    if len(payload) < 2 or payload[0] & 0x17 != 0x10:
        return False
    at = vp8_descriptor_size(payload)
    return at < len(payload) and not payload[at] & 1


def vp8_payloads(frame: bytes, picture_id: int) -> list[bytes]:
    numbered = b"\x80" + (0x8000 | picture_id & 0x7FFF).to_bytes(2)
    starts = range(0, len(frame), MAX_VP8_BYTES)
    return [(b"\x80" if at else b"\x90") + numbered + frame[at : at + MAX_VP8_BYTES] for at in starts]


def distance(later: int, earlier: int) -> int:
    """How far one 16-bit sequence number is ahead of another, the short way round."""
    return ((later - earlier + 0x8000) & 0xFFFF) - 0x8000
