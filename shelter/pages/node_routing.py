"""Leading a browser to the node that has what it needs. The proxy sends `?node=NAME` to that node while it is up."""

import logging
from functools import partial
from urllib.parse import quote, urlsplit

from fastapi import FastAPI
from nicegui import app as nicegui_app
from nicegui import ui
from starlette.datastructures import URL
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from shelter.address import origin
from shelter.pages.context import PageContext, problem_page
from shelter.pages.nicegui_patches.flush import flush
from shelter.pages.resume import NODE, TABLE_PATH
from shelter.pages.services import Services
from shelter.pages.visitor import Visitor
from shelter.serving.guards.open_pages import OpenPages
from shelter.serving.security_middleware import is_secure
from shelter.state.errors import Denied, Why
from shelter.state.leases import Elsewhere
from shelter.state.nodes import LEASE_SECONDS, RENEW_EVERY, Nodes
from shelter.state.schema import NodeRow
from shelter.state.tables import Tables

logger = logging.getLogger(__name__)

TRY_AGAIN_SECONDS = 2
SOON_OVER = {Why.DATABASE_AWAY: "problem-database-away", Why.TABLE_MOVED: "refusal-table-moved"}
"""What a page waits out, and what it says meanwhile."""


def route_by_node(app: FastAPI, services: Services, nodes: Nodes) -> None:
    """A page's socket, by WebSocket or by polling, returns to the node that built the page."""
    nicegui_app.config.socket_io_js_query_params[NODE] = nodes.name
    app.exception_handler(Elsewhere)(partial(send_to_owner, nodes))
    app.add_route("/node", partial(_name_node, services, nodes))


async def send_to_owner(nodes: Nodes, request: HTTPConnection, elsewhere: Elsewhere) -> Response:
    """If the owner may be dead, the answer waits until it has shown a sign of life or lost its lease."""
    owner = elsewhere.owner
    was_sent_there = request.query_params.get(NODE) == owner.name
    is_late = elsewhere.seconds_left < LEASE_SECONDS - 2 * RENEW_EVERY
    # Only a proxy can pass a request for a dead node on to a living one.
    if (was_sent_there or is_late or owner.address != nodes.address) and await nodes.outlives(owner):
        return _redirect(_path_on(nodes.name, request))
    if not was_sent_there:
        return _redirect(_origin_of(owner, nodes, request) + _path_on(owner.name, request))
    logger.warning("A request for the node %s came here. Does the proxy know it by that name?", owner.name)
    visitor = Visitor.of(request)
    return problem_page(visitor, visitor.t(SOON_OVER[Why.TABLE_MOVED]), 503, retry_after=TRY_AGAIN_SECONDS)


def hide_node(page: PageContext) -> None:
    """People copy the address bar as an invitation."""
    if NODE in page.client.request.query_params:
        page.shell.set_address(str(_path(page.client.request).remove_query_params(NODE)))


async def hand_over(nodes: Nodes, tables: Tables, pages: OpenPages) -> None:
    """The pages find their sockets closed, and come back through the proxy. With no proxy they are told where to go."""
    heir = min(nodes.others, key=lambda each: each.tables)
    if heir.address != nodes.address:
        clients = [page.client for page in pages if page.client.has_socket_connection]
        for client in clients:
            with client:
                ui.navigate.to(_origin_of(heir, nodes, client.request) + _path_on(heir.name, client.request))
        await flush(clients)
    await tables.hand_over()
    await nodes.leave()
    await flush([])


async def _name_node(services: Services, nodes: Nodes, request: HTTPConnection) -> Response:
    """Which node an open `page` should dial. The request is led to its table's owner as a reload would be."""
    visitor, status = Visitor.of(request), 200
    if table_page := TABLE_PATH.fullmatch(request.query_params.get("page", "").partition("?")[0]):
        try:
            person = await services.people.owner_of(visitor.device)
            await services.tables.find(table_page["code"], person.id if person else None, visitor.address)
        except Denied as denied:
            status = 503 if denied.why in SOON_OVER else 404
    return PlainTextResponse(nodes.name if status == 200 else "", status, {"Cache-Control": "no-store"})


def _origin_of(node: NodeRow, nodes: Nodes, request: HTTPConnection) -> str:
    """Nothing behind a proxy, where all have one address."""
    ours, theirs = urlsplit(nodes.address), urlsplit(node.address)
    if theirs == ours:
        return ""
    if theirs.hostname != ours.hostname or not request.url.hostname:
        return f"{theirs.scheme}://{theirs.netloc}"
    # On one machine, the browser keeps the name and the scheme that its cookie belongs to.
    scheme, port = ("https", node.https_port) if is_secure(request) else ("http", node.port)
    return origin(scheme, request.url.hostname, port)


def _path(request: HTTPConnection) -> URL:
    return URL(quote(request.scope["path"])).replace(query=request.scope["query_string"].decode("latin-1"))


def _path_on(name: str, request: HTTPConnection) -> str:
    return str(_path(request).include_query_params(**{NODE: name}))


def _redirect(address: str) -> Response:
    return RedirectResponse(address, 307, {"Cache-Control": "no-store"})
