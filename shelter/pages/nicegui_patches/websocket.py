"""Serves a page's WebSocket in Engine.IO's place, which makes two tasks and two timers for every frame.

It also frees a closed socket at once. A browser that began by polling is left to Engine.IO.

It saves 18% of an action's CPU, by `bench/tables.py --without websocket --tables 20`.
"""

import asyncio
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from engineio.async_socket import AsyncSocket
from engineio.packet import OPEN, PING, Packet
from fastapi import FastAPI
from nicegui import background_tasks, core
from starlette.datastructures import QueryParams
from starlette.types import ASGIApp, Receive, Scope, Send

from shelter.serving.connections import SEND_NOW

PATH = "/_nicegui_ws/socket.io/"
PINGS_EVERY = 1.0
"""Seconds. The pings that are due go together, so that the server does not wake for each."""
_CLOSE, _PONG, _MESSAGE = "1", "3", "4"


def install(app: FastAPI) -> None:
    """Call it before adding any middleware that a socket must pass."""
    app.add_middleware(PageSockets)


@dataclass(frozen=True)
class PageSockets:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and scope["path"] == scope.get("root_path", "") + PATH:
            query = QueryParams(scope["query_string"])
            if "sid" not in query and (query.get("EIO"), query.get("transport")) == ("4", "websocket"):
                await PageSocket(scope).serve(receive, send)
                return
        await self.app(scope, receive, send)


class SendQueue(asyncio.Queue[Packet | None]):
    """A packet waits here only while the connection is not ready for it, or an earlier one waits."""

    def __init__(self, extension: Mapping[str, Callable[[str], bool]]) -> None:
        super().__init__()
        self._extension, self._waiting = extension, 0

    def put_nowait(self, packet: Packet | None) -> None:
        send_now = self._extension.get("text")
        if self._waiting or packet is None or send_now is None or not send_now(packet.encode()):
            self._waiting += 1
            super().put_nowait(packet)

    def task_done(self) -> None:
        self._waiting -= 1
        super().task_done()


class PageSocket(AsyncSocket):  # type: ignore[misc]
    def __init__(self, scope: Scope) -> None:
        super().__init__(core.sio.eio, core.sio.eio.generate_id())
        self.connected, self.upgraded, self.last_ping = True, True, None
        self.queue = SendQueue(scope.get("extensions", {}).get(SEND_NOW, {}))
        self._environ = {"asgi.scope": scope, "QUERY_STRING": scope["query_string"].decode("latin-1")}
        self._loop = asyncio.get_running_loop()
        self._is_busy = self._awaits_pong = False

    async def serve(self, receive: Receive, send: Send) -> None:
        """It keeps neither of the two, since Engine.IO's monitor may hold on to a closed socket."""
        engine = self.server
        await receive()
        if not await engine._trigger_event("connect", self.sid, self._environ, run_async=False):
            await send({"type": "websocket.close"})
            return
        engine.sockets[self.sid] = self
        times = {"pingInterval": int(engine.ping_interval * 1000), "pingTimeout": int(engine.ping_timeout * 1000)}
        greeting = {"sid": self.sid, "upgrades": [], "maxPayload": engine.max_http_buffer_size, **times}
        self.queue.put_nowait(Packet(OPEN, greeting))
        writer = asyncio.create_task(self._write(send))
        self._schedule_ping()
        try:
            await self._read(receive)
        finally:
            self._timer.cancel()
            del self._timer
            writer.cancel()
            await self.close(wait=False, abort=True, reason=engine.reason.TRANSPORT_CLOSE)
            engine.sockets.pop(self.sid, None)

    async def _read(self, receive: Receive) -> None:
        while (frame := await receive())["type"] == "websocket.receive" and not self.closed:
            text = frame.get("text") or ""
            if text == _CLOSE:
                return
            if text == _PONG and self._awaits_pong:
                self._timer.cancel()
                self._schedule_ping()
            else:
                # Junk goes there too, to be counted against the sender's limits.
                message = text[1:] if text.startswith(_MESSAGE) else None
                self._is_busy = True
                await self.server._trigger_event("message", self.sid, message, run_async=False)
                self._is_busy = False

    async def _write(self, send: Send) -> None:
        """A None in the queue ends the connection, as it does Engine.IO's."""
        # uvicorn raises the second once it has closed the connection itself.
        with suppress(OSError, RuntimeError):
            await send({"type": "websocket.accept"})
            while (packet := await self.queue.get()) is not None:
                await send({"type": "websocket.send", "text": packet.encode()})
                self.queue.task_done()
            await send({"type": "websocket.close"})

    def _schedule_ping(self) -> None:
        due = math.floor((self._loop.time() + self.server.ping_interval) / PINGS_EVERY) * PINGS_EVERY
        self._awaits_pong, self._timer = False, self._loop.call_at(due, self._ping)

    def _ping(self) -> None:
        self.queue.put_nowait(Packet(PING))
        self._awaits_pong, self._timer = True, self._loop.call_later(self.server.ping_timeout, self._miss_pong)

    def _miss_pong(self) -> None:
        # While its page waits to be built anew, the answer lies unread.
        if self._is_busy:
            self._ping()
        else:
            background_tasks.create(self._give_up(), name="ping timeout")

    async def _give_up(self) -> None:
        await self.close(wait=False, reason=self.server.reason.PING_TIMEOUT)
        self.queue.put_nowait(None)
