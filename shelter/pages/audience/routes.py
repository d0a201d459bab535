"""The addresses under a watch link: the audience's page, its shared screen, and the socket that feeds both."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fastapi import FastAPI
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from shelter.i18n.translator import LANGUAGES, translator
from shelter.pages.audience.admission import Admission, counted_address
from shelter.pages.audience.markup import page_html
from shelter.pages.audience.watcher import Watcher
from shelter.pages.context import problem_page
from shelter.pages.services import Services
from shelter.pages.visitor import REFUSALS, Visitor
from shelter.rate_limit import Limiter
from shelter.serving.connections import AUDIENCE_SOCKET
from shelter.serving.guards import limits
from shelter.serving.guards.refusal_counter import note_refusal
from shelter.state.errors import Denied, Why
from shelter.state.leases import Elsewhere
from shelter.state.table import Table
from shelter.state.watch_links import read_watch_link

PAGE_PATHS = {"/w/{link}": False, "/w/{link}/tv": True}
"""With whether each is the shared screen."""
STATUS = {Why.WATCH_LINK_ENDED: 404, Why.TOO_FAST: 429}


def add_routes(app: FastAPI, services: Services) -> None:
    admission, loads = Admission(services.sharing), Limiter(limits.PAGE_LOADS)

    async def find(request: HTTPConnection, visitor: Visitor) -> Table:
        if (address := counted_address(visitor.address)) and not loads.take(address, time.monotonic()):
            note_refusal("page loads")
            raise Denied(Why.TOO_FAST)
        return await services.tables.find_watched(read_watch_link(request.path_params["link"]))

    async def page(request: Request, *, screen: bool) -> Response:
        """It is served to a full audience too: a reloading page holds its old place until this one has come."""
        visitor = _visitor(request)
        try:
            table = await find(request, visitor)
        except REFUSALS as error:
            status = STATUS.get(error.why, 503) if isinstance(error, Denied) else 503
            return problem_page(visitor, visitor.explain(error), status)
        return HTMLResponse(page_html(visitor, table.audience.link, screen=screen))

    async def live(socket: WebSocket) -> None:
        watcher = Watcher(socket, _visitor(socket), screen="screen" in socket.query_params)
        with suppress(OSError, WebSocketDisconnect):
            await socket.accept()
            try:
                with admission.place(await find(socket, watcher.visitor), watcher) as fanout:
                    await watcher.follow(fanout)
            except REFUSALS as error:
                await watcher.send_away(error)
            except Elsewhere as elsewhere:
                await watcher.send_to(elsewhere.owner.name)

    for path, screen in PAGE_PATHS.items():
        app.add_route(path, partial(page, screen=screen))
    app.router.add_websocket_route("/w/{link}" + AUDIENCE_SOCKET, live)


def _visitor(request: HTTPConnection) -> Visitor:
    """The address may name the language, since a streaming program's browser has no settings for it."""
    visitor, language = Visitor.of(request), request.query_params.get("lang")
    return replace(visitor, t=translator(language)) if language in LANGUAGES else visitor
