"""What the editor asks of the server. Each change is stored before it is answered."""

import asyncio
from functools import cache
from typing import TypeVar

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from shelter.i18n.translator import LANGUAGES
from shelter.packs import MAX_CARDS, Decks, PackError, builtin_pack
from shelter.packs.card_rows import CardRow, builtin_cards, row_of
from shelter.packs.editing import Checked, Edit, apply_edits, card_of, check_edits, shown_row, shown_rows
from shelter.packs.errors import NOWHERE
from shelter.packs.workbook_export import to_workbook
from shelter.packs.worker import in_worker
from shelter.pages.context import problem_page
from shelter.pages.packs.request_handling import Asker, as_json, as_workbook, body_of
from shelter.pages.services import Services
from shelter.pages.visitor import Visitor
from shelter.rate_limit import Limiter
from shelter.state import limits
from shelter.state.errors import Denied, Why
from shelter.state.pack_library import Kept

MANY_CARDS = 100
"""More than this are checked in a process of their own, and count as an upload."""
CHANGE_BYTES = 6_000_000
"""A full pack in Russian, each card as it was and as it is to be."""
SHORT_BYTES = 64_000

T = TypeVar("T")


class Change(Struct):
    edits: list[Edit] = []
    switches: dict[str, bool] = {}
    """Whether each of these built-in cards is to be dealt."""


class NewPack(Change):
    name: str = ""
    copy_of_builtin: bool = False


class Editing:
    def __init__(self, services: Services) -> None:
        self._services, self._library = services, services.pack_library
        self._light = services.store.messages.limiter("pack edits", limits.PACK_EDITS, services.time.now)
        self._heavy = services.store.messages.limiter("pack downloads", limits.UPLOADS, services.time.now)
        self._worker = asyncio.Lock()

    async def create(self, asker: Asker) -> Response:
        new = await self._sent(asker, NewPack, CHANGE_BYTES)
        start, edits = Decks.of(builtin_pack()) if new.copy_of_builtin else Decks(), await self._checked(asker, new)
        decks, _ = await asyncio.to_thread(apply_edits, start, edits, new.switches)
        choice = await self._library.keep(asker.person, new.name, decks)
        return as_json({"key": choice.key, "name": choice.name}, 201)

    async def open(self, asker: Asker) -> Response:
        """The cards are left out for a browser that has their `version` already."""
        self._allow(self._light, asker.person)
        kept = await self._library.open(asker.person, asker.key)
        known = asker.request.query_params.get("version") == kept.version
        rows = None if known else await asyncio.to_thread(shown_rows, kept.decks)
        link = self._address(kept.link, asker.visitor)
        return as_json({"name": kept.name, "version": kept.version, "link": link, "off": kept.decks.off, "rows": rows})

    async def change(self, asker: Asker) -> Response:
        change = await self._sent(asker, Change, CHANGE_BYTES)
        edits = await self._checked(asker, change)

        def applied(decks: Decks) -> tuple[Decks, dict[str, object]]:
            decks, made = apply_edits(decks, edits, change.switches)
            return decks, {"edits": made, "off": decks.off}

        was, version, result = await self._library.change(asker.person, asker.key, applied)
        return as_json({"was": was, "version": version, **result})

    async def rename(self, asker: Asker) -> Response:
        name = await self._sent(asker, str, SHORT_BYTES)
        name = await self._library.rename(asker.person, asker.key, name)
        await self._services.tables.pack_changed(asker.key, name)
        return as_json({"name": name})

    async def discard(self, asker: Asker) -> Response:
        self._allow(self._light, asker.person)
        if await self._library.discard(asker.person, asker.key):
            await self._services.tables.pack_changed(asker.key)
        return as_json({})

    async def share(self, asker: Asker, *, shared: bool) -> Response:
        self._allow(self._light, asker.person)
        link = await self._library.share(asker.person, asker.key, shared=shared)
        return as_json({"link": self._address(link, asker.visitor)})

    async def suggest(self, asker: Asker) -> Response:
        """The row as it would be saved, for its tags."""
        row = await self._sent(asker, CardRow, SHORT_BYTES)
        return as_json(await asyncio.to_thread(lambda: shown_row(*card_of(row))))

    async def builtin(self, asker: Asker) -> Response:
        self._allow(self._light, asker.person)
        return as_json({"rows": await asyncio.to_thread(_builtin_rows)})

    async def workbook(self, asker: Asker) -> Response:
        self._allow(self._heavy, asker.person)
        return await self._workbook(await self._library.open(asker.person, asker.key), asker.visitor)

    async def shared_workbook(self, request: Request) -> Response:
        visitor = Visitor.of(request)
        try:
            self._allow(self._heavy, visitor.address)
            return await self._workbook(await self._library.open_shared(request.path_params["link"]), visitor)
        except Denied as error:
            if error.why is Why.PACK_GONE:
                return problem_page(visitor, visitor.t("editor-link-withdrawn"), 404)
            return problem_page(visitor, visitor.explain(error), 429 if error.why is Why.TOO_FAST else 503)

    async def _workbook(self, kept: Kept, visitor: Visitor) -> Response:
        async with self._worker:
            data = await asyncio.to_thread(in_worker, to_workbook, kept.decks, visitor.t.language, place=NOWHERE)
        return as_workbook(kept.name, data)

    async def _checked(self, asker: Asker, change: Change) -> list[Checked]:
        if max(len(change.edits), len(change.switches)) > MAX_CARDS:
            raise PackError("too-many-cards", limit=MAX_CARDS)
        if len(change.edits) <= MANY_CARDS:
            return await asyncio.to_thread(check_edits, change.edits)
        self._allow(self._heavy, asker.person)
        async with self._worker:
            return await asyncio.to_thread(in_worker, check_edits, change.edits, place=NOWHERE)

    async def _sent(self, asker: Asker, kind: type[T], most: int) -> T:
        self._allow(self._light, asker.person)
        past_it = PackError("too-large", megabytes=CHANGE_BYTES // 1_000_000)
        return msgspec.json.decode(await body_of(asker.request, most, past_it), type=kind)

    def _allow(self, limiter: Limiter, who: str) -> None:
        limits.take_or_refuse(limiter, who, self._services.time.now())

    def _address(self, link: str | None, visitor: Visitor) -> str | None:
        return link and f"{self._services.address.invitation(visitor.origin).base}/pack/{link}"


@cache
def _builtin_rows() -> list[CardRow]:
    """Only what it takes to find a card and know it."""
    shown = ("deck", "id", *LANGUAGES, "tags", "mature")
    rows = (row_of(deck, card) for (deck, _), card in builtin_cards().items())
    return [{name: row[name] for name in shown if name in row} for row in rows]
