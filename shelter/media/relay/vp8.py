"""The numbers in VP8's payload descriptor (RFC 7741), by which a receiver tells what a frame depends on."""

import struct
from typing import NamedTuple

_EXTENDED, _STARTS_FRAME = 0x80, 0x10
_HAS_PICTURE, _HAS_BASE, _HAS_LAYER = 0x80, 0x40, 0x20
_LONG_PICTURE = 0x8000
_LAYERED = struct.Struct("!HHB")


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


def renumbered(payload: bytes, picture_shift: int, base_shift: int) -> bytes:
    if len(payload) < 5:
        return payload
    flags, picture, base = _LAYERED.unpack_from(payload)
    if flags & (_EXTENDED << 8 | _HAS_PICTURE) != _EXTENDED << 8 | _HAS_PICTURE or picture < _LONG_PICTURE:
        return payload
    if flags & _HAS_BASE and len(payload) > 6:
        base = (base + base_shift) & 0xFF
    return _LAYERED.pack(flags, (picture + picture_shift) & 0x7FFF | _LONG_PICTURE, base) + payload[5:]
