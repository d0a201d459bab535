"""The relay's end of the calls that come over WebSockets. The app copies each to a connection on loopback."""

import asyncio
import math
import secrets
import socket
from collections.abc import Callable
from time import perf_counter
from typing import cast

from shelter.media import messages
from shelter.media.records import Kind, Record, RecordReader
from shelter.media.relay.registry import Registry
from shelter.media.relay.socket_peer import SocketPeer
from shelter.rate_limit import Limiter, Rate

# Records that follow this closely go out together: the game's process pays for each message, not for its size.
SOUND_GAP = 0.018
OTHER_GAP = 0.05
# A browser sends about 150 a second.
RECORDS = Rate(burst=1000, per_second=400)
TICKET_PATIENCE = 5.0
TRIAL_BYTES = 100_000


class SocketServer:
    def __init__(self, registry: Registry, flush_udp: Callable[[], None]) -> None:
        self.flush_udp = flush_udp
        self.registry = registry
        self.tickets: dict[bytes, SocketPeer] = {}
        self.pipes: dict[SocketPeer, Pipe] = {}
        self.records = Limiter(RECORDS)

    async def listen(self) -> int:
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._server = await asyncio.get_running_loop().create_server(lambda: Pipe(self), sock=listener)
        return int(listener.getsockname()[1])

    def admit(self, dial: messages.Dial, now: float) -> messages.Ticket:
        tunnel = self.registry.uploads[dial.room].tunnel
        peer, ticket = SocketPeer(dial.peer, dial.room, dial.person, tunnel, now), secrets.token_hex(16)
        self.tickets[ticket.encode()] = peer

        def cleanup() -> None:
            self.tickets.pop(ticket.encode(), None)
            if pipe := self.pipes.pop(peer, None):
                pipe.close()
            # Or the peer and its legs would wait for a full collection that may be hours away.
            peer.audio_legs, peer.video_legs = [], []
            del peer.audio, peer.video

        self.registry.add(peer, cleanup)
        return messages.Ticket(peer.id, ticket)

    def is_trial(self, room: str) -> bool:
        return self.registry.rooms[room].plan.trial


class Pipe(asyncio.Protocol):
    def __init__(self, server: SocketServer) -> None:
        self._server = server
        self._peer: SocketPeer | None = None
        self._reader = RecordReader()
        self._batch: list[bytes] = []
        self._flushed_at = -math.inf
        self._due: tuple[float, asyncio.Handle] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._deadline = asyncio.get_running_loop().call_later(TICKET_PATIENCE, self.close)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if peer := self._peer:
            self._peer = None
            self._server.registry.drop(peer, "lost", perf_counter())

    def data_received(self, data: bytes) -> None:
        now = perf_counter()
        try:
            records = self._reader.feed(data)
        except ValueError:
            self.close()
            return
        for record in records:
            if self._transport.is_closing() or not self._take(record, now):
                self.close()
                break
        self._server.flush_udp()

    def close(self) -> None:
        self._transport.abort()

    def _take(self, record: Record, now: float) -> bool:
        server, peer = self._server, self._peer
        if peer is None:
            self._peer = server.tickets.pop(record.body, None) if record.kind == Kind.TICKET else None
            if self._peer:
                server.pipes[self._peer] = self
                self._deadline.cancel()
            return self._peer is not None
        peer.received += record.size
        if peer.received > TRIAL_BYTES and server.is_trial(peer.room):
            return False
        if peer.connected:
            peer.take(record, now)
            return server.records.take(str(peer.id), now)
        # This is the route of last resort, so it never takes the place of one that has connected meanwhile.
        if record.kind != Kind.HELLO or server.registry.carrier(peer):
            return False
        peer.greet(record, self._write)
        server.registry.connect(peer, now)
        return True

    def _write(self, data: bytes) -> None:
        self._batch.append(data)
        due_at = self._flushed_at + (SOUND_GAP if data[0] in (Kind.OPUS, Kind.PCM) else OTHER_GAP)
        if self._due:
            if self._due[0] <= due_at:
                return
            self._due[1].cancel()
        self._due = due_at, asyncio.get_running_loop().call_later(max(0, due_at - perf_counter()), self._flush)

    def _flush(self) -> None:
        data, self._batch = b"".join(self._batch), []
        self._flushed_at, self._due = perf_counter(), None
        if self._peer and not self._transport.is_closing():
            self._peer.downlink.note_sent(len(data), self._flushed_at)
            self._transport.write(data)
