"""One WebRTC connection, from the browser's end."""

import asyncio
import re
import secrets
import socket
import struct
from collections.abc import Iterator, Sequence
from typing import Any, cast

from aioice import stun
from aiortc import RTCCertificate, RTCDtlsFingerprint, RTCDtlsParameters, RTCDtlsTransport
from aiortc.rtcdtlstransport import SRTP_AEAD_AES_128_GCM

OPUS, VP8, RTX = 111, 96, 97
LEVEL_ID, NUMBER_ID = 1, 3
LEVEL = "urn:ietf:params:rtp-hdrext:ssrc-audio-level"
NUMBER = "http://www.ietf.org/id/draft-holmer-rmcat-transport-wide-cc-extensions-01"
IP_AND_UDP_HEADERS = 28
CONNECT_TIMEOUT = 20

# Linux's number for the option; the socket module has no name for it.
SO_TIMESTAMPNS = 35
_TIMESPEC = struct.Struct("ll")


class Link:
    def __init__(self, address: str) -> None:
        self.bytes_received = 0
        self.number_id = NUMBER_ID
        """The header extension in which the server numbers what it sends."""
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        # The kernel notes each arrival, so the time that this process takes to read it is not blamed on the server.
        self._socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        self._socket.bind((address, 0))
        self._socket.setblocking(False)
        self._username, self._password = secrets.token_hex(4), secrets.token_hex(12)
        self._their_username = self._their_password = ""
        self._leads = True
        self._path_works = asyncio.Event()
        self._handshake: asyncio.Queue[bytes] = asyncio.Queue()
        self._dtls: Any = RTCDtlsTransport(cast(Any, self), [RTCCertificate.generateCertificate()])
        self._dtls._set_role("client")
        # One cipher for every server, so that none is charged for a dearer choice.
        self._dtls._srtp_profiles = [SRTP_AEAD_AES_128_GCM]

    def offer(self, audio_ssrc: int, video_ssrcs: Sequence[int]) -> str:
        audio = (f"a=extmap:{LEVEL_ID} {LEVEL}", f"a=rtpmap:{OPUS} opus/48000/2", f"a=ssrc:{audio_ssrc} cname:player")
        video = (
            *(f"a=extmap:{NUMBER_ID} {NUMBER}", f"a=rtpmap:{VP8} VP8/90000"),
            f"a=ssrc-group:SIM {' '.join(map(str, video_ssrcs))}",
            *(f"a=ssrc:{ssrc} cname:player" for ssrc in video_ssrcs),
            *(f"a=rtcp-fb:{VP8} {kind}" for kind in ("nack", "nack pli", "transport-cc")),
        )
        return self._describe(
            {
                "0": [f"m=audio 9 UDP/TLS/RTP/SAVPF {OPUS}", "a=sendonly", *audio],
                "1": [f"m=video 9 UDP/TLS/RTP/SAVPF {VP8}", "a=sendonly", *video],
            }
        )

    def answer(self, offer: str) -> str:
        self._leads = "a=ice-lite" in offer
        sections = {}
        for section in re.split(r"\r\n(?=m=)", offer)[1:]:
            head, *lines = section.splitlines()
            kept = [
                line for line in lines if re.match("a=(rtpmap|fmtp|rtcp-fb)", line) or line.endswith((LEVEL, NUMBER))
            ]
            sections[_field("mid", section)] = [head, "a=sendonly" if "a=recvonly" in lines else "a=recvonly", *kept]
        if numbered := re.search(rf"a=extmap:(\d+) {NUMBER}", offer):
            self.number_id = int(numbered[1])
        return self._describe(sections)

    async def connect(self, theirs: str) -> None:
        """`theirs` is the server's description, an offer or an answer."""
        self._their_username, self._their_password = _field("ice-ufrag", theirs), _field("ice-pwd", theirs)
        host, port = _field("candidate", theirs).split()[4:6]
        self._socket.connect((host, int(port)))
        loop = asyncio.get_running_loop()
        loop.add_reader(self._socket, self._read_one)
        try:
            async with asyncio.timeout(CONNECT_TIMEOUT):
                while not self._path_works.is_set():
                    self.check_path()
                    await asyncio.sleep(0.05)
                await self._dtls.start(RTCDtlsParameters([RTCDtlsFingerprint(*_field("fingerprint", theirs).split())]))
        finally:
            loop.remove_reader(self._socket)
        if self._dtls.state != "connected":
            raise ConnectionError("the DTLS handshake failed")

    async def close(self) -> None:
        await self._dtls.stop()
        self._socket.close()

    def check_path(self) -> None:
        request = stun.Message(stun.Method.BINDING, stun.Class.REQUEST)
        request.attributes["USERNAME"] = f"{self._their_username}:{self._username}"
        request.attributes["PRIORITY"] = 1
        request.attributes |= {"ICE-CONTROLLING": 1, "USE-CANDIDATE": None} if self._leads else {"ICE-CONTROLLED": 1}
        request.add_message_integrity(self._their_password.encode())
        self._socket.send(bytes(request))

    def send_rtp(self, packet: bytes) -> None:
        self._socket.send(self._dtls._tx_srtp.protect(packet))

    def send_rtcp(self, packet: bytes) -> None:
        self._socket.send(self._dtls._tx_srtp.protect_rtcp(packet))

    def drain(self) -> Iterator[tuple[bytes, float]]:
        """The RTP and RTCP packets that have come, authenticated and decrypted, each with its time of arrival."""
        srtp, receive = self._dtls._rx_srtp, self._socket.recvmsg
        while True:
            try:
                datagram, notes, _, _ = receive(2048, 64)
            except BlockingIOError:
                return
            self.bytes_received += len(datagram) + IP_AND_UDP_HEADERS
            if datagram[0] < 128:
                self._take_setup(datagram)
                continue
            seconds, nanoseconds = _TIMESPEC.unpack(notes[0][2])
            unprotect = srtp.unprotect_rtcp if is_rtcp(datagram) else srtp.unprotect
            yield unprotect(datagram), seconds + nanoseconds / 1e9

    def _read_one(self) -> None:
        # Media that overtakes the handshake's last step is left for `drain`, as a browser would keep it.
        if self._socket.recv(1, socket.MSG_PEEK)[0] < 128:
            self._take_setup(self._socket.recv(2048))

    def _take_setup(self, datagram: bytes) -> None:
        if datagram[0] >= 20:
            self._handshake.put_nowait(datagram)
            return
        message = stun.parse_message(datagram)
        if message.message_class == stun.Class.RESPONSE:
            self._path_works.set()
        elif message.message_class == stun.Class.REQUEST:
            response = stun.Message(stun.Method.BINDING, stun.Class.RESPONSE, message.transaction_id)
            response.attributes["XOR-MAPPED-ADDRESS"] = self._socket.getpeername()
            response.add_message_integrity(self._password.encode())
            self._socket.send(bytes(response))

    def _describe(self, sections: dict[str, list[str]]) -> str:
        host, port = self._socket.getsockname()
        digest = next(each for each in self._dtls.getLocalParameters().fingerprints if each.algorithm == "sha-256")
        transport = (
            *(f"a=ice-ufrag:{self._username}", f"a=ice-pwd:{self._password}", f"a=fingerprint:sha-256 {digest.value}"),
            *("a=setup:active", "a=rtcp-mux", f"a=candidate:1 1 udp 1 {host} {port} typ host", "a=end-of-candidates"),
        )
        lines = ["v=0", "o=- 1 1 IN IP4 0.0.0.0", "s=-", "t=0 0", f"a=group:BUNDLE {' '.join(sections)}"]
        for mid, (head, *rest) in sections.items():
            lines += [head, f"c=IN IP4 {host}", f"a=mid:{mid}", *transport, *rest]
        return "\r\n".join([*lines, ""])

    # aiortc's DTLS transport takes this object for its ICE transport, and calls these two.

    async def _recv(self) -> bytes:
        return await self._handshake.get()

    async def _send(self, datagram: bytes) -> None:
        self._socket.send(datagram)


def is_rtcp(packet: bytes) -> bool:
    return 192 <= packet[1] <= 223


def _field(name: str, description: str) -> str:
    found = re.search(rf"^a={name}:(.*?)\r?$", description, re.MULTILINE)
    assert found, f"no {name} in {description}"
    return found[1]
