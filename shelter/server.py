"""Start everything in order, serve until told to stop, and stop everything in the reverse order."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack
from dataclasses import replace
from importlib import import_module

from fastapi import FastAPI

from shelter.address import PublicAddress
from shelter.media.client import Relay
from shelter.media.config import RelayConfig
from shelter.serving import data_folder, desktop, ports, public_addresses
from shelter.serving.banner import print_banner
from shelter.serving.connections import Connections, make_room_for
from shelter.serving.errors import StartError
from shelter.serving.event_loop import new_event_loop
from shelter.serving.guards import limits
from shelter.serving.http_redirect import HttpRedirect
from shelter.serving.interfaces import addresses_behind
from shelter.serving.logs import start_logging
from shelter.serving.proxy import BehindProxy
from shelter.serving.sharing.control import Sharing
from shelter.serving.stop_signals import on_stop_signal
from shelter.serving.tls import Tls
from shelter.serving.web import WebServer
from shelter.settings import Settings
from shelter.state.store import StoreError, check_not_emptied

log = logging.getLogger(__name__)

MakeApp = Callable[[Settings, PublicAddress, Relay], FastAPI]
"""The app's `state` has `announce_shutdown`, awaited while its sockets are open, and `metrics`, an app of its own.

To be shared, it also has `sharing` and `is_in_use`.
"""

# Every action is stored before anyone sees it, so a shutdown that hangs can be cut short with nothing lost.
EXIT_DEADLINE = 4.5
METRICS_CONNECTIONS = 20


def the_game(settings: Settings, address: PublicAddress, relay: Relay) -> FastAPI:
    # Imported late: NiceGUI fixes its storage folder as it loads, and a busy port is reported sooner.
    from shelter.app import create_app

    return create_app(settings, address, relay)


def serve(settings: Settings, make_app: MakeApp = the_game) -> int:
    """Serve until Ctrl-C or SIGTERM, and return the exit status. This takes over the process."""
    start_logging(filter(None, (settings.access_code, settings.turn_secret, settings.narrator_key)))
    # The relay, the voice and the readers of packs have no use for the password.
    os.environ.pop("SHELTER_DATABASE_URL", None)
    os.umask(0o077)
    os.environ["NICEGUI_STORAGE_PATH"] = str(settings.data_dir / "nicegui")
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(_serve(settings, make_app))
    except (StartError, StoreError) as error:
        print(f"shelter: {error}", file=sys.stderr)
        return 1
    log.info("Stopped. Every game is saved.")
    return 0


async def _serve(settings: Settings, make_app: MakeApp) -> None:
    stop = _stop_on_signals()
    async with AsyncExitStack() as running:
        if not settings.database_url:
            check_not_emptied(settings.data_dir)
            if warning := data_folder.outdated_by_import(settings.data_dir):
                log.warning("%s", warning)
        running.enter_context(data_folder.claim(settings.data_dir))
        http = running.enter_context(ports.listen(settings.host, settings.port, "--port"))
        https = running.enter_context(ports.listen(settings.host, settings.https_port, "--https-port"))
        metrics = None
        if settings.metrics_port is not None:
            metrics = running.enter_context(
                ports.listen(settings.metrics_host, settings.metrics_port, "--metrics-port")
            )
            settings = replace(settings, metrics_port=metrics.getsockname()[1])
        media_port = ports.free_media_port(settings.media_host, settings.media_port)
        settings = replace(
            settings, port=http.getsockname()[1], https_port=https.getsockname()[1], media_port=media_port
        )

        lan = addresses_behind(settings.host)
        tls = Tls(settings, public_addresses.names_served(settings, lan))
        address = public_addresses.public_address(settings, lan, tls.standing)

        # The game's modules are loaded while the relay's process loads its own.
        loading = asyncio.to_thread(import_module, "shelter.app") if make_app is the_game else asyncio.sleep(0)
        loaded = asyncio.create_task(loading)
        relay = await start_relay(settings)
        running.push_async_callback(relay.stop)
        await loaded
        app = make_app(settings, address, relay)
        await running.enter_async_context(app.router.lifespan_context(app))

        http_redirect = HttpRedirect(app, tls.acme_answers, None if settings.public_url else settings.https_port)
        connections = _connections(settings)
        servers = [
            WebServer(BehindProxy(each, settings.public_url, settings.trusted_proxies), listener, connections, context)
            for each, listener, context in ((http_redirect, http, None), (app, https, tls.context))
        ]
        if metrics:
            servers.append(WebServer(app.state.metrics, metrics, Connections(METRICS_CONNECTIONS)))
        sharing: Sharing | None = getattr(app.state, "sharing", None)
        print_banner(settings, address, sharing.local_operator_link if sharing else None)
        jobs = [
            tls.keep_fresh(),
            *getattr(app.state, "jobs", list)(),
            *(_hosting_jobs(settings, app, sharing) if sharing else ()),
        ]
        for job in jobs:
            task = asyncio.create_task(job)
            task.add_done_callback(_report_failure)
            running.push_async_callback(_cancel, task)
        await _serve_until(stop, servers, app.state.announce_shutdown)


def _hosting_jobs(settings: Settings, app: FastAPI, sharing: Sharing) -> list[Coroutine[None, None, None]]:
    at_desktop = desktop.is_at_desktop()
    if at_desktop and not settings.no_browser and (link := sharing.local_operator_link):
        desktop.open_browser(link)
    return [desktop.stay_awake(lambda: (at_desktop or sharing.is_on) and app.state.is_in_use()), sharing.run(app)]


async def _cancel(job: asyncio.Task[None]) -> None:
    """Waits, so that it can tidy up: the router's mappings must not outlive the server."""
    job.cancel()
    await asyncio.wait([job])


async def _serve_until(
    stop: asyncio.Event, servers: list[WebServer], announce_shutdown: Callable[[], Awaitable[None]]
) -> None:
    hang_up = asyncio.Event()
    serving = asyncio.gather(*(server.serve_until(hang_up) for server in servers))
    serving.add_done_callback(lambda _: stop.set())
    try:
        await stop.wait()
        await announce_shutdown()
    finally:
        hang_up.set()
        await serving


def _connections(settings: Settings) -> Connections:
    wanted = limits.CONNECTIONS_PER_PAGE * limits.most_pages(settings.max_tables)
    if (allowed := make_room_for(wanted)) < wanted:
        log.info("The system's limit on open files (ulimit -n) allows %d connections, not %d.", allowed, wanted)
    return Connections(allowed, settings.trusted_proxies)


async def start_relay(settings: Settings) -> Relay:
    config = RelayConfig(
        host=settings.media_host,
        port=settings.media_port,
        announce=public_addresses.media_addresses(settings),
        turn_urls=settings.turn_urls,
        turn_secret=settings.turn_secret,
        upload_mbps=settings.upload_mbps,
        relays=settings.relays,
    )
    if settings.spectator_kbps is not None:
        config = replace(config, spectator_kbps=settings.spectator_kbps)
    relay = Relay(config)
    try:
        await relay.start()
    except OSError as error:
        raise ports.port_error(error, config.host, f"UDP port {config.port}", "--media-port") from None
    return relay


def _stop_on_signals() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_signal() -> None:
        deadline = threading.Timer(EXIT_DEADLINE, os._exit, [1])
        deadline.daemon = True
        deadline.start()
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    on_stop_signal(on_signal)
    return stop


def _report_failure(job: asyncio.Task[None]) -> None:
    if not job.cancelled():
        log.error("Upkeep has stopped. Games go on, but restart the server soon.", exc_info=job.exception())
