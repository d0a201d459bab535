"""Has a page built anew. A message would not reach one that is offline, so it is forgotten and its socket closed."""

from nicegui import Client, background_tasks, core


def hang_up(client: Client) -> None:
    """Its browser dials again, finds that no server knows the page, and is resumed or reloads."""
    if client.is_deleted:
        return
    names = [name for _, name in core.sio.manager.get_participants("/", client.id)]
    client.delete()
    for name in names:
        background_tasks.create(_close(name), name="hang up")


async def _close(name: str) -> None:
    if socket := core.sio.eio.sockets.get(name):
        await socket.close(wait=False)
        # Ends the socket's writer, which closes the connection.
        socket.queue.put_nowait(None)
