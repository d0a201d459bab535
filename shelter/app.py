"""Puts the store, the tables, the call and the pages together as one web application."""

import re
import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from fastapi import FastAPI
from nicegui import Client
from starlette.middleware.gzip import GZipMiddleware

from shelter.address import TUNNEL, PublicAddress
from shelter.media.client import Relay
from shelter.narration.presenter.captions import announcer
from shelter.narration.retelling.narrator import Model, Narrator
from shelter.narration.speech.numbers import load_grammars
from shelter.packs import builtin_pack, installed_packs
from shelter.packs.story.choice import load_story_files
from shelter.pages.call.membership import Rooms
from shelter.pages.nicegui_patches import garbage_collector, resuming, websocket
from shelter.pages.nicegui_patches.socket_limits import Sockets
from shelter.pages.node_routing import hand_over
from shelter.pages.presenter import make_voice
from shelter.pages.resume import resume
from shelter.pages.routes import add_routes
from shelter.pages.services import Services
from shelter.pages.shutdown_notice import announce_shutdown
from shelter.pages.site.name_form import follow_renames
from shelter.pages.visitor import body_too_large
from shelter.serving.guards.body_limit import BodyLimit
from shelter.serving.guards.limits import most_pages
from shelter.serving.guards.open_pages import OpenPages
from shelter.serving.guards.refusal_counter import note_refusal
from shelter.serving.health import Health
from shelter.serving.metrics import Gauge, Metrics
from shelter.serving.security_middleware import SecurityMiddleware
from shelter.serving.sharing.control import Sharing, sharing_folder
from shelter.serving.sharing.invited_visitors import InvitedVisitors
from shelter.settings import Settings
from shelter.state.access import Access
from shelter.state.address_change import AddressChange
from shelter.state.browser_handover import Handovers
from shelter.state.clubs import Clubs
from shelter.state.errors import Denied
from shelter.state.history import History
from shelter.state.leases import Elsewhere
from shelter.state.nodes import CATCH_UP_EVERY, Nodes
from shelter.state.notes import Notes
from shelter.state.pack_library import PackLibrary
from shelter.state.people import People
from shelter.state.retellings import Retellings
from shelter.state.retention import Retention
from shelter.state.store import Store, StoreError
from shelter.state.tables import Tables
from shelter.state.timing import RealTime, Time


def create_app(
    settings: Settings,
    address: PublicAddress,
    relay: Relay,
    *,
    time: Time | None = None,
    new_seed: Callable[[], str] = secrets.token_hex,
) -> FastAPI:
    """NiceGUI keeps its pages in globals, so a process has one app."""
    time = time or RealTime()
    store, nodes = _open_store(settings, address)
    tables = Tables(store, time, announcer=announcer, capacity=settings.max_tables, nodes=nodes)
    people, sharing = People(store, time), Sharing(settings, address, relay)
    services = Services(
        settings=settings,
        sharing=sharing,
        address_change=AddressChange(store, people, sharing_folder(settings) / "visits.json", sharing.tell_listeners),
        time=time,
        new_seed=new_seed,
        access=Access(settings.access_code, settings.data_dir, note_refusal, nodes),
        store=store,
        nodes=nodes,
        people=people,
        handovers=Handovers(people, time),
        tables=tables,
        notes=Notes(store, time),
        pack_library=PackLibrary(store, time, installed_packs(settings.packs_dir)),
        history=History(store),
        clubs=Clubs(store, time),
        narrator=Narrator(_language_model(settings), Retellings(store)),
        retention=Retention(store, tables, time, settings.keep_days),
        relay=relay,
        rooms=Rooms(relay),
        voice=make_voice(settings),
    )

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # Read now, or every table would stand still for each in the midst of play.
        builtin_pack()
        load_story_files()
        load_grammars()
        if nodes:
            follow_renames(services)
            nodes.every(CATCH_UP_EVERY, people.check_watched)
            await nodes.join()
        await services.voice.start()
        services.retention.start()
        try:
            yield
        finally:
            services.retention.stop()
            services.narrator.close()
            await services.tables.close()
            if nodes:
                await nodes.leave()
            await services.voice.stop()
            store.close()

    async def working_parts() -> dict[str, bool]:
        lease = {"lease": nodes.has_lease} if nodes else {}
        return {"database": await store.check(), "relay": relay.alive, **lease}

    async def before_stopping() -> None:
        await (hand_over(nodes, tables, pages) if nodes and nodes.others else announce_shutdown(pages))

    pages = OpenPages(most_pages(settings.max_tables))
    health = Health(working_parts, relay.strains, nodes.name if nodes else None)
    sockets = Sockets(pages)
    sockets.install()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.services = services
    app.state.jobs = lambda: [garbage_collector.collect_when_idle()]
    app.state.sharing = sharing
    # A table stays in memory a while after its last page, so a link that drops does not let the laptop sleep.
    app.state.is_in_use = lambda: bool(list(tables))
    app.state.announce_shutdown = before_stopping
    app.state.metrics = Metrics(partial(_gauges, services, sockets), health).app
    websocket.install(app)
    resuming.install(app, partial(resume, nodes.name if nodes else None))
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(BodyLimit, refusal=body_too_large)
    app.add_middleware(InvitedVisitors, is_invited=partial(_is_invited, services))
    app.add_middleware(SecurityMiddleware, public_base=address.base)
    app.add_route("/healthz", health.answer)
    app.add_route("/livez", health.answer_alive)
    add_routes(app, services, pages)
    return app


def _open_store(settings: Settings, address: PublicAddress) -> tuple[Store, Nodes | None]:
    if not settings.database_url:
        return Store(settings.data_dir), None
    # Imported late, so that a server on SQLite does not load the driver.
    from shelter.state.postgres import PostgresStore

    # The name goes into headers and addresses, and a machine's may be in any script.
    name = settings.node or re.sub(r"[^A-Za-z0-9.-]", "_", f"{socket.gethostname()}-{settings.port}")
    store = PostgresStore(settings.database_url)
    return store, Nodes(store, name, settings.max_tables, address.base, (settings.port, settings.https_port))


async def _is_invited(services: Services, device: str, path: str) -> bool:
    if services.sharing.operator.admits(device):
        return True
    if link := re.match(r"/c/([^/]+)", path):
        with suppress(Denied, StoreError):
            return bool(await services.clubs.find(link[1], None))
    if link := re.match(r"/t/([^/]+)", path):
        with suppress(Denied, StoreError):
            with suppress(Elsewhere):
                await services.tables.find(link[1], None, TUNNEL)
            return True
    return False


def _language_model(settings: Settings) -> Model | None:
    url, name = settings.narrator_url, settings.narrator_model
    return Model(url, name, settings.narrator_key) if url and name else None


def _gauges(services: Services, sockets: Sockets) -> list[Gauge]:
    tables = list(services.tables)
    return [
        *(_cluster_gauges(services.nodes, services.tables) if services.nodes else ()),
        ("tables", "Tables in memory", len(tables)),
        ("tables_max", "The value of --max-tables", services.settings.max_tables),
        ("games", "Games under way", sum(table.state.running_game is not None for table in tables)),
        ("people", "People connected to a table", sum(len(table.presence.online) for table in tables)),
        ("pages", "Live pages, those awaiting a lost socket included", len(Client.instances)),
        ("sockets", "Connected pages", len(sockets)),
        *services.relay.gauges(),
    ]


def _cluster_gauges(nodes: Nodes, tables: Tables) -> list[Gauge]:
    elsewhere = sum(each.tables for each in nodes.others)
    return [
        ("nodes", "Living nodes, as this one last saw them", len(nodes.others) + nodes.has_lease),
        ("cluster_tables", "Tables in use on all nodes", nodes.count_tables() + elsewhere),
        ("tables_lost", "Tables that this node has had to let go since it started", tables.lost),
    ]
