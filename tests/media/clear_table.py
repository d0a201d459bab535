"""The relay's rooms and peers without encryption or sockets, on a clock that the test moves."""

import socket
import struct
from collections import defaultdict

from aiortc.rtp import RtcpPacket, RtpPacket

from shelter.media.messages import Shortage
from shelter.media.plan import SLOTS
from shelter.media.relay import peer, sdp
from shelter.media.relay.batch_send import Outbox
from shelter.media.relay.ice_server import TICK
from shelter.media.relay.room import Room
from tests.media.guests import CAMERA_SSRC, DELTA, KEYFRAME, MICROPHONE_SSRC, REPAIR_SSRC, rtp_packet


class ClearTransport:
    secure, destination = True, b""

    def __init__(self, outbox):
        self.media = []
        self.control = []
        self.send_rtcp = self.control.append
        # Laid out as the outbox's, but a simulated keyframe is one long packet.
        usual, whole = outbox.places[0], memoryview(bytearray(1 << 16))
        self.outbox, self.places = outbox, [(whole, whole[len(usual.whole) - len(usual.data) :], whole.cast("i"))]

    def new_session(self):
        return self

    def send_rtp(self, _session, packet):
        self.media.append(packet)

    def take_copy(self, data, length):
        """Stands for libsrtp, and fails, so that nothing stays in the outbox."""
        self.media.append(bytes(data[: length[0]]))
        return 1


class Seat:
    """One browser, as the relay sees it."""

    def __init__(self, table, person):
        self.table = table
        self.peer = peer.Peer(len(table.room.peers), "table", person, table.outbox, table.now)
        self.peer.wanted = tuple(range(SLOTS))
        self.sequence = defaultdict(int)

    def say(self, words=b"hello", **header):
        self._send(sdp.OPUS, MICROPHONE_SSRC, words, **header)

    def hum(self, decibels_below_full):
        self.sequence[MICROPHONE_SSRC] += 1
        level = bytes([0xBE, 0xDE, 0, 1, sdp.AUDIO_LEVEL_ID << 4, decibels_below_full, 0, 0])
        packet = rtp_packet(sdp.OPUS, self.sequence[MICROPHONE_SSRC], 0, MICROPHONE_SSRC, level + b"hum")
        self.peer.take_media(b"\x90" + packet[1:], self.table.now)

    def show(self, picture=DELTA, **header):
        self._send(sdp.VP8, CAMERA_SSRC, picture, **header)

    def show_keyframe(self, **header):
        self.show(KEYFRAME, **header)

    def lose_pictures(self, count):
        self.sequence[CAMERA_SSRC] += count

    def resend(self, sequence, picture=DELTA):
        self._send(sdp.RTX, REPAIR_SSRC, struct.pack("!H", sequence) + picture)

    def report(self, packet):
        self.peer.take_control(bytes(packet), self.table.now)

    def want(self, *slots):
        self.peer.wanted = slots
        self.table.room.route_to(self.peer, self.table.now)

    def received(self, ssrc):
        return [packet for packet in map(RtpPacket.parse, self.peer.srtp.media) if packet.ssrc == ssrc]

    def heard(self, slot):
        return self.received(sdp.audio_ssrc(slot))

    def seen(self, slot):
        return self.received(sdp.video_ssrc(slot))

    def told(self, kind):
        return [part for each in self.peer.srtp.control for part in RtcpPacket.parse(each) if isinstance(part, kind)]

    def shortages(self):
        return [each.reason for each in self.table.notices if isinstance(each, Shortage) and each.peer == self.peer.id]

    def _send(self, kind, ssrc, payload, sequence=None, timestamp=0):
        self.sequence[ssrc] = self.sequence[ssrc] + 1 if sequence is None else sequence
        self.peer.take_media(rtp_packet(kind, self.sequence[ssrc], timestamp, ssrc, payload), self.table.now)


class ClearTable:
    def __init__(self, plan, spectator_kbps=4000):
        self.now = 100.0
        self.notices = []
        with socket.socket(type=socket.SOCK_DGRAM) as unused:
            self.outbox = Outbox(unused)
        self.room = Room(plan, spectator_kbps, self.notices.append)
        self.seats = [self.join(person) for person in (*plan.slots.values(), *sorted(plan.watchers))]

    def join(self, person):
        seat = Seat(self, person)
        self.room.peers[person] = seat.peer
        self.room.route(self.now)
        return seat

    def follow(self, plan):
        self.room.plan = plan
        self.room.route(self.now)

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            self.tick()

    def tick(self):
        for each in self.room.peers.values():
            each.tick(self.now, TICK)
        self.room.tick(self.now)
