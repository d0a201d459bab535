"""One slot's sound or picture on its way to one viewer.

A leg outlives the streams that feed it. It renumbers their packets, so the viewer sees one unbroken stream however
often the picture is paused, thinned or moved to another layer, or the slot changes hands.
"""

import math
import struct
import weakref

from shelter.media.qualities import HEADER_BYTES
from shelter.media.relay import rtcp, rtp, sdp, stream
from shelter.media.relay.downlink import Downlink
from shelter.media.relay.renumbering import Renumbering
from shelter.media.relay.rtp import NUMBER_PREFIX, Packet
from shelter.media.relay.srtp_transport import SrtpTransport
from shelter.media.relay.stream import REPAIR_WINDOW, Stream

# A keyframe goes to every viewer, so the one on a bad link may not ask for them as fast as a joining table may.
VIEWER_KEYFRAME_GAP = 2.0
FIRST_REPORTS = 3

_pack_audio = rtp.HEADER.pack
# The fixed header, then an extension block that holds the transport sequence number.
_pack_video = struct.Struct("!BBHII5sHx").pack
_PADDING = bytes(254) + b"\xff"
PADDING_PACKET_BYTES = len(_PADDING) + HEADER_BYTES


class Leg(stream.Leg):
    """Carries sound as it is; `VideoLeg` adds what pictures need."""

    def __init__(self, ssrc: int, srtp: SrtpTransport) -> None:
        super().__init__()
        self.ssrc = ssrc
        self.reports_owed = 0
        """A viewer needs a few sender reports to put a new stream in step. After that they only correct its drift."""
        self._srtp = srtp
        self._session: object = None
        self._first_index = 0
        self._index_shift = self._time_shift = 0
        self._next_index = 1
        self._last_source: tuple[weakref.ref[Stream], int, float] | None = None

    def start(self, packet: Packet) -> None:
        assert self.stream
        index, _, _, timestamp, _, now = packet
        self._running, self.reports_owed = True, FIRST_REPORTS
        self._first_index = index
        self._index_shift = self._next_index - index
        if self._last_source and self._last_source[0]() is not self.stream:
            _, last_timestamp, then = self._last_source
            self._time_shift = last_timestamp + max(1, int((now - then) * self.stream.clock_rate)) - timestamp
        self.sound_shortcut = (self._srtp, self._open_session(), self.ssrc, self._index_shift, self._time_shift)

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
        self.reports_owed = max(0, self.reports_owed - 1)
        return rtcp.sender_report(self.ssrc, clock[0], clock[1] + self._time_shift, self._newest_sent(self.stream))

    def _newest_sent(self, source: Stream) -> int:
        return source.newest[0] + self._index_shift

    def _recall(self, source: Stream, sent: int) -> Packet | None:
        index = sent - self._index_shift
        return source.recall(index) if index >= self._first_index else None

    def _resend(self, packet: Packet, now: float) -> None:
        self.forward(packet)

    def _send(self, packet: bytes) -> None:
        self._srtp.send_rtp(self._open_session(), packet)

    def _open_session(self) -> object:
        """The keys come with the handshake, and most legs of a small table never need them."""
        if self._session is None:
            self._session = self._srtp.new_session()
        return self._session


class VideoLeg(Leg):
    def __init__(self, slot: int, srtp: SrtpTransport, downlink: Downlink) -> None:
        super().__init__(sdp.video_ssrc(slot), srtp)
        self._downlink = downlink
        self._renumbering = Renumbering()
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
        self._find_shortcut()

    def pause(self) -> None:
        if self._running:
            self._renumbering.stop()
        super().pause()

    def forward(self, packet: Packet) -> None:
        renumbered = self._renumbering.apply(packet, self.base_frames_only)
        self._find_shortcut()
        if renumbered:
            index, first, second, timestamp, body, now = renumbered
            number = self._downlink.number(len(body) + HEADER_BYTES, now)
            self._send(_pack_video(first, second, index & 0xFFFF, timestamp, self.ssrc, NUMBER_PREFIX, number) + body)

    def ask_for_keyframe(self, now: float) -> None:
        if self._running and self.stream and now - self._keyframe_asked_at >= VIEWER_KEYFRAME_GAP:
            self._keyframe_asked_at = now
            self.stream.ask_for_keyframe(now)

    def pad(self, now: float) -> None:
        """Send a packet of nothing, which the viewer acknowledges and throws away."""
        self._downlink.watch(now)
        self._send_as_repair(0x80 | rtp.EXTENDED | rtp.PADDED, sdp.RTX, 0, _PADDING, now)

    def _find_shortcut(self) -> None:
        shifts = self._renumbering.plain_shifts
        self.picture_shortcut = shifts and (self._srtp, self._open_session(), self.ssrc, *shifts, self._downlink)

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
        self._send(_pack_video(*fixed, NUMBER_PREFIX, number) + body)
