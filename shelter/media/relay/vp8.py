"""The numbers in VP8's payload descriptor (RFC 7741), by which a receiver tells what a frame depends on."""

import struct
from typing import NamedTuple

_EXTENDED, _STARTS_FRAME = 0x80, 0x10
_HAS_PICTURE, _HAS_BASE, _HAS_LAYER = 0x80, 0x40, 0x20
_BOTH_NUMBERS = _EXTENDED << 8 | _HAS_PICTURE | _HAS_BASE
_LONG_PICTURE = 0x8000
_LAYERED = struct.Struct("!HHB")

Pieces = tuple[int, int, int, bytes]
"""The first two bytes, the picture id with its high bit, TL0PICIDX, and the rest."""


class Numbers(NamedTuple):
    picture: int
    base: int = 0
    """TL0PICIDX: the count of frames in temporal layer 0."""
    layer: int = 0
    sync: bool = False
    """The frame depends on layer 0 alone, so its own layer can be taken up from here."""


def numbers(payload: bytes) -> Numbers | None:
    """None without a 15-bit picture id, which every browser sends."""
    if len(payload) < 5 or not payload[0] & _EXTENDED or not payload[1] & _HAS_PICTURE or payload[2] < 0x80:
        return None
    picture = (payload[2] << 8 | payload[3]) - _LONG_PICTURE
    if len(payload) > 6 and payload[1] & _HAS_BASE and payload[1] & _HAS_LAYER:
        return Numbers(picture, payload[4], payload[5] >> 6, bool(payload[5] & 0x20))
    return Numbers(picture)


def starts_frame(payload: bytes) -> bool:
    return payload[0] & 0x17 == _STARTS_FRAME


def pieces(payload: bytes) -> Pieces | None:
    """Only of a payload with both numbers, as a sender of layers makes it."""
    if len(payload) > 6:
        flags, picture, base = _LAYERED.unpack_from(payload)
        if flags & _BOTH_NUMBERS == _BOTH_NUMBERS and picture & _LONG_PICTURE:
            return flags, picture, base, payload[5:]
    return None


def renumbered(payload: bytes, picture_shift: int, base_shift: int) -> bytes:
    if not (found := numbers(payload)):
        return payload
    picture = (found.picture + picture_shift) & 0x7FFF | _LONG_PICTURE
    if layered := pieces(payload):
        return _LAYERED.pack(layered[0], picture, (layered[2] + base_shift) & 0xFF) + layered[3]
    return payload[:2] + picture.to_bytes(2) + payload[4:]
