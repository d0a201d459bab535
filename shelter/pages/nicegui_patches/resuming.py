"""Lets a page be resumed before NiceGUI would refuse its socket, whether that is a WebSocket or polls.

Any browser may come back by polling: it tries that next when the server was not yet listening for its WebSocket.
While it polls it cannot answer a ping, so it dials again if its page waits over 12 s for a turn to be built.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from fastapi import FastAPI
from nicegui import Client, core
from starlette.datastructures import QueryParams
from starlette.types import ASGIApp, Receive, Scope, Send

from shelter.pages.nicegui_patches.websocket import PATH

_AS_DIALLED = "as_dialled"

Resume = Callable[[Scope], Awaitable[Client | None]]
"""Builds a page anew for a socket whose own page is not known, if it can."""


def install(app: FastAPI, resume: Resume) -> None:
    """Call it just after `websocket.install`."""
    handlers = core.sio.handlers["/"]
    shake_hands = handlers["connect"]

    async def connect(name: str, environ: dict[str, Any], _auth: object = None) -> None:
        scope = environ["asgi.scope"]
        if (dialled := scope.pop(_AS_DIALLED, None)) and (client := await resume(dialled)):
            # From here on it is as if the browser had dialled the new page, whose elements are still in its outbox.
            query = str(
                QueryParams({**QueryParams(scope["query_string"]), "client_id": client.id, "next_message_id": 0})
            )
            environ["QUERY_STRING"], scope["query_string"] = query, query.encode()
            await core.sio.emit("resumed", client.id, to=name)
        await shake_hands(name, environ)

    handlers["connect"] = connect
    app.add_middleware(ForgottenPages)


@dataclass(frozen=True)
class ForgottenPages:
    """Keeps the scope of a socket that dials an unknown page, since routing to Engine.IO rewrites it."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path") == scope.get("root_path", "") + PATH:
            query = QueryParams(scope["query_string"])
            if "sid" not in query and query.get("client_id") not in Client.instances:
                scope[_AS_DIALLED] = dict(scope)
        await self.app(scope, receive, send)
