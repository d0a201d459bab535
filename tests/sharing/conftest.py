import asyncio
import re
import sys

import pytest

from harness.crowd import screen
from harness.crowd.browser import Browser
from harness.network.tunnel_service import TunnelService
from harness.server_process import ON_LOOPBACK, SHELTER, ServerProcess

PATIENCE = 60


class Laptop(ServerProcess):
    def operator_path(self, base):
        """Of the latest operator's link at this address. Each must stand whole on a line of its own."""
        pattern = rf"(?m)^ *{re.escape(base)}(/operator/\w+)$"
        self.says(pattern)
        return re.findall(pattern, self.output)[-1]

    @property
    def local(self):
        return f"http://localhost:{self.port}"


class Friend(Browser):
    async def see(self, testid):
        await asyncio.wait_for(self.sees(lambda _: self.document.first(testid)), PATIENCE)
        return self.document.first(testid)

    async def wait(self, condition):
        await asyncio.wait_for(self.sees(lambda _: condition()), PATIENCE)

    async def tap(self, testid, text=""):
        await self.press(await self.see(testid), text)

    async def create_table(self, path, name):
        """The new table's path, or None."""
        await self.open(path)
        if name:
            await self.tap("enter", name)
        await self.wait(lambda: self.document.first("create-table") or self.document.first("operator-only"))
        if not self.document.first("create-table"):
            return None
        self.messages.clear()
        await self.tap("create-table")
        await self.wait(lambda: self.sent_to or self.messages)
        if table := self.sent_to:
            await self.open(table)
        return table

    async def join(self, path, name):
        await self.open(path)
        await self.tap("enter", name)
        await self.wait(lambda: screen.phase(self))

    @property
    def links(self):
        return {element.props["url"] for element in self.document if "/t/" in element.props.get("url", "")}


@pytest.fixture
def service(tmp_path):
    service = TunnelService(tmp_path / "service", names=["127.0.0.1", "localhost"])
    yield service
    service.kill()


@pytest.fixture
def start(tmp_path):
    """Starts the game on loopback. `usual` takes the place of the real services."""
    started = []

    def start(*flags, usual=None, env=None):
        rigged = (
            "import sys, shelter.serving.sharing.control as control, shelter.cli as cli;"
            f"control.DEFAULT_SERVICES = {usual!r}; sys.exit(cli.main())"
        )
        program = (sys.executable, "-c", rigged) if usual else SHELTER
        command = (*program, *ON_LOOPBACK, "--data-dir", tmp_path / "data", "--voice", "off", *flags)
        variables = {"LC_ALL": "C.UTF-8", "WAKEPY_FAKE_SUCCESS": 1} | (env or {})
        started.append(Laptop(command, tmp_path / f"server-{len(started)}.log", env=variables))
        return started[-1].ready()

    yield start
    for server in started:
        server.kill()
        assert "Traceback" not in server.output, server.output


@pytest.fixture
async def friend():
    friends = []

    def friend(base):
        friends.append(Friend(base, "127.0.0.1", "en"))
        return friends[-1]

    yield friend
    await asyncio.gather(*(each.quit() for each in friends))
