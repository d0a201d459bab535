"""Guards memory: once closed, a WebSocket that began by polling would wait in a cycle for a full collection."""

from typing import Any

from engineio.async_drivers.asgi import WebSocket
from nicegui import core


def install() -> None:
    core.sio.eio._async = core.sio.eio._async | {"websocket": AcyclicWebSocket}


class AcyclicWebSocket(WebSocket):  # type: ignore[misc]
    """The error with which Engine.IO's own reports a closed socket forms a cycle, which holds its buffers."""

    async def __call__(self, environ: dict[str, Any]) -> object:
        # The body's class is made for this one request and refers to its connection, and a class is always a cycle.
        del type(environ["wsgi.input"]).read
        return await super().__call__(environ)

    async def wait(self) -> str | bytes | None:
        event = await self.asgi_receive()
        content: str | bytes | None = event.get("bytes") if event.get("text") is None else event["text"]
        return content
