"""A stand-in for a browser: real ICE, DTLS and SRTP by aiortc, with packets that the test writes itself."""

import struct
from collections import defaultdict

from aioice import ice
from aiortc import RTCBundlePolicy, RTCConfiguration, RTCPeerConnection, RTCSessionDescription
from aiortc.rtp import RtcpPacket, RtpPacket

from harness.waiting import until
from shelter.media import messages
from shelter.media.plan import SLOTS, RoomPlan
from shelter.media.relay import sdp

KEYFRAME, DELTA = b"\x10\x00", b"\x10\x01"
MICROPHONE_SSRC, CAMERA_SSRC, REPAIR_SSRC = 11, 22, 33


def plan_for(*people, watchers=(), speaker=None, heard=None):
    slots = {slot: person for slot, person in enumerate(people) if person}
    return RoomPlan(slots, frozenset(watchers), speaker, frozenset(slots if heard is None else heard))


def rtp_packet(kind, sequence, timestamp, ssrc, payload):
    return struct.pack("!BBHII", 0x80, kind, sequence & 0xFFFF, timestamp & 0xFFFFFFFF, ssrc) + payload


def keep_ice_on_loopback(monkeypatch):
    monkeypatch.setattr(ice, "get_host_addresses", lambda *_, **__: ["127.0.0.1"])


class Guest:
    def __init__(self, relay, room, person):
        self.notices = []
        self.line = relay.line(room, person, self.notices.append)
        self.received = defaultdict(list)
        self.control = []
        self.connection = None
        self._sequence = defaultdict(int)

    def last(self, kind):
        return next((notice for notice in reversed(self.notices) if isinstance(notice, kind)), None)

    async def join(self, edit_answer=lambda answer: answer, keep=()):
        await self.answer(edit_answer, keep)
        await until(lambda: self.connection.connectionState == "connected" and self.last(messages.Roster))
        return self

    async def answer(self, edit_answer, keep=()):
        await self.leave()
        self.notices.clear()
        self.line.want(range(SLOTS))
        self.line.dial(keep=keep)
        offer = await until(lambda: self.last(messages.Offer))
        self.connection = RTCPeerConnection(RTCConfiguration(iceServers=[], bundlePolicy=RTCBundlePolicy.MAX_BUNDLE))
        await self.connection.setRemoteDescription(RTCSessionDescription(offer.sdp, "offer"))
        for transceiver in self.connection.getTransceivers():
            transceiver.sender.send = transceiver.receiver.receive = _nothing
        self._dtls = self.connection.getTransceivers()[0].receiver.transport
        self._dtls._handle_rtp_data, self._dtls._handle_rtcp_data = self._take_rtp, self._take_rtcp
        await self.connection.setLocalDescription()
        self.line.answer(offer.peer, edit_answer(self.connection.localDescription.sdp))

    async def leave(self):
        if self.connection:
            await self.connection.close()

    def say(self, words=b"hello"):
        self._send_next(sdp.OPUS, MICROPHONE_SSRC, words)

    def show(self, picture=KEYFRAME):
        self._send_next(sdp.VP8, CAMERA_SSRC, picture)

    def heard(self, slot):
        return [packet.payload for packet in self.received[sdp.audio_ssrc(slot)]]

    def seen(self, slot):
        return [packet.payload for packet in self.received[sdp.video_ssrc(slot)]]

    def seal(self, packet):
        return self._dtls._tx_srtp.protect(packet)

    def skip_to(self, sequence):
        self._sequence[MICROPHONE_SSRC] = sequence

    def send_datagram(self, datagram):
        pair = self._dtls.transport._connection._nominated[1]
        pair.protocol.transport.sendto(datagram, pair.remote_addr)

    def _send_next(self, kind, ssrc, payload):
        self._sequence[ssrc] += 1
        self.send_datagram(self.seal(rtp_packet(kind, self._sequence[ssrc], self._sequence[ssrc] * 960, ssrc, payload)))

    async def _take_rtp(self, data, arrival_time_ms):
        packet = RtpPacket.parse(data)
        self.received[packet.ssrc].append(packet)

    async def _take_rtcp(self, data):
        self.control += RtcpPacket.parse(data)


async def _nothing(*_):
    pass
