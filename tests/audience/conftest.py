import asyncio
import socket
from types import SimpleNamespace

import pytest
from fastapi import FastAPI

from harness.crowd.watcher import Watcher
from shelter.address import PublicAddress
from shelter.narration.presenter.captions import announcer
from shelter.pages.audience import add_routes
from shelter.serving.connections import Connections, make_room_for
from shelter.serving.security_middleware import SecurityMiddleware
from shelter.serving.web import WebServer
from tests.state.conftest import no_waiting_for_the_disk  # noqa: F401
from tests.state.hall import Hall
from tests.state.manual_time import ManualTime


@pytest.fixture
async def hall(tmp_path):
    hall = Hall(tmp_path, ManualTime(), announcer=announcer)
    yield hall
    await hall.close()


class Site:
    """The audience's routes alone, on the real web server, in front of a hall's tables."""

    def __init__(self, hall, listener):
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.sharing = SimpleNamespace(
            address=PublicAddress("https://example.org/shelter", chosen=True), listeners=set()
        )
        self.watchers = []
        app = FastAPI()
        add_routes(app, SimpleNamespace(tables=hall.tables, sharing=self.sharing))
        connections = Connections(make_room_for(2_000), ["127.0.0.1"])
        self.server = WebServer(SecurityMiddleware(app, self.url), listener, connections)

    async def watch(self, party, page="", **options):
        self.watchers.append(watcher := Watcher(self.url, **options))
        return await watcher.open(f"/w/{party.table.audience.link}{page}")


@pytest.fixture
async def site(hall, caplog):
    stop = asyncio.Event()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        site = Site(hall, listener)
        serving = asyncio.create_task(site.server.serve_until(stop))
        yield site
        await asyncio.gather(*(each.quit() for each in site.watchers))
        stop.set()
        await serving
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
