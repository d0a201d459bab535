"""Sends all pages' changes in one go, where NiceGUI has a task for each page that wakes every second.

It saves 11% of an action's CPU, by `bench/tables.py --without outbox --tables 25`.
"""

import asyncio
import time
import weakref

import nicegui.client
from engineio.packet import MESSAGE, Packet
from nicegui import Client, core, json
from nicegui.outbox import Message, Outbox
from socketio.packet import EVENT

_due: dict["QuietOutbox", None] = {}


def install() -> None:
    nicegui.client.Outbox = QuietOutbox  # type: ignore[attr-defined]
    core.app.on_connect(lambda client: client.outbox._enqueue_event.set())


def run_and_forget(client: Client, code: str) -> None:
    """As `run_javascript`, less the answer that it prepares for."""
    client.outbox.enqueue_message("run_javascript", {"code": code}, client.id)


class QuietOutbox(Outbox):
    """It cannot send bytes, so `ui.download` is of no use."""

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._enqueue_event = SendSoon(self)

    async def loop(self) -> None:
        pass

    def send(self) -> None:
        if self._should_stop or not self.client.has_socket_connection:
            return
        for message in self._take_messages():
            page, kind, data = message
            data["_id"] = self.next_message_id
            packet = Packet(MESSAGE, f"{EVENT}{json.dumps([kind, data])}")
            # A browser's acknowledgements prune this. What is left is sent again after a reconnection.
            self.message_history.append((self.next_message_id, time.time(), message))
            if len(self.message_history) > core.app.config.message_history_length:
                self.message_history.popleft()
            self.next_message_id += 1
            for _, name in core.sio.manager.get_participants("/", page):
                if (socket := core.sio.eio.sockets.get(name)) and not socket.closed:
                    socket.queue.put_nowait(packet)

    def _take_messages(self) -> list[Message]:
        """What a broken socket lost, then the changed elements, then the calls, which may be to those elements."""
        waiting = list(self.messages)
        self.messages.clear()
        if not self.updates:
            return waiting
        messages = [message for message in waiting if "_id" in message[2]]
        elements, components, _ = self._serialize_updates()
        if components:
            listed = {each.key: {"key": each.key, "tag": each.tag} for each in components}
            messages.append((self.client.id, "load_js_components", {"components": list(listed.values())}))
            self._loaded_components.update(each.name for each in components)
        calls = [message for message in waiting if "_id" not in message[2]]
        return [*messages, (self.client.id, "update", elements), *calls]


class SendSoon(asyncio.Event):
    def __init__(self, outbox: QuietOutbox) -> None:
        self._outbox = weakref.ref(outbox)

    def set(self) -> None:
        if core.loop and (outbox := self._outbox()):
            if not _due:
                core.loop.call_soon(_send_all)
            _due[outbox] = None


def _send_all() -> None:
    outboxes = list(_due)
    _due.clear()
    for outbox in outboxes:
        try:
            outbox.send()
        except Exception as error:
            core.app.handle_exception(error)
