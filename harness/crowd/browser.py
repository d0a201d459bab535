"""One person's browser, with one tab. It says to the server what NiceGUI's script would, and draws nothing."""

import asyncio
import json
import re
import time
import uuid
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import msgspec

from harness.crowd.document import Document, Element

ELEMENTS = re.compile(r"JSON\.parse\(String\.raw`(.*?)`\)", re.DOTALL)
QUERY = re.compile(r"query: (\{.*?\}),\n")
METHOD_CALL = re.compile(r'return runMethod\(\d+, "(say|apply)", (.*)\)', re.DOTALL)
ACK_EVERY = 60.0
"""As `shelter-connection.js` does."""
GOING_AWAY = 1001
"""The code with which a browser closes the socket of a page that it leaves."""
PING, PONG, OPENED, CONNECT, EVENT, RECEIPT = "2", "3", "0", "40", "42", "43"
RESUMED = '42["resumed",'

_EVENT = msgspec.json.Decoder(tuple[str, dict[str, msgspec.Raw]])
_ELEMENT: msgspec.json.Decoder[Element | None] = msgspec.json.Decoder(Element | None)
_PAGE = msgspec.json.Decoder(dict[str, Element | None])

Condition = Callable[["Browser"], object]


class Disconnected(Exception):
    pass


class Browser:
    def __init__(self, url: str, address: str, language: str) -> None:
        """`address` is the loopback address that it connects from."""
        self.language = language
        self.document = Document()
        self.path = ""
        self.sent_to: str | None = None
        """Where the server has told the page to go."""
        self.messages: list[str] = []
        """What the page has been told to show in a toast: mostly refusals."""
        self.connected = False
        self.origin = url
        self._http = aiohttp.ClientSession(
            url,
            connector=aiohttp.TCPConnector(ssl=False, local_addr=(address, 0), force_close=True),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"Accept-Language": language},
        )
        self._tab = str(uuid.uuid4())
        self._receipts = 0
        self._tasks: list[asyncio.Task[None]] = []
        self._waiting: dict[asyncio.Future[float], Condition] = {}

    async def open(self, path: str) -> None:
        await self.leave()
        html = await self._fetch(path)
        elements, query = ELEMENTS.search(html), QUERY.search(html)
        assert elements and query, "This is not a NiceGUI page."
        self.path, self.sent_to, self.document = path, None, Document()
        self.document.update(_PAGE.decode(elements[1]))
        handshake = json.loads(query[1].replace("'", '"').replace("True", "true"))
        self._client, self._next_message = handshake["client_id"], handshake["next_message_id"]
        self.handshake = handshake | {"implicit_handshake": "true", "document_id": str(uuid.uuid4())}
        if edition := next((each.props["edition"] for each in self.document if "edition" in each.props), None):
            self.handshake |= {"edition": edition, "page": path}
        await self.dial()

    async def come_back(self) -> None:
        """As a page does by itself: it dials, in a cluster asks where else to, and reloads if it is not resumed."""
        if not await self._redial() and (node := self.handshake.get("node")):
            async with self._http.get("/node", params={"page": self.path, "node": node}) as answer:
                answer.raise_for_status()
                self.handshake["node"] = await answer.text()
            await self._redial()
        if not self.connected:
            await self.open(self.path)

    async def dial(self) -> None:
        """The open page connects, or connects again. Raises `Disconnected` if the server will not have it."""
        self._socket = await self._http.ws_connect(
            "/_nicegui_ws/socket.io/",
            params=self.handshake
            | {"tab_id": self._tab, "next_message_id": self._next_message, "EIO": 4, "transport": "websocket"},
            origin=self.origin,
            compress=15,
            max_msg_size=0,
        )
        greeted = asyncio.Event()
        self._tasks = [asyncio.create_task(self._listen(greeted)), asyncio.create_task(self._acknowledge())]
        await greeted.wait()
        if not self.connected:
            raise Disconnected

    async def press(self, element: Element, argument: str) -> None:
        """A button sends the moment that the page shows, and a form its text."""
        sent = argument if element.number is None else {"number": element.number, "moment": argument}
        event = {"id": element.id, "listener_id": element.events[0].listener_id, "args": [json.dumps(sent)]}
        await self._emit("event", event)

    async def open_menu(self) -> None:
        """It is not in the page before it is opened, unless it is a host's and the page was not resumed."""
        await self.press(next(element for element in self.document if element.props.get("name") == "menu"), "")
        await self.sees(lambda _: self.document.first("leave"))

    async def catch_up(self) -> None:
        """Wait for the answer to a press, if there is one. It can trail the first receipt, but not the second."""
        for _ in range(2):
            await self._round_trip()

    def sees(self, condition: Condition) -> asyncio.Future[float]:
        """The time at which the condition comes true, by `time.perf_counter`."""
        future: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        self._waiting[future] = condition
        self._look()
        return future

    async def leave(self, code: int = GOING_AWAY) -> None:
        if self._tasks:
            await self._socket.close(code=code)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def quit(self) -> None:
        await self.leave()
        await self._http.close()

    async def _redial(self) -> bool:
        await self.leave()
        with suppress(Disconnected):
            await self.dial()
        return self.connected

    async def _fetch(self, path: str) -> str:
        while True:
            async with self._http.get(path) as response:
                if "Refresh" not in response.headers:
                    response.raise_for_status()
                    return await response.text()
            await asyncio.sleep(int(response.headers["Refresh"]))

    async def _listen(self, greeted: asyncio.Event) -> None:
        try:
            async for frame in self._socket:
                if frame.type is not aiohttp.WSMsgType.TEXT:
                    break
                if frame.data.startswith(RESUMED):
                    self._client, self._next_message = json.loads(frame.data[len(EVENT) :])[1], 0
                    self.handshake["client_id"], self.document = self._client, Document()
                elif frame.data.startswith(EVENT):
                    self._take(*_EVENT.decode(frame.data[len(EVENT) :]))
                elif frame.data.startswith(RECEIPT):
                    self._receipts += 1
                    self._look()
                elif frame.data == PING:
                    await self._send(PONG)
                elif frame.data.startswith(OPENED):
                    await self._send(CONNECT)
                else:
                    self.connected = frame.data.startswith(CONNECT)
                    greeted.set()
        finally:
            self.connected = False
            greeted.set()
            self._look()

    def _take(self, name: str, fields: dict[str, msgspec.Raw]) -> None:
        number = int(bytes(fields.pop("_id")))
        if number < self._next_message:
            return
        self._next_message = number + 1
        if name == "update":
            self.document.update({key: _ELEMENT.decode(element) for key, element in fields.items()})
        elif name == "open":
            self.sent_to = msgspec.json.decode(fields["path"])
        elif name == "run_javascript" and (call := METHOD_CALL.fullmatch(msgspec.json.decode(fields["code"]))):
            arguments = msgspec.json.decode(call[2])
            if call[1] == "say":
                self.messages += arguments
            else:
                self.document.feed(arguments[0])
        else:
            return
        self._look()

    def _look(self) -> None:
        for future, condition in list(self._waiting.items()):
            if future.done():
                pass
            elif condition(self):
                future.set_result(time.perf_counter())
            elif not self.connected:
                future.set_exception(Disconnected())
            else:
                continue
            del self._waiting[future]

    async def _acknowledge(self) -> None:
        acknowledged = -1
        while True:
            await asyncio.sleep(ACK_EVERY)
            if acknowledged < self._next_message:
                acknowledged = self._next_message
                await self._emit("ack", {"next_message_id": acknowledged})

    async def _round_trip(self) -> None:
        before = self._receipts
        await self._emit("ack", {"next_message_id": self._next_message}, receipt=str(before))
        await self.sees(lambda _: self._receipts > before)

    async def _emit(self, name: str, fields: dict[str, object], receipt: str = "") -> None:
        """Socket.IO sends a receipt for an event that bears a number."""
        await self._send(EVENT + receipt + json.dumps([name, {"client_id": self._client, **fields}]))

    async def _send(self, text: str) -> None:
        # `_listen` is the one to notice a dead socket, after it has read all that had arrived.
        with suppress(ConnectionError):
            await self._socket.send_str(text)
