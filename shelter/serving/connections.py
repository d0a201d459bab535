"""Limits on TCP connections: how many are open, and how long one may take over its request."""

import asyncio
import sys
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address, ip_network

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

from shelter.address import limited_address
from shelter.media.records import SOCKET_PATH
from shelter.serving.compression import QuickDeflate
from shelter.serving.guards import limits
from shelter.serving.guards.connection_counter import ConnectionCounter
from shelter.serving.guards.refusal_counter import note_refusal
from shelter.serving.proxy import both_families

BUSY = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 10\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
SPARE_FILES = 200
AUDIENCE_SOCKET = "/live"
SEND_NOW = "shelter.send_now"
"""An ASGI extension. Its `text` sends a message with no task to wait for, or returns False if it would have to wait."""


class Connections:
    """A proxy's connections carry everyone's requests, so they count only towards the total."""

    def __init__(self, most: int, proxies: Sequence[str] = (), *, evict_idle: bool = False) -> None:
        """With `evict_idle`, a connection past `most` takes the place of the one longest without a request."""
        self._evict_idle = evict_idle
        self._count = ConnectionCounter(limits.CONNECTIONS_PER_ADDRESS, most)
        self._proxies = [ip_network(each) for each in both_families(proxies)]

    def protocols(self) -> tuple[type[asyncio.Protocol], type[asyncio.Protocol]]:
        """For HTTP, and for the WebSocket that takes a connection over from it."""
        count, address_of, evict_idle = self._count, self._address_of, self._evict_idle
        waiting: dict[asyncio.Transport, None] = {}

        # Not httptools, which would keep headers of any size.
        class Http(H11Protocol):
            _deadline: asyncio.TimerHandle | None = None

            def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
                super().connection_made(transport)
                if evict_idle and count.is_full and waiting:
                    del waiting[oldest := next(iter(waiting))]
                    count.leave(oldest)
                    oldest.abort()
                if count.enter(transport, address_of(self.client[0]) if self.client else None):
                    self._time_request()
                else:
                    note_refusal("connections")
                    transport.write(BUSY)
                    transport.close()

            def data_received(self, data: bytes) -> None:
                if not self.transport.is_closing():
                    super().data_received(data)
                    self._time_request()

            def connection_lost(self, exc: Exception | None) -> None:
                count.leave(self.transport)
                self._stop_timing()
                super().connection_lost(exc)

            def _time_request(self) -> None:
                if self.conn.their_state not in (h11.IDLE, h11.SEND_BODY) or self not in self.connections:
                    self._stop_timing()
                elif self._deadline is None:
                    self._deadline = self.loop.call_later(limits.REQUEST_SECONDS, self.transport.abort)
                    waiting[self.transport] = None

            def _stop_timing(self) -> None:
                if self._deadline:
                    self._deadline.cancel()
                self._deadline = None
                waiting.pop(self.transport, None)

        class WebSocket(WebSocketsSansIOProtocol):
            _extension: dict[object, object] | None = None

            def handle_connect(self, event: Request) -> None:
                # Opus and VP8 do not shrink, and trying would cost the CPU that the game's own sockets need.
                # What an audience gets has been compressed once for all of it.
                is_packed = event.path.partition("?")[0].endswith((SOCKET_PATH, AUDIENCE_SOCKET))
                self.conn.available_extensions = [] if is_packed else [QuickDeflate()]
                if "/socket.io/" in event.path:
                    # It has pings of its own.
                    self.ping_interval = None
                super().handle_connect(event)
                if self.response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                    self._extension = self.scope["extensions"][SEND_NOW] = {"text": self._send_now}

            def _send_now(self, text: str) -> bool:
                if self.conn.state is not State.OPEN or not self.writable.is_set() or self.transport.is_closing():
                    return False
                self.conn.send_text(text.encode())
                self.transport.write(b"".join(self.conn.data_to_send()))
                return True

            def connection_lost(self, exc: Exception | None) -> None:
                count.leave(self.transport)
                if self._extension:
                    # Or the connection would be kept in a cycle.
                    self._extension.clear()
                super().connection_lost(exc)

        return Http, WebSocket

    def _address_of(self, peer: str) -> str | None:
        return None if any(ip_address(peer) in network for network in self._proxies) else limited_address(peer)


def make_room_for(connections: int) -> int:
    """Raise this process's limit on open files, often only 1,024, and return how many connections it then allows."""
    if sys.platform == "win32":
        return connections
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + SPARE_FILES
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return connections
    with suppress(OSError, ValueError):
        raised = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, ceiling))
        allowed = raised
    return max(allowed - SPARE_FILES, allowed // 2)
