"""One browser's WebRTC connection: what it sends is checked here, and what it reports is acted on."""

import secrets
from collections.abc import Sequence

from shelter.media.plan import SLOTS
from shelter.media.relay import rtcp, rtp, sdp
from shelter.media.relay.batch_send import Outbox
from shelter.media.relay.downlink import Downlink
from shelter.media.relay.ice_tcp import Path
from shelter.media.relay.leg import PADDING_PACKET_BYTES, Leg, VideoLeg
from shelter.media.relay.participant import Participant
from shelter.media.relay.sdp import AUDIO_LEVEL_ID, OPUS, RTX, TRANSPORT_SEQUENCE_ID, VP8
from shelter.media.relay.srtp_transport import SrtpTransport
from shelter.media.relay.stream import PACKET_OVERHEAD, Stream
from shelter.media.relay.twcc import TwccReporter, read_receipt

REPORT_GAP, ROUTINE_REPORT_GAP = 1.0, 5.0
# A speaker gets feedback at every tick, and a thumbnail, whose rate hardly moves, at every second one.
FEEDBACK_PACKETS, FEEDBACK_GAP = 5, 0.15
# Those of a full table would not pass a tunnel in one.
REPORTS_IN_A_PACKET = 32
CONTROL_PACKETS_A_SECOND = 400
MAX_UNREAD = 16
REPAIR_BYTES_A_SECOND = 60_000
# libsrtp keeps state for every source that it has seen. Firefox uses one for each section of the offer.
MAX_SOURCES = 4 * SLOTS

_unpack_header = rtp.HEADER.unpack_from


class Peer(Participant):
    downlink: Downlink
    audio_legs: list[Leg]
    video_legs: list[VideoLeg]
    takes_base_frames = True

    def __init__(self, id: int, room: str, person: str, outbox: Outbox, now: float) -> None:
        self.srtp = SrtpTransport(outbox)
        super().__init__(id, room, person, self.srtp.send_rtcp, now)
        self.username = secrets.token_hex(8)
        self.password = secrets.token_hex(16)
        self.addresses: list[Path] = []
        """Those from which the browser has proved that it knows the password, the oldest first."""
        self._reported_at = self._all_reported_at = self._fed_back_at = now

        self._twcc = TwccReporter()
        self._unread: list[bytes] = []
        self._sources: set[bytes] = set()
        self._control_allowance = float(CONTROL_PACKETS_A_SECOND)

        self._layers = (self.video, Stream(video=True, send_rtcp=self.srtp.send_rtcp))
        self._streams: dict[tuple[int, int], Stream] = {}
        """By payload type and source."""

        self.audio_legs = voices = [Leg(sdp.audio_ssrc(slot), self.srtp) for slot in range(SLOTS)]
        self.downlink = Downlink(lambda: sum(leg.stream.kbps for leg in voices if leg.stream))
        self.video_legs = [VideoLeg(slot, self.srtp, self.downlink) for slot in range(SLOTS)]
        self._legs = {leg.ssrc: leg for leg in (*self.audio_legs, *self.video_legs)}
        self._repair_allowance = float(REPAIR_BYTES_A_SECOND)

    @property
    def layers(self) -> Sequence[Stream]:
        return self._layers

    @property
    def connected(self) -> bool:
        return self.srtp.secure

    @property
    def closed(self) -> bool:
        return self.srtp.closed

    def receive(self, datagram: bytes, address: Path, now: float) -> None:
        """Take an SRTP or SRTCP datagram of twelve bytes or more."""
        if 192 <= datagram[1] <= 223 and address == self.srtp.address:
            kind = rtcp.only_kind(datagram)
            # Half of all packets are these two. A browser sends a receiver report for each stream, which the relay
            # has no use for. Receipts matter only at a tick, and cost far less read together than one at a waking.
            if kind == rtcp.RECEIVER_REPORT:
                return
            if kind == rtcp.TRANSPORT_FEEDBACK and len(self._unread) < MAX_UNREAD:
                self._unread.append(datagram)
                return
        self._open(datagram, address, now)

    def may_send_control(self) -> bool:
        if self._control_allowance < 1:
            return False
        self._control_allowance -= 1
        return True

    def take_media(self, packet: bytes, now: float) -> None:
        first, second, sequence, timestamp, ssrc = _unpack_header(packet)
        kind = second & 0x7F
        stream = self._streams.get((kind, ssrc)) or self._adopt(packet, kind, ssrc, sequence)
        payer = stream or (self.audio if kind == OPUS else self.video)
        if payer.allowance < 0:
            return
        payer.allowance -= len(packet) + PACKET_OVERHEAD
        pieces = rtp.split(packet, AUDIO_LEVEL_ID if kind == OPUS else TRANSPORT_SEQUENCE_ID)
        if pieces is None:
            return
        start, extension = pieces
        if kind != OPUS and len(extension) == 2:
            self._twcc.seen[extension[0] << 8 | extension[1]] = now
        if stream is None:
            return
        body = packet[start:]
        first = 0x80 | first & rtp.PADDED
        if kind == VP8:
            stream.accept(sequence, first | rtp.EXTENDED, second, timestamp, body, now)
        elif kind == OPUS:
            # Viewers mark who is talking by this level.
            if len(extension) == 1:
                stream.note_level(extension[0] & 127)
                first, body = first | rtp.EXTENDED, rtp.with_level(extension[0], body)
            stream.accept(sequence, first, second, timestamp, body, now)
        elif len(rtp.unpadded(first, body)) > 2:
            original, second = body[0] << 8 | body[1], second & rtp.MARKER | VP8
            stream.accept(original, first | rtp.EXTENDED, second, timestamp, body[2:], now)

    def take_control(self, compound: bytes, now: float) -> None:
        for kind, packet in rtcp.parts(compound):
            if kind == rtcp.TRANSPORT_FEEDBACK:
                if receipt := read_receipt(packet):
                    self.downlink.note(receipt, now)
            elif kind == rtcp.SENDER_REPORT:
                for stream in (self.audio, *self._layers):
                    if stream.ssrc == rtcp.sender_ssrc(packet):
                        stream.note_sender_report(packet, now)
            elif leg := self._legs.get(rtcp.media_ssrc(packet)):
                if kind == rtcp.NACK:
                    self.downlink.watch(now)
                    self._repair(leg, rtcp.nacked(packet), now)
                elif isinstance(leg, VideoLeg):
                    leg.ask_for_keyframe(now)

    def tick(self, now: float, elapsed: float) -> None:
        self._control_allowance = _refill(self._control_allowance, CONTROL_PACKETS_A_SECOND, elapsed)
        if not self.srtp.secure:
            return
        for datagram in self._unread:
            self._open(datagram, self.srtp.address, now)
        self._unread.clear()
        self._repair_allowance = _refill(self._repair_allowance, REPAIR_BYTES_A_SECOND, elapsed)
        self.audio.tick(now, elapsed)
        for layer in self._layers:
            layer.tick(now, elapsed)
        if len(self._twcc.seen) >= FEEDBACK_PACKETS or now - self._fed_back_at > FEEDBACK_GAP:
            self._fed_back_at = now
            if feedback := self._twcc.report(self.video.ssrc or 0):
                self.srtp.send_rtcp(feedback)
        for _ in range(round(self.downlink.tick(now, elapsed) / PADDING_PACKET_BYTES)):
            self.video_legs[0].pad(now)
        if now - self._reported_at >= REPORT_GAP:
            self._report(now)

    def _report(self, now: float) -> None:
        self._reported_at = now
        if routine := now - self._all_reported_at >= ROUTINE_REPORT_GAP:
            self._all_reported_at = now
        due = [leg for leg in self._legs.values() if leg.stream and (routine or leg.reports_owed)]
        reports = [leg.sender_report(now) for leg in due]
        reports += [stream.receiver_report(now) for stream in (self.audio, *self._layers)]
        for start in range(0, len(reports), REPORTS_IN_A_PACKET):
            if compound := b"".join(reports[start : start + REPORTS_IN_A_PACKET]):
                self.srtp.send_rtcp(compound)

    def _open(self, datagram: bytes, address: Path, now: float) -> None:
        srtp = self.srtp
        control = 192 <= datagram[1] <= 223
        source = datagram[4:8] if control else datagram[8:12]
        known = source in self._sources
        if not known and (not srtp.secure or len(self._sources) >= MAX_SOURCES):
            return
        packet = srtp.open_rtcp(datagram) if control else srtp.open_rtp(datagram)
        if packet is None:
            return
        if not known:
            self._sources.add(source)
        # The browser chooses among its paths, and the relay answers on the one last used.
        if address != srtp.address:
            srtp.aim(address)
        self.heard_at = now
        if not control:
            self.take_media(packet, now)
        elif self.may_send_control():
            self.take_control(packet, now)

    def _adopt(self, packet: bytes, kind: int, ssrc: int, sequence: int) -> Stream | None:
        """The stream of a new source. Each stream takes one, whose first packets name their layer if there are two."""
        pieces = rtp.split(packet, sdp.REPAIRED_LAYER_ID if kind == RTX else sdp.LAYER_ID)
        if pieces is None or kind not in (OPUS, VP8, RTX):
            return None
        named = pieces[1]
        stream = self.audio if kind == OPUS else self._layers[named == sdp.LARGER.encode()]
        if kind == RTX:
            # Padding names no layer.
            if stream.ssrc is None or (self.layered and not named):
                return None
        elif stream.ssrc is None:
            stream.begin(ssrc, sequence)
            self.layered |= kind == VP8 and bool(named)
        else:
            return None
        self._streams[kind, ssrc] = stream
        return stream

    def _repair(self, leg: Leg, sequences: list[int], now: float) -> None:
        for sequence in sequences:
            if self._repair_allowance <= 0:
                return
            self._repair_allowance -= leg.repair(sequence, now) + PACKET_OVERHEAD


def _refill(allowance: float, rate: float, elapsed: float) -> float:
    return min(allowance + rate * elapsed, rate)
