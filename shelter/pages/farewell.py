"""Tells every open page that the server is stopping."""

import asyncio
from contextlib import suppress

from nicegui import core

from shelter.pages.guards.open_pages import OpenPages

PATIENCE = 1.0


async def say_farewell(pages: OpenPages) -> None:
    connected = [frame for frame in pages if frame.client.has_socket_connection]
    for frame in connected:
        frame.shell.say(frame.t("server-restarting"))
    sockets = core.sio.eio.sockets
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            # Neither queue says when it has been emptied.
            while any(frame.client.outbox.messages for frame in connected) or any(  # noqa: ASYNC110
                not socket.queue.empty() for socket in sockets.values()
            ):
                await asyncio.sleep(0.02)
    for socket in list(sockets.values()):
        # A polling browser's next request would otherwise wait for news, and hold up the exit.
        if not socket.upgraded:
            await socket.close(wait=False)
