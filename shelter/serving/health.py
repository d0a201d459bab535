"""`/healthz`: whether each part of the server works. `/livez`: only that it answers, for a proxy of nodes."""

import asyncio
from collections.abc import Callable, Coroutine

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

NODE_HEADER = "Shelter-Node"


class Health:
    def __init__(
        self,
        check: Callable[[], Coroutine[None, None, dict[str, bool]]],
        strains: Callable[[], list[str]],
        node: str | None = None,
    ) -> None:
        """`strains` are no failures: a monitor that restarted the server for one would only break its calls."""
        self._check, self._strains = check, strains
        self._headers = {"Cache-Control": "no-store"} | ({NODE_HEADER: node} if node else {})
        self._checking: asyncio.Task[dict[str, bool]] | None = None

    async def parts(self) -> dict[str, bool]:
        # Anyone may ask, so those who ask together share one turn of the database.
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._check())
        return await asyncio.shield(self._checking)

    async def answer(self, _request: Request) -> Response:
        failing = [part for part, works in (await self.parts()).items() if not works]
        well = "; ".join(["ok", *self._strains()])
        text, status = (f"failing: {', '.join(failing)}", 503) if failing else (well, 200)
        return PlainTextResponse(text, status, self._headers)

    async def answer_alive(self, _request: Request) -> Response:
        return PlainTextResponse("ok", 200, self._headers)
