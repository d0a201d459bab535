"""One slot's sound or picture on its way to one viewer.

A leg outlives the streams that feed it. It renumbers their packets, so the viewer sees one unbroken stream however
often the picture is paused, thinned or moved to another layer, or the slot changes hands.
"""

import math
import struct
import weakref

from shelter.media.qualities import HEADER_BYTES
from shelter.media.relay import rtcp, rtp, sdp, stream, vp8
from shelter.media.relay.downlink import SEND_TIMES, Downlink
from shelter.media.relay.renumbering import Renumbering
from shelter.media.relay.srtp_transport import SrtpTransport
from shelter.media.relay.stream import REPAIR_WINDOW, Packet, Stream

# A keyframe goes to every viewer, so the one on a bad link may not ask for them as fast as a joining table may.
VIEWER_KEYFRAME_GAP = 2.0

_pack_audio = rtp.HEADER.pack
# The fixed header, then an extension block that holds the transport sequence number.
_pack_video = struct.Struct("!BBHIIIBHx").pack
# The same, and the start of VP8's descriptor.
_pack_layered = struct.Struct("!BBHIIIBHxHHB").pack
_ONE_WORD_OF_EXTENSIONS = 0xBEDE0001
_NUMBER_TAG = sdp.TRANSPORT_SEQUENCE_ID << 4 | 1
_PADDING = bytes(254) + b"\xff"
PADDING_PACKET_BYTES = len(_PADDING) + HEADER_BYTES


class Leg(stream.Leg):
    """Carries sound as it is; `VideoLeg` adds what pictures need."""

    def __init__(self, ssrc: int, srtp: SrtpTransport) -> None:
        super().__init__()
        self.ssrc = ssrc
        self._send = srtp.rtp_sender()
        self._first_index = 0
        self._index_shift = self._time_shift = 0
        self._next_index = 1
        self._last_source: tuple[weakref.ref[Stream], int, float] | None = None

    def start(self, packet: Packet) -> None:
        assert self.stream
        index, _, _, timestamp, _, now = packet
        self._running = True
        self._first_index = index
        self._index_shift = self._next_index - index
        if self._last_source and self._last_source[0]() is not self.stream:
            _, last_timestamp, then = self._last_source
            self._time_shift = last_timestamp + max(1, int((now - then) * self.stream.clock_rate)) - timestamp

    def pause(self) -> None:
        if self._running and self.stream:
            _, _, _, timestamp, _, then = self.stream.newest
            self._running = False
            self._next_index = self._newest_sent(self.stream) + 1
            self._last_source = (weakref.ref(self.stream), timestamp + self._time_shift, then)

    def forward(self, packet: Packet) -> None:
        index, first, second, timestamp, body, _ = packet
        if index >= self._first_index:
            sequence, timestamp = (index + self._index_shift) & 0xFFFF, (timestamp + self._time_shift) & 0xFFFFFFFF
            self._send(_pack_audio(first, second, sequence, timestamp, self.ssrc) + body)

    def repair(self, sequence: int, now: float) -> int:
        """Send again a packet that the viewer missed, and return its size."""
        if not self._running or not self.stream:
            return 0
        newest = self._newest_sent(self.stream)
        packet = self._recall(self.stream, newest + rtp.distance(sequence, newest))
        if not packet or now - packet[5] > 2 * REPAIR_WINDOW:
            return 0
        self._resend(packet, now)
        return len(packet[4])

    def sender_report(self, now: float) -> bytes:
        if not self._running or not self.stream or not (clock := self.stream.sender_clock(now)):
            return b""
        return rtcp.sender_report(self.ssrc, clock[0], clock[1] + self._time_shift, self._newest_sent(self.stream))

    def _newest_sent(self, source: Stream) -> int:
        return source.newest[0] + self._index_shift

    def _recall(self, source: Stream, sent: int) -> Packet | None:
        index = sent - self._index_shift
        return source.recall(index) if index >= self._first_index else None

    def _resend(self, packet: Packet, now: float) -> None:
        self.forward(packet)


class VideoLeg(Leg):
    def __init__(self, slot: int, srtp: SrtpTransport, downlink: Downlink) -> None:
        super().__init__(sdp.video_ssrc(slot), srtp)
        self._downlink = downlink
        self._renumbering = Renumbering()
        self._shifts: tuple[int, int, int, int] | None = None
        self._repair_ssrc = sdp.repair_ssrc(slot)
        self._repair_index = 0
        self._keyframe_asked_at = -math.inf

    def follow(self, stream: Stream | None, now: float) -> None:
        before = self.stream
        super().follow(stream, now)
        if stream is not before:
            self._renumbering.forget()

    def start(self, packet: Packet) -> None:
        assert self.stream
        super().start(packet)
        self._renumbering.start(self.stream, packet, self._index_shift, self._time_shift)
        self._shifts = self._renumbering.plain_shifts

    def pause(self) -> None:
        if self._running:
            self._renumbering.stop()
        super().pause()

    def forward(self, packet: Packet) -> None:
        renumbered = self._renumbering.apply(packet, self.base_frames_only)
        self._shifts = self._renumbering.plain_shifts
        if renumbered:
            index, first, second, timestamp, body, now = renumbered
            number = self._downlink.number(len(body) + HEADER_BYTES, now)
            self._send(
                _pack_video(
                    first, second, index & 0xFFFF, timestamp, self.ssrc, _ONE_WORD_OF_EXTENSIONS, _NUMBER_TAG, number
                )
                + body
            )

    def forward_newest(self, packet: Packet, pieces: vp8.Pieces) -> None:
        """`forward` with its calls written out, since this runs for nearly every packet and every viewer."""
        if self.base_frames_only or not self._shifts:
            self.forward(packet)
            return
        index, first, second, timestamp, body, now = packet
        flags, picture, base, rest = pieces
        index_shift, time_shift, picture_shift, base_shift = self._shifts
        downlink = self._downlink
        downlink.sent = number = downlink.sent + 1
        downlink.sent_bytes = downlink.send_totals[number % SEND_TIMES] = downlink.sent_bytes + HEADER_BYTES + len(body)
        downlink.send_times[number % SEND_TIMES] = now
        header = _pack_layered(
            first,
            second,
            (index + index_shift) & 0xFFFF,
            (timestamp + time_shift) & 0xFFFFFFFF,
            self.ssrc,
            _ONE_WORD_OF_EXTENSIONS,
            _NUMBER_TAG,
            number & 0xFFFF,
            flags,
            (picture + picture_shift) & 0x7FFF | 0x8000,
            (base + base_shift) & 0xFF,
        )
        self._send(header + rest)

    def ask_for_keyframe(self, now: float) -> None:
        if self._running and self.stream and now - self._keyframe_asked_at >= VIEWER_KEYFRAME_GAP:
            self._keyframe_asked_at = now
            self.stream.ask_for_keyframe(now)

    def pad(self, now: float) -> None:
        """Send a packet of nothing, which the viewer acknowledges and throws away."""
        self._send_as_repair(0x80 | rtp.EXTENDED | rtp.PADDED, sdp.RTX, 0, _PADDING, now)

    def _newest_sent(self, source: Stream) -> int:
        return self._renumbering.newest_sent

    def _recall(self, source: Stream, sent: int) -> Packet | None:
        return self._renumbering.recall(sent)

    def _resend(self, packet: Packet, now: float) -> None:
        index, first, second, timestamp, body, _ = packet
        self._send_as_repair(first, second & rtp.MARKER | sdp.RTX, timestamp, (index & 0xFFFF).to_bytes(2) + body, now)

    def _send_as_repair(self, first: int, second: int, timestamp: int, body: bytes, now: float) -> None:
        self._repair_index += 1
        fixed = (first, second, self._repair_index & 0xFFFF, timestamp, self._repair_ssrc)
        number = self._downlink.number(len(body) + HEADER_BYTES, now)
        self._send(_pack_video(*fixed, _ONE_WORD_OF_EXTENSIONS, _NUMBER_TAG, number) + body)
