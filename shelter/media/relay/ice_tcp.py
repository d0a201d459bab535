"""ICE over TCP (RFC 6544): the same packets as on UDP, each after its length (RFC 4571). The relay only listens."""

import asyncio
import contextlib
import socket
from collections.abc import Callable, Container
from time import perf_counter
from typing import cast

from shelter.media.messages import Place
from shelter.media.relay import media_port
from shelter.media.relay.batch_send import Address

MAX_PACKET = 1500
# Until it has proved that it knows a peer's password, a connection gets this little.
MAX_STRANGERS = 100
STRANGER_PACKETS = 20
STRANGER_SECONDS = 5.0
# Packets that do not fit are dropped, as on UDP, and the viewer's `Downlink` hears of it.
SEND_BUFFER = 64_000
MAX_BACKLOG = 16_000


class TcpPath(asyncio.Protocol):
    def __init__(self, paths: "TcpPaths", already_read: bytes = b"") -> None:
        self.opened_at = perf_counter()
        self._paths = paths
        self._unread = bytearray(already_read)
        self._unproved_packets = 0

    @property
    def descriptor(self) -> int:
        return int(self._transport.get_extra_info("socket").fileno())

    def already_read(self, packet: bytes) -> bytes:
        """From the start of `packet`, which is being delivered."""
        return len(packet).to_bytes(2) + packet + self._unread

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.remote: Address = transport.get_extra_info("peername")
        if self.remote:
            self._paths.enter(self)
            self.data_received(b"")
        else:
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._paths.open.pop(self, None)

    def data_received(self, data: bytes) -> None:
        unread = self._unread
        unread += data
        while len(unread) >= 2 and not self._transport.is_closing():
            length = unread[0] << 8 | unread[1]
            if length > MAX_PACKET or self._unproved_packets > STRANGER_PACKETS:
                self.close()
                return
            if len(unread) < 2 + length:
                return
            packet = bytes(unread[2 : 2 + length])
            del unread[: 2 + length]
            self._paths.deliver(packet, self)
            self._unproved_packets += self not in self._paths.proved

    def send(self, packet: bytes | memoryview) -> None:
        if not self._transport.is_closing() and self._transport.get_write_buffer_size() < MAX_BACKLOG:
            self._transport.write(len(packet).to_bytes(2) + packet)

    def close(self) -> None:
        self._paths.open.pop(self, None)
        self._transport.abort()


Path = Address | TcpPath
"""The way to one browser."""


class TcpPaths:
    def __init__(self, deliver: Callable[[bytes, Path], None], proved: Container[Path]) -> None:
        self.deliver = deliver
        self.proved = proved
        self.open: dict[TcpPath, None] = {}
        """The oldest first."""

    async def listen(self, host: str, port: int, place: Place) -> asyncio.Server:
        listener = media_port.listen(host, port, place)
        # Accepted sockets inherit both.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        return await asyncio.get_running_loop().create_server(lambda: TcpPath(self), sock=listener)

    async def adopt(self, connection: socket.socket, already_read: bytes) -> None:
        """One that another relay accepted."""
        with contextlib.suppress(OSError):
            await asyncio.get_running_loop().connect_accepted_socket(lambda: TcpPath(self, already_read), connection)

    def enter(self, path: TcpPath) -> None:
        """The oldest stranger makes way, or a crowd of idle ones would keep every browser out."""
        self.open[path] = None
        if len(strangers := self._strangers()) > MAX_STRANGERS:
            strangers[0].close()

    def sweep(self, now: float) -> None:
        for path in self._strangers():
            if now - path.opened_at > STRANGER_SECONDS:
                path.close()

    def _strangers(self) -> list[TcpPath]:
        return [path for path in self.open if path not in self.proved]
