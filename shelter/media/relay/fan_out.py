"""The usual packet, which came in order, copied for all its viewers in one loop.

It is `Leg.forward` and `SrtpTransport.send_rtp` with their calls written out, since it runs thousands of times a
second. A leg that has no shortcut, or is not on UDP, is left to its own `forward`.
"""

from collections.abc import Sequence
from typing import Protocol

from shelter.media.qualities import HEADER_BYTES
from shelter.media.relay import vp8
from shelter.media.relay.batch_send import PLACES, filler
from shelter.media.relay.downlink import SEND_TIMES, Downlink
from shelter.media.relay.rtp import NUMBER_PREFIX, Packet
from shelter.media.relay.srtp_transport import SrtpTransport, protect

# The fixed header; then the transport sequence number in its extension, and the start of VP8's descriptor.
_SOUND, _PICTURE = "BBHII", "BBHII5sHxHHB"

SoundShortcut = tuple[SrtpTransport, object, int, int, int]
"""The session and the source to send under, and the shifts of index and timestamp."""
PictureShortcut = tuple[SrtpTransport, object, int, int, int, int, int, Downlink]
"""The same, and the shifts of picture id and TL0PICIDX."""


class Leg(Protocol):
    sound_shortcut: SoundShortcut | None
    picture_shortcut: PictureShortcut | None
    base_frames_only: bool

    def forward(self, packet: Packet) -> None: ...


def copy_sound(legs: Sequence[Leg], packet: Packet) -> None:
    index, first, second, timestamp, body, _ = packet
    fill, size = filler(_SOUND, len(body))
    for leg in legs:
        if (shortcut := leg.sound_shortcut) is None or shortcut[0].destination is None:
            leg.forward(packet)
            continue
        srtp, session, ssrc, index_shift, time_shift = shortcut
        outbox = srtp.outbox
        whole, data, length = srtp.places[outbox.filled]
        sequence, shifted = (index + index_shift) & 0xFFFF, (timestamp + time_shift) & 0xFFFFFFFF
        fill(whole, 0, size, srtp.destination, first, second, sequence, shifted, ssrc, body)
        if protect(session, data, length) == 0:
            outbox.filled += 1
            if outbox.filled == PLACES:
                outbox.flush()


def copy_picture(legs: Sequence[Leg], packet: Packet, pieces: vp8.Pieces) -> None:
    index, first, second, timestamp, body, now = packet
    flags, picture, base, rest = pieces
    (fill, size), cost = filler(_PICTURE, len(rest)), len(body) + HEADER_BYTES
    for leg in legs:
        if (shortcut := leg.picture_shortcut) is None or leg.base_frames_only or shortcut[0].destination is None:
            leg.forward(packet)
            continue
        srtp, session, ssrc, index_shift, time_shift, picture_shift, base_shift, downlink = shortcut
        downlink.sent = number = downlink.sent + 1
        downlink.send_times[place := number % SEND_TIMES] = now
        downlink.sent_bytes = downlink.send_totals[place] = downlink.sent_bytes + cost
        outbox = srtp.outbox
        whole, data, length = srtp.places[outbox.filled]
        fill(
            whole, 0, size, srtp.destination,
            first, second, (index + index_shift) & 0xFFFF, (timestamp + time_shift) & 0xFFFFFFFF, ssrc,
            NUMBER_PREFIX, number & 0xFFFF,
            flags, (picture + picture_shift) & 0x7FFF | 0x8000, (base + base_shift) & 0xFF, rest,
        )  # fmt: skip
        if protect(session, data, length) == 0:
            outbox.filled += 1
            if outbox.filled == PLACES:
                outbox.flush()
