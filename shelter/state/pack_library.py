"""The packs that a host can choose from, the operator's and their own, and changes to their own."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import msgspec
from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, select, update

from shelter.packs import Decks, builtin_pack, combine
from shelter.packs.merging import merged
from shelter.rules.pack import Pack
from shelter.state import limits
from shelter.state.errors import Denied, Why
from shelter.state.model import PackChoice, PersonId
from shelter.state.names import clean_line, told_apart
from shelter.state.saves import encode
from shelter.state.schema import PackRow
from shelter.state.store import Store
from shelter.state.timing import Time

FORMAT = 1
INSTALLED = "installed:"
NAME_LENGTH = 40
ROOM_FOR_A_NUMBER = len(" 20")
TRIES_TO_CHANGE = 10

T = TypeVar("T")


@dataclass(frozen=True)
class Kept:
    name: str
    decks: Decks
    version: str
    """Differs whenever the cards do."""
    link: str | None


class PackLibrary:
    def __init__(self, store: Store, time: Time, installed: Mapping[str, Decks]) -> None:
        self._store = store
        self._time = time
        self._installed = {INSTALLED + name: decks for name, decks in installed.items()}

    async def choices(self, person: PersonId) -> list[PackChoice]:
        query = select(PackRow.id, PackRow.name).where(PackRow.person_id == person).order_by(col(PackRow.created_at))
        own = await self._store.run(lambda session: session.exec(query).all())
        installed = [PackChoice(key, key.removeprefix(INSTALLED)) for key in self._installed]
        return [*installed, *(PackChoice(key, name) for key, name in own)]

    async def keep(self, person: PersonId, name: str, decks: Decks) -> PackChoice:
        def work(session: Session) -> PackChoice:
            taken = session.exec(select(PackRow.name).where(PackRow.person_id == person)).all()
            choice = PackChoice(secrets.token_hex(8), _free_name(name, list(taken)))
            if len(taken) >= limits.PACKS_PER_PERSON:
                raise Denied(Why.TOO_MANY_PACKS, most=limits.PACKS_PER_PERSON)
            now, body = self._time.now(), encode(decks)
            session.add(
                PackRow(id=choice.key, person_id=person, name=choice.name, created_at=now, format=FORMAT, decks=body)
            )
            return choice

        return await self._store.run(work)

    async def open(self, person: PersonId, key: str) -> Kept:
        return await asyncio.to_thread(_kept, await self._row(_owned(person, key)))

    async def open_shared(self, link: str) -> Kept:
        return await asyncio.to_thread(_kept, await self._row(col(PackRow.link) == link))

    async def change(
        self, person: PersonId, key: str, change: Callable[[Decks], tuple[Decks, T]]
    ) -> tuple[str, str, T]:
        """Returns the versions before and after, and what else `change` gave.

        It is worked out off the store's thread, which every game waits for, and again if another change came first.
        """

        def changed(row: PackRow) -> tuple[str, T]:
            decks, result = change(_kept(row).decks)
            return encode(decks), result

        for _ in range(TRIES_TO_CHANGE):
            row = await self._row(_owned(person, key))
            body, result = await asyncio.to_thread(changed, row)
            if await self._update(_owned(person, key) & (col(PackRow.decks) == row.decks), decks=body):
                return _version(row.decks), _version(body), result
        raise Denied(Why.NOT_SAVED)

    async def rename(self, person: PersonId, key: str, name: str) -> str:
        name = _free_name(name, [each.name for each in await self.choices(person) if each.key != key])
        if not await self._update(_owned(person, key), name=name):
            raise Denied(Why.PACK_GONE)
        return name

    async def share(self, person: PersonId, key: str, *, shared: bool) -> str | None:
        """The pack's link. One that is withdrawn never works again."""
        if shared:
            await self._update(_owned(person, key) & col(PackRow.link).is_(None), link=secrets.token_urlsafe(16))
        else:
            await self._update(_owned(person, key), link=None)
        return (await self._row(_owned(person, key))).link

    async def discard(self, person: PersonId, key: str) -> bool:
        """Whether they had such a pack."""
        statement = delete(PackRow).where(_owned(person, key))
        return await self._store.run(lambda session: session.connection().execute(statement).rowcount > 0)

    async def pack_for(self, choice: PackChoice | None) -> Pack:
        if choice is None:
            return builtin_pack()
        packs = [
            self._installed.get(each.key) or _kept(await self._row(col(PackRow.id) == each.key)).decks
            for each in choice.packs
        ]
        return await asyncio.to_thread(lambda: combine(builtin_pack(), merged(packs), replace=choice.replaces))

    async def _row(self, which: ColumnElement[bool]) -> PackRow:
        row = await self._store.run(lambda session: session.exec(select(PackRow).where(which)).first())
        if row is None or row.format > FORMAT:
            raise Denied(Why.PACK_GONE)
        return row

    async def _update(self, which: ColumnElement[bool], **values: str | None) -> bool:
        statement = update(PackRow).where(which).values(**values)
        return await self._store.run(lambda session: session.connection().execute(statement).rowcount > 0)


def _owned(person: PersonId, key: str) -> ColumnElement[bool]:
    return (col(PackRow.id) == key) & (col(PackRow.person_id) == person)


def _kept(row: PackRow) -> Kept:
    try:
        return Kept(row.name, msgspec.json.decode(row.decks, type=Decks), _version(row.decks), row.link)
    except msgspec.DecodeError:
        raise Denied(Why.PACK_GONE) from None


def _version(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:16]


def _free_name(typed: str, taken: list[str]) -> str:
    name = clean_line(typed[: NAME_LENGTH * 4])[:NAME_LENGTH]
    if not name:
        raise Denied(Why.NAME_EMPTY)
    return name if told_apart(name, taken) == name else told_apart(name[: NAME_LENGTH - ROOM_FOR_A_NUMBER], taken)
