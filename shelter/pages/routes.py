"""Every address that the server answers."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from functools import partial

from fastapi import FastAPI
from nicegui import Client, ui
from nicegui import app as nicegui_app
from nicegui.staticfiles import CacheControlledStaticFiles
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from shelter.i18n.translator import LANGUAGES
from shelter.pages import assets, audience, call, packs, presenter
from shelter.pages.context import PageContext, problem_page
from shelter.pages.mangled_links import repaired_path
from shelter.pages.nicegui_patches import replace_middleware, tune_nicegui
from shelter.pages.nicegui_patches.hang_up import hang_up
from shelter.pages.node_routing import SOON_OVER, hide_node, route_by_node, send_to_owner
from shelter.pages.resume import resumption_of
from shelter.pages.services import Services
from shelter.pages.site import check
from shelter.pages.site.address_change import operator_back_page
from shelter.pages.site.club import club_page, clubs_page, standings_workbook
from shelter.pages.site.device_transfer import transfer_page
from shelter.pages.site.devices import devices_page
from shelter.pages.site.history import history_page, past_game_page
from shelter.pages.site.home import home_page
from shelter.pages.site.join import table_page
from shelter.pages.site.operator_link import BACK, open_operator_link
from shelter.pages.site.packs import packs_page, shared_pack_page
from shelter.pages.site.rules import rules_page
from shelter.pages.table.shared_screen import shared_screen_page
from shelter.pages.visitor import LANGUAGE_COOKIE, REFUSALS, Visitor
from shelter.serving.guards.limits import BUILD_SECONDS
from shelter.serving.guards.open_pages import Crowded, OpenPages
from shelter.serving.security_middleware import cookie, is_secure
from shelter.state.errors import Denied, Why
from shelter.state.leases import Elsewhere

logger = logging.getLogger(__name__)

PAGES: dict[str, Callable[..., Awaitable[None]]] = {
    "/": home_page,
    "/rules": rules_page,
    "/check": check.check_page,
    "/devices": devices_page,
    "/history": history_page,
    "/history/{table_id}/{sitting}": past_game_page,
    "/t/{code}": table_page,
    "/t/{code}/tv": shared_screen_page,
    "/clubs": clubs_page,
    "/c/{key}": club_page,
    "/packs": packs_page,
    "/pack/{link}": shared_pack_page,
    "/move/{token}": transfer_page,
    BACK: operator_back_page,
}

HEARTBEAT = 10
"""NiceGUI pings every 0.8 of this many seconds, and waits 0.4 of it for the answer."""
PAGE_OUTLIVES_ITS_SOCKET = 660
"""So that a phone wakes from ten minutes' sleep without a reload."""
BUILDS_AT_ONCE = 4
"""After a restart every browser reloads at once. Those that are back play on while the rest wait their turn."""
TRY_AGAIN_SECONDS = 5
UNUSED_ROUTES = re.compile(r"/_nicegui/[^/]+/(resources|dynamic_resources|esm)/")

STATUS = {
    Why.BAD_CODE: 404,
    Why.UNKNOWN_TABLE: 404,
    Why.UNKNOWN_CLUB: 404,
    Why.REMOVED_FROM_CLUB: 403,
    Why.LINK_SPENT: 410,
    Why.SIGNED_OUT: 403,
    Why.REMOVED: 403,
    Why.TABLE_LOCKED: 403,
    Why.TOO_MANY_GUESSES: 429,
    Why.TOO_MANY_PAGES: 429,
    Why.TOO_FAST: 429,
}


def add_routes(app: FastAPI, services: Services, pages: OpenPages) -> None:
    tune_nicegui(app)
    if services.nodes:
        route_by_node(app, services, services.nodes)
    turn = asyncio.Semaphore(BUILDS_AT_ONCE)
    for path, build in PAGES.items():
        _add_page(path, build, services, pages, turn)
    audience.add_routes(app, services)
    call.add_routes(app, services.relay)
    check.add_routes(app, services.relay)
    presenter.add_routes(app, services.voice)
    packs.add_routes(app, services)
    app.add_route(assets.asset("shelter.css"), _stylesheet)
    app.mount(assets.asset(""), CacheControlledStaticFiles(directory=assets.STATIC))
    app.add_route("/c/{key}/standings.xlsx", partial(standings_workbook, services))
    app.add_route("/manifest.webmanifest", _manifest)
    app.add_route("/operator/{token:path}", partial(open_operator_link, services))
    app.add_route("/language/{language}", _choose_language)
    for each in (app, nicegui_app):
        each.add_exception_handler(404, _not_found)
        each.add_exception_handler(Exception, partial(_problem, "problem-ours", 500))
    nicegui_app.routes[:] = [each for each in nicegui_app.routes if not UNUSED_ROUTES.match(getattr(each, "path", ""))]
    ui.run_with(
        app,
        viewport="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content",
        favicon=assets.STATIC / "app" / "icon.svg",
        tailwind=False,
        # Every binding of ours is told of its changes, so nothing has to be polled.
        binding_refresh_interval=None,
        reconnect_timeout=HEARTBEAT,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    replace_middleware()


def _add_page(
    path: str, build: Callable[..., Awaitable[None]], services: Services, pages: OpenPages, turn: asyncio.Semaphore
) -> None:
    # Our own deadline comes first, since NiceGUI's page for a slow build speaks of its internals.
    @ui.page(path, response_timeout=2 * BUILD_SECONDS, reconnect_timeout=PAGE_OUTLIVES_ITS_SOCKET)
    async def page(client: Client, request: Request) -> Response | None:
        visitor, may_pass = Visitor.of(request), True
        try:
            pages.admit(context := PageContext(client, services, visitor))
            hide_node(context)
            presenter.warm_up(services.voice, visitor.t)
            async with asyncio.timeout(BUILD_SECONDS), turn:
                await build(context, **request.path_params)
        except Elsewhere as elsewhere:
            assert services.nodes
            hang_up(client)
            return await send_to_owner(services.nodes, request, elsewhere)
        except Crowded as error:
            status, message = error.status, visitor.t(error.message)
        except TimeoutError:
            status, message = 503, visitor.t("guard-server-busy")
        except REFUSALS as error:
            why = error.why if isinstance(error, Denied) else Why.NOT_SAVED
            status, may_pass = STATUS.get(why, 503), why in SOON_OVER
            message = visitor.t(SOON_OVER[why]) if may_pass else visitor.explain(error)
        except Exception:
            logger.exception("A page could not be built")
            status, message = 500, visitor.t("problem-ours")
        else:
            if not client.is_deleted:
                return _hand_over(client, request)
            status, message = 503, visitor.t("guard-server-busy")
        if not client.is_deleted:
            client.delete()
        return problem_page(
            visitor, message, status, retry_after=TRY_AGAIN_SECONDS if status == 503 and may_pass else None
        )


def _hand_over(client: Client, request: Request) -> Response | None:
    """None lets NiceGUI send the page as HTML."""
    if resumption := resumption_of(request):
        resumption.client_id = client.id
        return Response(status_code=204)
    return None


async def _not_found(request: Request, error: Exception) -> Response:
    visitor = Visitor.of(request)
    path = request.scope["path"].removeprefix(visitor.prefix)
    if request.method == "GET" and (meant := repaired_path(path, [*PAGES, *audience.PAGE_PATHS])) and meant != path:
        query = request.scope["query_string"].decode("latin-1")
        return RedirectResponse(visitor.url(f"{meant}?{query}" if query else meant), 302)
    return await _problem("problem-not-found", 404, request, error)


async def _problem(message: str, status: int, request: Request, _error: Exception) -> Response:
    visitor = Visitor.of(request)
    return problem_page(visitor, visitor.t(message), status)


async def _stylesheet(_request: Request) -> Response:
    return Response(assets.stylesheet(), media_type="text/css", headers={"Cache-Control": assets.FOR_GOOD})


async def _manifest(request: Request) -> Response:
    visitor = Visitor.of(request)
    icons = [
        {"src": visitor.url(assets.asset(f"app/icon-{size}.png")), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    manifest = {
        "name": visitor.t("game-name"),
        "description": visitor.t("tagline"),
        "start_url": visitor.url("/"),
        "display": "standalone",
        "background_color": "#101311",
        "theme_color": "#101311",
        "icons": icons,
    }
    return JSONResponse(manifest, media_type="application/manifest+json")


async def _choose_language(request: Request) -> Response:
    language, back = request.path_params["language"], request.query_params.get("back", "/")
    ours = re.fullmatch(r"(/[\w-]+)+", back, re.ASCII)
    visitor = Visitor.of(request)
    response = RedirectResponse(visitor.url(back if ours else "/"), 303)
    if language in LANGUAGES:
        response.headers["Set-Cookie"] = cookie(LANGUAGE_COOKIE, language, visitor.prefix, secure=is_secure(request))
    return response
