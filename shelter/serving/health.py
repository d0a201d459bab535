"""`/healthz`: whether the database and the relay work."""

import asyncio

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from shelter.media.client import Relay
from shelter.state.store import Store


class Health:
    def __init__(self, store: Store, relay: Relay) -> None:
        self._store, self._relay = store, relay
        self._checking: asyncio.Task[bool] | None = None

    async def parts(self) -> dict[str, bool]:
        # Anyone may ask, so those who ask together share one turn of the database.
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._store.check())
        return {"database": await asyncio.shield(self._checking), "relay": self._relay.alive}

    async def answer(self, _request: Request) -> Response:
        failing = [part for part, works in (await self.parts()).items() if not works]
        text, status = (f"failing: {', '.join(failing)}", 503) if failing else ("ok", 200)
        return PlainTextResponse(text, status, {"Cache-Control": "no-store"})
