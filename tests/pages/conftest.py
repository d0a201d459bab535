from itertools import count

import pytest_asyncio

from harness.crowd.server import Server
from tests.pages.tab import Tab

_addresses = count(1)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def server():
    async with Server() as server:
        yield server


@pytest_asyncio.fixture(loop_scope="module")
async def tab(server):
    """A tab in a new browser, or in the same browser as another."""
    made = []

    def make(beside=None):
        made.append(new := Tab(server.url, f"127.7.0.{next(_addresses)}", "en"))
        for cookie in beside._http.cookie_jar if beside else ():
            new._http.cookie_jar.update_cookies({cookie.key: cookie.value})
        return new

    yield make
    for each in made:
        await each.quit()
