"""Puts the store, the tables, the call and the pages together as one web application."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from shelter.address import PublicAddress
from shelter.media.client import Relay
from shelter.packs import builtin_pack, installed_packs
from shelter.pages.access import Access
from shelter.pages.farewell import say_farewell
from shelter.pages.gate import Gate
from shelter.pages.guards.bodies import BodyLimit
from shelter.pages.guards.limits import most_pages
from shelter.pages.guards.open_pages import OpenPages
from shelter.pages.guards.sockets import Sockets
from shelter.pages.presenter import announcer, make_voice
from shelter.pages.rooms import Rooms
from shelter.pages.routes import add_routes
from shelter.pages.services import Services
from shelter.serving.health import Health
from shelter.serving.metrics import Metrics
from shelter.settings import Settings
from shelter.state.history import History
from shelter.state.notes import Notes
from shelter.state.people import People
from shelter.state.retention import Retention
from shelter.state.shelf import Shelf
from shelter.state.store import Store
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
    store = Store(settings.data_dir)
    tables = Tables(store, time, announcer=announcer, capacity=settings.max_tables)
    services = Services(
        settings=settings,
        address=address,
        time=time,
        new_seed=new_seed,
        access=Access(settings.access_code, settings.data_dir),
        store=store,
        people=People(store, time),
        tables=tables,
        notes=Notes(store, time),
        shelf=Shelf(store, time, installed_packs(settings.packs_dir)),
        history=History(store),
        retention=Retention(store, tables, time, settings.keep_days),
        relay=relay,
        rooms=Rooms(relay),
        voice=make_voice(settings),
    )

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # Read now, or every table would stand still for it at the first deal.
        builtin_pack()
        await services.voice.start()
        services.retention.start()
        try:
            yield
        finally:
            services.retention.stop()
            await services.tables.close()
            await services.voice.stop()
            store.close()

    pages, health = OpenPages(most_pages(settings.max_tables)), Health(store, relay)
    sockets = Sockets(pages)
    sockets.install()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.services = services
    app.state.farewell = partial(say_farewell, pages)
    app.state.metrics = Metrics(services, sockets, health).app
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(BodyLimit)
    app.add_middleware(Gate, public_base=address.base)
    app.add_route("/healthz", health.answer)
    add_routes(app, services, pages)
    return app
