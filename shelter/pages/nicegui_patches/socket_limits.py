"""Guards the server with limits on sockets and messages, where WebSocket and polling browsers both pass."""

import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs

from nicegui import core
from starlette.routing import Mount
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from shelter.address import limited_address
from shelter.rate_limit import Limiter, Rate
from shelter.serving.guards import limits
from shelter.serving.guards.connection_counter import ConnectionCounter
from shelter.serving.guards.open_pages import OpenPages
from shelter.serving.guards.refusal_counter import note_refusal

# Socket.IO's connect, disconnect, and these events. NiceGUI's `log` would let any page write to the operator's log.
EXPECTED = re.compile(r'[01](\{|$)|2\d{0,9}\["(event|ack|handshake|javascript_response)",')
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
NOTICES = Rate(burst=1, per_second=0.5)


class Sockets:
    def __init__(self, pages: OpenPages) -> None:
        self._pages = pages
        self._count = ConnectionCounter(limits.SOCKETS_PER_ADDRESS, limits.SOCKETS_PER_PAGE * pages.most)
        self._messages, self._dropped = Limiter(limits.MESSAGES), Limiter(limits.DROPPED_MESSAGES)
        self._notices = Limiter(NOTICES)
        self._environs: dict[str, dict[str, Any]] = {}
        self._next = dict(core.sio.eio.handlers)

    def __len__(self) -> int:
        return len(self._count)

    def install(self) -> None:
        engine, handlers = core.sio.eio, core.sio.handlers["/"]
        # An event only starts its handler, so it needs no task of its own.
        core.sio.async_handlers = False
        engine.max_http_buffer_size = limits.FRAME_BYTES
        engine.handlers.update(connect=self._connect, message=self._message, disconnect=self._disconnect)
        for event in ("event", "ack", "javascript_response"):
            handlers[event] = _ignoring_malformed(handlers[event])
        handlers["handshake"] = _refusing_malformed(handlers["handshake"])
        for route in core.app.routes:
            if isinstance(route, Mount) and route.path == "/_nicegui_ws":
                route.app = ClosingOnJunk(route.app)
        # All that these two report is what a visitor did wrong, in the visitor's own words.
        logging.getLogger("engineio.server").disabled = logging.getLogger("socketio.server").disabled = True

    async def _connect(self, socket_id: str, environ: dict[str, Any]) -> bool:
        peer = environ["asgi.scope"].get("client")
        if not self._count.enter(socket_id, limited_address(peer[0]) if peer else None):
            note_refusal("sockets")
            return False
        self._environs[socket_id] = environ
        await self._next["connect"](socket_id, environ)
        return True

    async def _disconnect(self, socket_id: str, reason: str) -> None:
        self._count.leave(socket_id)
        self._environs.pop(socket_id, None)
        await self._next["disconnect"](socket_id, reason)

    async def _message(self, socket_id: str, message: object) -> None:
        if not self._messages.take(socket_id, time.monotonic()):
            await self._drop(socket_id, "messages a second", "refusal-too-fast")
        elif not isinstance(message, str) or not EXPECTED.match(message):
            return
        elif len(message.encode(errors="replace")) > limits.MESSAGE_BYTES:
            await self._drop(socket_id, "message size", "guard-message-too-large")
        else:
            with suppress(*MALFORMED):
                await self._next["message"](socket_id, message)

    async def _drop(self, socket_id: str, limit: str, why: str) -> None:
        note_refusal(limit)
        now = time.monotonic()
        if not self._dropped.take(socket_id, now):
            if socket := core.sio.eio.sockets.get(socket_id):
                await socket.close(wait=False)
                # Ends the socket's writer, which closes the connection under a sender who goes on regardless.
                socket.queue.put_nowait(None)
        elif (environ := self._environs.get(socket_id)) and self._notices.take(socket_id, now):
            # Read only now, since a resumed page has a new id.
            page = self._pages.get(parse_qs(environ["QUERY_STRING"]).get("client_id", [""])[0])
            if page:
                page.tell(why)


@dataclass(frozen=True)
class ClosingOnJunk:
    """Engine.IO raises on a frame that it cannot parse, and on a request whose sender has already gone."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Engine.IO would answer a WebSocket at any other path as if it were a request.
        stray = scope["type"] == "websocket" and not scope["path"].startswith(f"{scope['root_path']}/socket.io/")
        with suppress(*MALFORMED):
            await (WebSocketClose() if stray else self.app)(scope, receive, send)


def _ignoring_malformed(handler: Callable[..., None]) -> Callable[..., None]:
    """NiceGUI logs a fault in a page's own handler itself, so what comes out here is the sender's doing."""

    def handle(*arguments: object) -> None:
        with suppress(*MALFORMED):
            handler(*arguments)

    return handle


def _refusing_malformed(handler: Callable[..., Any]) -> Callable[..., Any]:
    async def handle(*arguments: object) -> bool:
        with suppress(*MALFORMED):
            return bool(await handler(*arguments))
        return False

    return handle
