"""One of an audience. It says to the server what the watch page's script would, and draws nothing."""

import asyncio
import html
import json
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self

import aiohttp

SOCKET = re.compile(r'data-socket="([^"]+)"')
CHOICES = re.compile(r'data-seat="(\d+)"')
PATIENCE = 60.0


class Watcher:
    def __init__(self, url: str, address: str = "127.0.0.1", language: str = "en") -> None:
        """`url` is the server's origin, and `address` the loopback address that it connects from."""
        self.parts: dict[str, str] = {}
        self.data: dict[str, Any] = {}
        self.log = ""
        self.told: dict[str, Any] = {}
        """The latest of each thing that was said to this watcher alone."""
        self.bytes_received = 0
        self.connected = False
        self._changed = asyncio.Event()
        self._listening: asyncio.Task[None] | None = None
        self._http = aiohttp.ClientSession(
            url,
            connector=aiohttp.TCPConnector(ssl=False, local_addr=(address, 0)),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"Accept-Language": language, "Origin": url},
        )

    async def open(self, path: str) -> Self:
        """Returns once the page shows the game, or has been refused."""
        await self.leave()
        async with self._http.get(path, raise_for_status=True) as response:
            found = SOCKET.search(await response.text())
        assert found, "This is not a watch page."
        self._socket = await self._http.ws_connect(html.unescape(found[1]), compress=15)
        self.parts, self.data, self.told, self.connected = {}, {}, {}, True
        self._listening = asyncio.create_task(self._listen())
        await self.sees(lambda: self.parts or not self.connected)
        return self

    @property
    def choices(self) -> list[int]:
        return [int(seat) for seat in CHOICES.findall(self.parts["poll"])]

    async def vote(self, seat: int) -> None:
        await self.send(json.dumps({"moment": self.data["moment"], "seat": seat}))

    async def send(self, text: str) -> None:
        with suppress(ConnectionError):
            await self._socket.send_str(text)

    async def sees(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def leave(self) -> None:
        if self._listening:
            await self._socket.close()
            await self._listening

    async def quit(self) -> None:
        await self.leave()
        await self._http.close()

    async def _listen(self) -> None:
        async for frame in self._socket:
            if frame.type is aiohttp.WSMsgType.TEXT:
                self.told |= json.loads(frame.data)
            elif frame.type is aiohttp.WSMsgType.BINARY:
                message = unpacked(frame.data)
                self.bytes_received += len(frame.data)
                self.parts |= message["parts"]
                self.data |= message["data"]
                self.log = (self.log if message["log"][0] else "") + message["log"][1]
            self._changed.set()
        self.connected = False
        self._changed.set()


@lru_cache(maxsize=16)
def unpacked(message: bytes) -> dict[str, Any]:
    """Cached, since hundreds of watchers in one process get the same."""
    return dict(json.loads(zlib.decompress(message)))
