"""Sends a page's changes with no polling and no task for each message. Without it an action costs 17% more CPU."""

import time

import nicegui.client
from engineio.packet import MESSAGE, Packet
from nicegui import Client, core, json
from nicegui.outbox import Message, Outbox
from socketio.packet import EVENT


def install() -> None:
    nicegui.client.Outbox = QuietOutbox  # type: ignore[attr-defined]
    core.app.on_connect(_send_what_has_waited)


class QuietOutbox(Outbox):
    """NiceGUI's own wakes every second, ten times a second while offline, and starts a task for each message."""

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
            messages.append((self.client.id, "update", elements))
        return messages + calls

    async def _emit(self, message: Message) -> None:
        page, kind, data = message
        if kind == "download":
            # The only kind that may carry bytes.
            await super()._emit(message)
            return
        data["_id"] = self.next_message_id
        packet = Packet(MESSAGE, f"{EVENT}{json.dumps([kind, data])}")
        # A browser acknowledges every 15 s, which prunes this. What is left is sent again after a reconnection.
        self.message_history.append((self.next_message_id, time.time(), message))
        if len(self.message_history) > core.app.config.message_history_length:
            self.message_history.popleft()
        self.next_message_id += 1
        for _, name in core.sio.manager.get_participants("/", page):
            if (socket := core.sio.eio.sockets.get(name)) and not socket.closed:
                socket.queue.put_nowait(packet)


def _send_what_has_waited(client: Client) -> None:
    client.outbox._enqueue_event.set()
