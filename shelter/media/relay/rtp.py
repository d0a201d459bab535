"""Reading RTP (RFC 3550, 8285) and VP8's descriptor (RFC 7741). No input makes these raise."""

import struct

HEADER = struct.Struct("!BBHII")
PADDED, EXTENDED, MARKER = 0x20, 0x10, 0x80


def split(packet: bytes, extension_id: int) -> tuple[int, bytes] | None:
    """Where the payload starts, and the value of one header extension (empty if absent). None if malformed."""
    size = len(packet)
    if size < 12:
        return None
    flags = packet[0]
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


def starts_keyframe(payload: bytes) -> bool:
    if len(payload) < 2 or payload[0] & 0x17 != 0x10:
        return False
    at = 1
    if payload[0] & 0x80:
        fields = payload[1]
        at = 2
        if fields & 0x80:
            long_picture_id = len(payload) > 2 and payload[2] & 0x80
            at += 2 if long_picture_id else 1
        at += bool(fields & 0x40) + bool(fields & 0x30)
    return at < len(payload) and not payload[at] & 1


def distance(later: int, earlier: int) -> int:
    """How far one 16-bit sequence number is ahead of another, the short way round."""
    return ((later - earlier + 0x8000) & 0xFFFF) - 0x8000
