"""One browser's encrypted path: the DTLS handshake by aiortc, then SRTP.

Every private name of aiortc and pylibsrtp that the relay uses is in this file.
"""

import asyncio
import contextlib
import functools
from collections.abc import Callable
from typing import Any, cast

from aiortc import RTCCertificate, RTCDtlsFingerprint, RTCDtlsParameters, RTCDtlsTransport
from aiortc.rtcdtlstransport import SRTP_AEAD_AES_128_GCM, SRTP_PROFILES
from pylibsrtp import Policy, Session, _binding

from shelter.media.relay.batch_send import PLACES, Outbox, filler, pack_address
from shelter.media.relay.ice_tcp import Path, TcpPath

MAX_DATAGRAM = 1500
MAX_TRAILER = 256
MAX_QUEUED_HANDSHAKE_PACKETS = 32

# pylibsrtp's own wrapper allocates and checks on every call, which takes four times as long as the encryption.
_ffi, _lib = cast(Any, _binding.ffi), cast(Any, _binding.lib)
protect, _protect_rtcp = _lib.srtp_protect, _lib.srtp_protect_rtcp
_unprotect, _unprotect_rtcp = _lib.srtp_unprotect, _lib.srtp_unprotect_rtcp
# libsrtp appends its tag in place. Slicing the shorter view refuses a packet that would leave no room for it.
_scratch = _ffi.new("char[]", 4096)
_plain, _sealed = _ffi.buffer(_scratch, 2048), _ffi.buffer(_scratch)
_length = _ffi.new("int *")


class SrtpTransport:
    def __init__(self, outbox: Outbox) -> None:
        self.address: Path = ()
        self.secure = False
        self.destination: bytes | None = None
        """The address as the outbox takes it. None on TCP."""
        self.outbox, self.places = outbox, _with_pointers(outbox)
        self._sessions: list[Session] = []
        self._inbound = self._outbound = None
        self._handshake = _HandshakePipe(self.send_plain)
        self._dtls = RTCDtlsTransport(cast(Any, self._handshake), [RTCCertificate.generateCertificate()])
        self._dtls._set_role("server")
        self._dtls._srtp_profiles = sorted(SRTP_PROFILES, key=lambda profile: profile != SRTP_AEAD_AES_128_GCM)

    @property
    def fingerprint(self) -> str:
        return next(each.value for each in self._dtls.getLocalParameters().fingerprints if each.algorithm == "sha-256")

    @property
    def closed(self) -> bool:
        return self._dtls.state in ("closed", "failed")

    def aim(self, address: Path) -> None:
        self.address = address
        self.destination = None if isinstance(address, TcpPath) else pack_address(address)

    async def shake_hands(self, algorithm: str, digest: str) -> None:
        """Leaves the transport `secure` if the browser holds the certificate that it named, and `closed` if not."""
        await self._dtls.start(RTCDtlsParameters([RTCDtlsFingerprint(algorithm, digest)]))
        if self._dtls.state == "connected":
            self._inbound = cast(Any, self._dtls._rx_srtp)._srtp[0]
            self._outbound = cast(Any, self._dtls._tx_srtp)._srtp[0]
            self.secure = True

    def receive_handshake(self, datagram: bytes) -> None:
        with contextlib.suppress(asyncio.QueueFull):
            self._handshake.queue.put_nowait(datagram)

    async def close(self) -> None:
        await self._dtls.stop()
        # Or the transport, with its keys and buffers, would wait for a full collection that may be hours away.
        self._handshake.deliver = lambda _: None

    def open_rtp(self, datagram: bytes) -> bytes | None:
        """The packet inside, or None if it is forged or replayed."""
        _length[0] = size = len(datagram)
        _plain[:size] = datagram
        return None if _unprotect(self._inbound, _scratch, _length) else _plain[: _length[0]]

    def open_rtcp(self, datagram: bytes) -> bytes | None:
        _length[0] = size = len(datagram)
        _plain[:size] = datagram
        return None if _unprotect_rtcp(self._inbound, _scratch, _length) else _plain[: _length[0]]

    def new_session(self) -> object:
        """For `send_rtp` and `protect`, once the transport is `secure`. It lasts as long as the transport.

        Each leg takes its own, since libsrtp finds a packet's source by walking a list of all in its session.
        They share the key, so no two of them may ever send under the same SSRC.
        """
        self._sessions.append(session := Session(self._outbound_policy()))
        return cast(Any, session)._srtp[0]

    def send_rtp(self, session: object, packet: bytes) -> None:
        outbox, (fill, size) = self.outbox, filler("", len(packet))
        whole, data, length = self.places[outbox.filled]
        fill(whole, 0, size, self.destination or b"", packet)
        if protect(session, data, length):
            return
        if isinstance(self.address, TcpPath):
            self.address.send(outbox.places[outbox.filled].data[: length[0]])
            return
        outbox.filled += 1
        if outbox.filled == PLACES:
            outbox.flush()

    def send_rtcp(self, packet: bytes) -> None:
        _length[0] = size = len(packet)
        _plain[:size] = packet
        if not _protect_rtcp(self._outbound, _scratch, _length):
            self.send_plain(_sealed[: _length[0]])

    def send_plain(self, datagram: bytes) -> None:
        self.send_on(self.address, datagram)

    def send_on(self, path: Path, datagram: bytes) -> None:
        if isinstance(path, TcpPath):
            path.send(datagram)
            return
        # The socket's buffer is the only queue: a packet that does not fit is lost, as it might be anywhere on its way.
        with contextlib.suppress(OSError):
            self.outbox.udp.sendto(datagram, path)

    def _outbound_policy(self) -> Policy:
        ssl = cast(Any, self._dtls._ssl)
        [profile] = [each for each in SRTP_PROFILES if each.openssl_profile == ssl.get_selected_srtp_profile()]
        keys = ssl.export_keying_material(b"EXTRACTOR-dtls_srtp", 2 * (profile.key_length + profile.salt_length))
        policy = Policy(
            profile.get_key_and_salt(keys, 1), Policy.SSRC_ANY_OUTBOUND, srtp_profile=profile.libsrtp_profile
        )
        # Lost sound is sent again under its own number.
        policy.allow_repeat_tx, policy.window_size = True, 1024
        return policy


@functools.cache
def _with_pointers(outbox: Outbox) -> list[tuple[memoryview, Any, Any]]:
    # The view is cut short, so that it refuses a packet that would leave no room for libsrtp's tag.
    return [
        (whole[:-MAX_TRAILER], _ffi.from_buffer(data), _ffi.from_buffer("int *", length))
        for whole, length, _, data in outbox.places
    ]


class _HandshakePipe:
    """Stands where aiortc expects its ICE transport."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self.queue: asyncio.Queue[bytes] = asyncio.Queue(MAX_QUEUED_HANDSHAKE_PACKETS)
        self.deliver = send

    async def _recv(self) -> bytes:
        return await self.queue.get()

    async def _send(self, datagram: bytes) -> None:
        self.deliver(datagram)
