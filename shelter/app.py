"""Puts the store, the tables, the call and the pages together as one web application."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from shelter.address import PublicAddress
from shelter.media.client import Relay
from shelter.packs import installed_packs
from shelter.pages.gate import Gate
from shelter.pages.presenter import announcer, make_voice
from shelter.pages.rooms import Rooms
from shelter.pages.routes import add_routes
from shelter.pages.services import Services
from shelter.settings import Settings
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
    tables = Tables(store, time, announcer=announcer)
    services = Services(
        settings=settings,
        address=address,
        time=time,
        new_seed=new_seed,
        store=store,
        people=People(store, time),
        tables=tables,
        notes=Notes(store, time),
        shelf=Shelf(store, time, installed_packs(settings.packs_dir)),
        retention=Retention(store, tables, time, settings.keep_days),
        relay=relay,
        rooms=Rooms(relay),
        voice=make_voice(settings),
    )

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await services.voice.start()
        services.retention.start()
        try:
            yield
        finally:
            services.retention.stop()
            await services.tables.close()
            await services.voice.stop()
            store.close()

    async def health(_request: Request) -> Response:
        return PlainTextResponse("ok")

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.services = services
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Gate, public_base=address.base)
    app.add_route("/healthz", health)
    add_routes(app, services)
    return app
