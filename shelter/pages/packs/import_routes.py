"""Reading files and pastes. It stores nothing, so the browser sends them again with its answers."""

import asyncio
from dataclasses import asdict

import msgspec
from msgspec import Struct
from starlette.responses import JSONResponse, Response

from shelter.packs import MAX_BYTES, MAX_UPLOAD_BYTES, Deck, Decks, PackError, Paste, Reading, Upload, read_pack_apart
from shelter.packs.reading import Source, whole
from shelter.pages.packs.import_report import import_report
from shelter.pages.packs.preview import preview
from shelter.pages.packs.request_handling import Asker, as_json, body_of, too_large
from shelter.pages.packs.shortage import Demand
from shelter.pages.services import Services
from shelter.state import limits


class Contents(Struct):
    """The first line of an import. The bytes of its files follow, one after another."""

    files: list[tuple[str, int]] = []
    """Each one's name and size."""
    lines: str | None = None
    deck: Deck | None = None
    answers: dict[str, str] = {}


def upload_too_large() -> PackError:
    return PackError("upload-too-large", megabytes=MAX_UPLOAD_BYTES // 1_000_000)


class Uploads:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._limiter = services.store.messages.limiter("uploads", limits.UPLOADS, services.time.now)
        # A reader's process may take a core and much memory.
        self._reading = asyncio.Lock()

    async def read(self, asker: Asker) -> Response:
        self._allow(asker)
        body = await body_of(asker.request, MAX_UPLOAD_BYTES + MAX_BYTES, upload_too_large())
        head, _, data = body.partition(b"\n")
        contents, start = msgspec.json.decode(head, type=Contents), 0
        sources: list[Source] = [] if contents.lines is None else [Paste(contents.lines, contents.deck)]
        for name, size in contents.files:
            sources.append(Upload(name, data[start : (start := start + max(size, 0))]))
        reading = await self._read(sources, contents.answers, suggest=True)
        return as_json(await asyncio.to_thread(import_report, reading, asker.visitor.t))

    async def preview(self, asker: Asker) -> Response:
        """With `keep`, for a caller that cannot answer questions: see `_whole_body`."""
        decks, table = await self._whole_body(asker), asker.table
        assert table is not None
        return JSONResponse(await asyncio.to_thread(lambda: asdict(preview(decks, Demand.of(table), asker.visitor))))

    async def keep(self, asker: Asker) -> Response:
        decks, name = await self._whole_body(asker), asker.request.query_params.get("name", "")
        choice = await self._services.pack_library.keep(asker.person, name, decks)
        return JSONResponse({"key": choice.key, "name": choice.name}, 201)

    async def _whole_body(self, asker: Asker) -> Decks:
        """The query has `file`, the body's name; or else the body is a paste, and `deck` may name its deck."""
        self._allow(asker)
        body, query = await body_of(asker.request, MAX_BYTES, too_large()), asker.request.query_params
        deck = next((deck for deck in Deck if deck == query.get("deck")), None)
        source = Upload(query["file"], body) if "file" in query else Paste(body.decode(errors="replace"), deck)
        return whole(await self._read([source], {}, suggest=False))

    async def _read(self, sources: list[Source], answers: dict[str, str], *, suggest: bool) -> Reading:
        async with self._reading:
            return await read_pack_apart(sources, answers, suggest)

    def _allow(self, asker: Asker) -> None:
        limits.take_or_refuse(self._limiter, asker.person, self._services.time.now())
