"""NiceGUI made fit for a thousand pages. Its private names are used here alone, and pyproject.toml pins its release."""

import asyncio
import time
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import nicegui.client
import nicegui.element
import nicegui.run
from engineio import async_socket
from engineio.async_drivers.asgi import WebSocket
from engineio.exceptions import QueueEmpty
from engineio.packet import MESSAGE, Packet
from fastapi import FastAPI
from nicegui import Client, core, json, ui
from nicegui.outbox import Message, Outbox
from nicegui.props import Props
from socketio.packet import EVENT
from starlette import types as asgi
from starlette.status import WS_1001_GOING_AWAY
from starlette.templating import Jinja2Templates


def tune_nicegui(app: FastAPI) -> None:
    """Call it before any page is built."""
    nicegui.client.Outbox = QuietOutbox  # type: ignore[attr-defined]
    nicegui.client.templates = Jinja2Templates(Path(__file__).parent / "templates")
    nicegui.element.Props = PlainProps  # type: ignore[attr-defined]
    async_socket.AsyncSocket = ThriftySocket
    core.sio.eio._async = core.sio.eio._async | {"websocket": TidyWebSocket}
    # Its pool of processes, which we never use, would start one more Python to watch over it.
    nicegui.run.setup = lambda: None
    core.app.on_connect(_send_what_has_waited)
    core.app.on_delete(_let_go)
    # We keep nothing in a tab's storage, and NiceGUI would hold an empty one for each tab for 30 days.
    core.app.storage.max_tab_storage_age = 0
    app.add_middleware(ClosedPages)


def furnish(element: ui.element, classes: list[str], props: dict[str, object]) -> None:
    """For an element in the making. Each ordinary assignment would announce a change, and copy any list or dict."""
    list.extend(element.classes, classes)
    dict.update(element.props, props)


class PlainProps(Props[Any]):
    """A prop is replaced, never changed in place, so its lists and dicts need not be copied and watched."""

    __slots__ = ()

    def __setitem__(self, name: str, value: object, /) -> None:
        dict.__setitem__(self, name, value)
        if (element := self._element()) is not None:
            element.update()


class QuietOutbox(Outbox):
    """NiceGUI's own wakes every second, ten times a second while offline, and starts a task for each message."""

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._texts_sent: dict[int, object] = {}

    async def loop(self) -> None:
        while not self._should_stop:
            await self._enqueue_event.wait()
            self._enqueue_event.clear()
            if self._should_stop or not self.client.has_socket_connection:
                continue
            for message in self._take_messages():
                try:
                    await self._emit(message)
                except Exception as error:
                    core.app.handle_exception(error)

    def _take_messages(self) -> list[Message]:
        """What a broken socket lost, then the changed elements, then the calls, which may be to those elements."""
        messages = [message for message in self.messages if "_id" in message[2]]
        calls = [message for message in self.messages if "_id" not in message[2]]
        self.messages.clear()
        elements, components, _ = self._serialize_updates()
        if components:
            listed = {each.key: {"key": each.key, "tag": each.tag} for each in components}
            messages.append((self.client.id, "load_js_components", {"components": list(listed.values())}))
            self._loaded_components.update(each.name for each in components)
        if elements:
            self._leave_out_known_texts(elements)
            messages.append((self.client.id, "update", elements))
        return messages + calls

    def _leave_out_known_texts(self, elements: dict[int, dict[str, Any] | None]) -> None:
        """An element is sent whole, and the call's `texts` would be most of what a page gets at each new speaker."""
        for number, element in elements.items():
            if element is None:
                self._texts_sent.pop(number, None)
            elif texts := element.get("props", {}).get("texts"):
                if texts is self._texts_sent.get(number):
                    element["props"] = {name: value for name, value in element["props"].items() if name != "texts"}
                    element["preserved_props"] = ["texts"]
                self._texts_sent[number] = texts

    async def _emit(self, message: Message) -> None:
        page, name, data = message
        if name == "download":
            # The only kind that may carry bytes.
            await super()._emit(message)
            return
        data["_id"] = self.next_message_id
        packet = Packet(MESSAGE, f"{EVENT}{json.dumps([name, data])}")
        # A browser acknowledges every 3 s, which prunes this. What is left is sent again after a reconnection.
        self.message_history.append((self.next_message_id, time.time(), message))
        if len(self.message_history) > core.app.config.message_history_length:
            self.message_history.popleft()
        self.next_message_id += 1
        for _, socket in core.sio.manager.get_participants("/", page):
            await core.sio.eio.send_packet(socket, packet)


class ThriftySocket(async_socket.AsyncSocket):  # type: ignore[misc]
    """On Python 3.11, Engine.IO's own starts a task each time that it waits for something to send."""

    async def poll(self) -> list[Packet]:
        try:
            async with asyncio.timeout(self.server.ping_interval + self.server.ping_timeout):
                packets = [await self.queue.get()]
        except (TimeoutError, asyncio.CancelledError):
            raise QueueEmpty from None
        self.queue.task_done()
        # None ends the socket. Behind other packets, it is left for the next call.
        while packets[-1] is not None and not self.queue.empty():
            packets.append(self.queue.get_nowait())
            self.queue.task_done()
        if packets[-1] is None:
            packets.pop()
            if packets:
                self.queue.put_nowait(None)
        return packets


class TidyWebSocket(WebSocket):  # type: ignore[misc]
    """The error with which Engine.IO's own reports a closed socket forms a cycle, which holds its buffers."""

    async def wait(self) -> str | bytes | None:
        event = await self.asgi_receive()
        content: str | bytes | None = event.get("bytes") if event.get("text") is None else event["text"]
        return content


class ClosedPages:
    """Frees a page whose browser said that it was leaving. Any other outlives its socket, and may be dialled again."""

    def __init__(self, app: asgi.ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
            return
        left = False

        async def watch() -> asgi.Message:
            nonlocal left
            message = await receive()
            left = left or message.get("code") == WS_1001_GOING_AWAY
            return message

        await self._app(scope, watch, send)
        page = parse_qs(scope["query_string"].decode("latin-1")).get("client_id", [""])[0]
        if left and (client := Client.instances.get(page)) and not client.has_socket_connection:
            client.delete()


def _send_what_has_waited(client: Client) -> None:
    client.outbox._enqueue_event.set()


def _let_go(client: Client) -> None:
    """Cut what would keep a deleted page in memory until a timer ran out, or until a full garbage collection."""
    for timer in client._delete_tasks.values():
        timer.cancel()
    client._delete_tasks.clear()
    # NiceGUI calls this after the page's own handlers.
    for handlers in (client.connect_handlers, client.disconnect_handlers, client.delete_handlers):
        handlers.clear()
