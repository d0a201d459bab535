"""A table's page that the server no longer knows, as after a restart, is built anew and sent over its socket.

That spares a reload, with its second connection and the tap that a phone then wants before it plays sound. The page
is asked for like any other, so every guard applies. On any refusal the browser reloads, and is told why.
"""

import re
from dataclasses import dataclass

from nicegui import Client
from starlette.requests import HTTPConnection
from starlette.types import Message, Scope

from shelter.pages.assets import script_edition
from shelter.pages.visitor import Visitor

TABLE_PATH = re.compile(r"/t/(?P<code>\w{1,32})(/tv)?", re.ASCII)
NODE = "node"
_RESUMPTION = "resumption"


@dataclass
class Resumption:
    client_id: str = ""


def edition_for(visitor: Visitor) -> str:
    """All that an open page keeps when it is resumed."""
    return f"{script_edition()}.{visitor.t.language}"


def resumption_of(request: HTTPConnection) -> Resumption | None:
    """If there is one, the page's builder names its client there, and need send nothing."""
    return request.scope.get(_RESUMPTION)


async def resume(node: str | None, scope: Scope) -> Client | None:
    """`node` is this one's name in a cluster. `scope` is that of the socket, or of its first request if it polls."""
    socket = HTTPConnection(scope)
    visitor, (path, _, query) = Visitor.of(socket), socket.query_params.get("page", "").partition("?")
    if socket.query_params.get("edition") != edition_for(visitor) or not TABLE_PATH.fullmatch(path):
        return None
    # Or the page would go on fetching its sound from a node that it no longer belongs to.
    if socket.query_params.get(NODE) != node:
        return None
    # Only a reload can give the browser a cookie.
    if visitor.device not in socket.cookies.values():
        return None
    scheme = scope["scheme"].replace("ws", "http")
    # The Origin's host has been checked. But anyone on the way can forge a plain page of that host.
    # A page that polls its own origin sends none.
    if not socket.headers.get("origin", f"{scheme}://").startswith(f"{scheme}://"):
        return None
    resumption, path = Resumption(), visitor.url(path)
    request = {"type": "http", "method": "GET", "scheme": scheme, "query_string": query.encode()}
    await scope["app"](
        {**scope, **request, "path": path, "raw_path": path.encode(), _RESUMPTION: resumption}, _no_body, _discard
    )
    return Client.instances.get(resumption.client_id)


async def _no_body() -> Message:
    return {"type": "http.request"}


async def _discard(_message: Message) -> None:
    pass
