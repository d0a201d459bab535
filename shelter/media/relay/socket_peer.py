"""One browser's call over a WebSocket. Its records become RTP packets, so that rooms and viewers see no difference."""

import math
from collections.abc import Callable

from shelter.media.plan import SLOTS
from shelter.media.records import HEADER_BYTES, SILENT, Kind, Record
from shelter.media.relay import rtp, sdp
from shelter.media.relay.participant import Participant
from shelter.media.relay.socket_downlink import LATE_FOR_SOUND, LATE_FOR_VIDEO, SocketDownlink
from shelter.media.relay.socket_leg import SocketAudioLeg, SocketVideoLeg
from shelter.media.relay.stream import PACKET_OVERHEAD, Stream
from shelter.media.relay.transcode import FRAME_SAMPLES, PcmToOpus
from shelter.media.relay.tunnel_budget import TunnelBudget

MAX_OPUS_BYTES = 1200
# What a link that is behind still gets in Opus, and the most in PCM, where each takes 128 kbit/s.
FEW_VOICES = 3


class SocketPeer(Participant):
    downlink: SocketDownlink
    audio_legs: list[SocketAudioLeg]
    video_legs: list[SocketVideoLeg]

    def __init__(self, id: int, room: str, person: str, tunnel: TunnelBudget, now: float) -> None:
        # A socket loses nothing, so all that a stream ever asks of this sender is a keyframe.
        super().__init__(id, room, person, lambda _: self.send(Record(Kind.KEYFRAME)), now)
        self.plays_opus = True
        self.received = 0
        """In bytes."""
        self.downlink = SocketDownlink()
        self.audio_legs = [SocketAudioLeg(slot, self) for slot in range(SLOTS)]
        self.video_legs = [SocketVideoLeg(slot, self) for slot in range(SLOTS)]
        self._tunnel = tunnel
        self._write: Callable[[bytes], None] | None = None
        self._acknowledged = 0
        self._receipt_at = -math.inf
        self._encoder: PcmToOpus | None = None
        self._picture_id = 0
        self._needs_keyframe = True
        for stream in (self.audio, self.video):
            stream.begin(sdp.RELAY_SSRC, 1)

    @property
    def connected(self) -> bool:
        return self._write is not None

    @property
    def closed(self) -> bool:
        return False

    def greet(self, hello: Record, write: Callable[[bytes], None]) -> None:
        self.plays_opus, self._write = hello.detail == Kind.OPUS, write
        self.send(Record(Kind.HELLO))

    def send(self, record: Record) -> None:
        if self._write:
            self._tunnel.spend(record.size)
            self._write(bytes(record))

    def pad(self, size: int) -> None:
        """A browser ignores the body of a receipt."""
        if self._tunnel.carries_video:
            self.send(Record(Kind.RECEIPT, number=self.received, body=bytes(size - HEADER_BYTES)))

    def take(self, record: Record, now: float) -> None:
        self.heard_at = now
        if record.kind == Kind.RECEIPT:
            self.downlink.note_receipt(record.number, now)
        elif record.kind in (Kind.OPUS, Kind.PCM):
            self._take_sound(record, now)
        elif record.kind == Kind.PICTURE and record.body:
            self._take_picture(record, now)
        elif record.kind == Kind.KEYFRAME and record.slot < SLOTS:
            self.video_legs[record.slot].ask_for_keyframe(now)

    def takes_sound(self, leg: SocketAudioLeg, now: float) -> bool:
        lag = self.downlink.lag(now)
        if lag > LATE_FOR_SOUND or not self._tunnel.carries_sound:
            return False
        has_room = lag <= LATE_FOR_VIDEO and self._tunnel.carries_video
        if (has_room and self.plays_opus) or not leg.stream:
            return True
        talking = (each.stream for each in self.audio_legs if each.stream and now <= each.audible_until)
        louder = sum(stream.loudness > leg.stream.loudness for stream in talking)
        return louder < (FEW_VOICES if has_room or self.plays_opus else 1)

    def takes_picture(self, now: float) -> bool:
        in_time = self.downlink.lag(now) <= LATE_FOR_VIDEO and self._tunnel.carries_video
        if not in_time:
            self.downlink.note_dropped_frame(now)
        return in_time

    def tick(self, now: float, elapsed: float) -> None:
        if not self.connected:
            return
        self.audio.tick(now, elapsed)
        self.video.tick(now, elapsed)
        self.downlink.tick(now, elapsed)
        # The browser takes a long silence for a dead link.
        if self.received != self._acknowledged or now - self._receipt_at > 1:
            self._acknowledged, self._receipt_at = self.received, now
            self.send(Record(Kind.RECEIPT, number=self.received))

    def _take_sound(self, record: Record, now: float) -> None:
        is_pcm, size = record.kind == Kind.PCM, len(record.body)
        if self.audio.allowance < 0 or not (size == FRAME_SAMPLES if is_pcm else 0 < size <= MAX_OPUS_BYTES):
            return
        self.audio.allowance -= size + (HEADER_BYTES if is_pcm else PACKET_OVERHEAD)
        # Only what is within the sender's own cap counts, or one greedy sender would silence everyone on the tunnel.
        self._tunnel.spend(record.size)
        packets = [record.body]
        if is_pcm:
            self._encoder = self._encoder or PcmToOpus()
            packets = self._encoder.convert(record.body)
        level = min(record.detail, SILENT)
        self.audio.note_level(level)
        for opus in packets:
            _pass_on(self.audio, sdp.OPUS, record.number, rtp.with_level(level, opus), now)

    def _take_picture(self, record: Record, now: float) -> None:
        video, is_keyframe = self.video, not record.body[0] & 1
        if video.allowance < 0:
            self._needs_keyframe = True
            return
        payloads = rtp.vp8_payloads(record.body, self._picture_id + 1)
        video.allowance -= len(record.body) + PACKET_OVERHEAD * len(payloads)
        self._tunnel.spend(record.size)
        if self._needs_keyframe and not is_keyframe:
            video.ask_for_keyframe(now)
            return
        self._needs_keyframe = False
        self._picture_id += 1
        for count, payload in enumerate(payloads, 1):
            _pass_on(video, sdp.VP8 | rtp.MARKER * (count == len(payloads)), record.number, payload, now)


def _pass_on(stream: Stream, second: int, timestamp: int, body: bytes, now: float) -> None:
    stream.accept((stream.newest[0] + 1) & 0xFFFF, 0x80 | rtp.EXTENDED, second, timestamp, body, now)
