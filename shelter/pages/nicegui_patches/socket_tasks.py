"""Engine.IO with fewer tasks. Its own starts one or two for each packet, and wakes once for each socket to check it."""

import asyncio
from contextlib import suppress

from engineio import async_socket
from engineio.async_drivers.asgi import WebSocket
from engineio.exceptions import SocketIsClosedError, UnknownPacketError
from engineio.packet import Packet
from nicegui import core

CHECK_EVERY = 1.0


def install() -> None:
    async_socket.AsyncSocket = TwoTaskSocket
    core.sio.eio._service_task = _close_silent_sockets
    # NiceGUI's handlers return at once, and start a task of their own for anything that waits.
    core.sio.async_handlers = False


class TwoTaskSocket(async_socket.AsyncSocket):  # type: ignore[misc]
    connected: bool

    async def _websocket_handler(self, websocket: WebSocket) -> None:
        if self.connected:
            # The rare browser that began by polling.
            await super()._websocket_handler(websocket)
            return
        self.connected = self.upgraded = True
        writing = asyncio.create_task(self._write(websocket))
        try:
            with suppress(TimeoutError, SocketIsClosedError):
                await self._read(websocket)
        finally:
            self.queue.put_nowait(None)
            await self.close(wait=False, abort=True, reason=self.server.reason.TRANSPORT_CLOSE)
            await writing

    async def _read(self, websocket: WebSocket) -> None:
        while not self.closed:
            async with asyncio.timeout(self.server.ping_interval + self.server.ping_timeout):
                frame = await websocket.wait()
            if frame is None or self.closed or len(frame) > self.server.max_http_buffer_size:
                return
            with suppress(UnknownPacketError):
                await self.receive(Packet(encoded_packet=frame))

    async def _write(self, websocket: WebSocket) -> None:
        # Sending to a connection that has gone raises one of these two.
        with suppress(OSError, RuntimeError):
            while True:
                packet = await self.queue.get()
                self.queue.task_done()
                if packet is None:
                    break
                await websocket.send(packet.encode())
        await websocket.close()


async def _close_silent_sockets() -> None:
    sockets = core.sio.eio.sockets
    while True:
        await asyncio.sleep(CHECK_EVERY)
        for name, socket in list(sockets.items()):
            if socket.closed:
                sockets.pop(name, None)
            elif socket.last_ping and not socket.closing:
                await socket.check_ping_timeout()
