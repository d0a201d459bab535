"""Debian's Janus, with its video room and nothing else loaded."""

import asyncio
import itertools
import json
import shutil
import subprocess
import tempfile
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any, Self

import psutil
from websockets import Subprotocol
from websockets.asyncio.client import ClientConnection, connect

from synthetic.link import Link
from synthetic.table import SEATS, Table

# Nothing else is in the benchmark's network namespace, so any port is free.
CONTROL_PORT = 8188
ROOM = 1
MODULES = {"plugins": "libjanus_videoroom.so", "transports": "libjanus_websockets.so"}


def janus_libraries() -> Path | None:
    found = next(Path("/usr/lib").glob(f"*/janus/plugins/{MODULES['plugins']}"), None)
    return found.parents[1] if found and shutil.which("janus") else None


class JanusServer:
    def __init__(self, address: str) -> None:
        self._address = address
        self._transactions = itertools.count()
        self._running = AsyncExitStack()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as running:
            folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
            self._configure(folder)
            command = ["janus", "--configs-folder", str(folder), "--config", str(folder / "janus.jcfg")]
            self.process = running.enter_context(psutil.Popen(command, stdout=subprocess.DEVNULL))
            running.callback(self.process.kill)
            self._control = await running.enter_async_context(await self._dial_control())
            self._session = (await self._ask("create"))["data"]["id"]
            self._running = running.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._running.aclose()

    async def seat(self, table: Table) -> None:
        """Janus gives each player two connections: one to send, and one to receive all the others."""
        uplinks = []
        for player in table.players:
            link = Link(self._address)
            publish = {"request": "joinandconfigure", "ptype": "publisher", "id": player.slot + 1}
            offer = link.offer(player.audio_ssrc, [layer.ssrc for layer in player.layers])
            await link.connect(await self._tell(await self._attach(), publish, "offer", offer))
            uplinks.append(link)
        for player, uplink in zip(table.players, uplinks, strict=True):
            link, handle = Link(self._address), await self._attach()
            feeds = [{"feed": slot + 1, "substream": int(slot not in player.draws_small)} for slot in player.wants]
            offer = await self._tell(handle, {"request": "join", "ptype": "subscriber", "streams": feeds})
            await self._tell(handle, {"request": "start"}, "answer", link.answer(offer))
            await link.connect(offer)
            player.start(uplink, link)

    def _configure(self, folder: Path) -> None:
        for kind, module in MODULES.items():
            (folder / kind).mkdir()
            (folder / kind / module).symlink_to(f"{janus_libraries()}/{kind}/{module}")
        folders = " ".join(f'{kind}_folder = "{folder / kind}";' for kind in (*MODULES, "events", "loggers"))
        # With no STUN server named, Janus calls nobody.
        (folder / "janus.jcfg").write_text(
            f"general: {{ {folders} debug_level = 2; session_timeout = 0; }}\n"
            f'nat: {{ ice_enforce_list = "{self._address}"; ignore_mdns = true; }}'
        )
        (folder / "janus.plugin.videoroom.jcfg").write_text(
            f'general: {{}}\nroom-{ROOM}: {{ publishers = {SEATS}; audiocodec = "opus"; videocodec = "vp8"; }}'
        )
        (folder / "janus.transport.websockets.jcfg").write_text(
            f'general: {{ ws = true; ws_ip = "127.0.0.1"; ws_port = {CONTROL_PORT}; }}'
        )

    async def _dial_control(self) -> ClientConnection:
        url, protocols = f"ws://127.0.0.1:{CONTROL_PORT}", [Subprotocol("janus-protocol")]
        async with asyncio.timeout(30):
            while True:
                with suppress(OSError):
                    return await connect(url, subprotocols=protocols, proxy=None, ping_interval=None, max_queue=None)
                await asyncio.sleep(0.1)

    async def _attach(self) -> int:
        reply = await self._ask("attach", session_id=self._session, plugin="janus.plugin.videoroom")
        return int(reply["data"]["id"])

    async def _tell(self, handle: int, body: dict[str, Any], kind: str = "", description: str = "") -> str:
        """Returns the description that comes with the reply, if any."""
        extra = {"jsep": {"type": kind, "sdp": description, "trickle": False}} if kind else {}
        reply = await self._ask(
            "message", session_id=self._session, handle_id=handle, body=body | {"room": ROOM}, **extra
        )
        return str(reply.get("jsep", {}).get("sdp", ""))

    async def _ask(self, verb: str, **fields: object) -> dict[str, Any]:
        transaction = str(next(self._transactions))
        await self._control.send(json.dumps({"janus": verb, "transaction": transaction, **fields}))
        async with asyncio.timeout(30):
            while True:
                reply: dict[str, Any] = json.loads(await self._control.recv())
                if reply.get("transaction") == transaction and reply["janus"] != "ack":
                    if "error" in reply or "error" in reply.get("plugindata", {}).get("data", {}):
                        raise ConnectionError(f"Janus refused: {reply}")
                    return reply
