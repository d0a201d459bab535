"""The routes that a call takes where UDP is blocked: TCP on the media port, and the pages' own WebSocket."""

import asyncio
from contextlib import closing
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from shelter.address import is_ip, origin
from shelter.commands.doctor import callers
from shelter.commands.doctor.findings import Finding, ok, warn
from shelter.commands.doctor.running import RunningServer
from shelter.media.records import SOCKET_PATH, Kind, Record, RecordReader
from shelter.media.trial import Trial, TrialError
from shelter.serving.sharing.control import address_file
from shelter.settings import Settings

OPUS_SILENCE = b"\xf8\xff\xfe"


async def check_tcp(trial: Trial, relay: callers.Address) -> Finding:
    port = relay[1]
    if "tcptype passive" not in trial.offers[1]:
        return warn(f"Another program has TCP port {port}, so calls skip this route. Choose another --media-port.")
    try:
        await asyncio.wait_for(_knock(trial, relay), callers.KNOCK_PATIENCE)
    except (OSError, EOFError):
        return warn(f"The relay does not answer on TCP port {port}, so calls skip this route. Open it in the firewall.")
    return ok(f"Where UDP is blocked, calls take TCP port {port}, and it answers.")


async def check_socket(settings: Settings, server: RunningServer | None) -> Finding:
    if not server:
        return ok("Where no other route works, calls take the pages' own. It is tried while the server is running.")
    base = _tunnel_address(settings) or settings.public_url or origin("http", server.host, settings.port)
    url = base.replace("http", "ws", 1) + SOCKET_PATH
    try:
        await asyncio.wait_for(pass_sound(await server.open(), url + server.query), callers.PATIENCE)
    except (OSError, WebSocketException, TrialError):
        return warn(f"No sound passed through {url}, the call's last route. Let the proxy pass WebSockets there.")
    return ok(f"Where no other route works, calls take {url}, and sound passed through it.")


async def pass_sound(trial: Trial, url: str) -> None:
    async with connect(url, proxy=None) as sender, connect(url, proxy=None) as listener:
        readers = {sender: RecordReader(), listener: RecordReader()}

        async def receive(end: ClientConnection, kind: Kind) -> None:
            while all(record.kind != kind for record in readers[end].feed(await end.recv(decode=False))):
                pass

        for end, ticket in zip(readers, trial.tickets, strict=True):
            await end.send(ticket)
            await end.send(bytes(Record(Kind.HELLO, detail=Kind.OPUS)))
            await receive(end, Kind.HELLO)
        await sender.send(bytes(Record(Kind.OPUS, body=OPUS_SILENCE)))
        await receive(listener, Kind.OPUS)


def _tunnel_address(settings: Settings) -> str | None:
    """Not a router's, which is an IP address that may not answer from inside."""
    file = address_file(settings)
    base = file.read_text("ascii", errors="replace") if file.exists() else ""
    return None if is_ip(urlsplit(base).hostname or "") else base


async def _knock(trial: Trial, relay: callers.Address) -> None:
    reader, writer = await asyncio.open_connection(*relay)
    with closing(writer):
        check = callers.ice_check(trial)
        writer.write(len(bytes(check)).to_bytes(2) + bytes(check))
        await reader.readuntil(check.transaction_id)
