"""The devices that gave the access code to any node of a cluster."""

import asyncio
from contextlib import suppress

from sqlmodel import Session, select

from shelter.admitted_devices import mark_of
from shelter.state.errors import Denied
from shelter.state.schema import AdmittedDeviceRow
from shelter.state.store import Store

TOPIC = "admitted"


class StoredAdmissions:
    """Every node holds all the marks, so that a page need not wait for the database to know its device."""

    def __init__(self, store: Store, secret: bytes) -> None:
        self._store, self._secret = store, secret
        self._marks: set[str] = set()
        self._unsaved: set[str] = set()
        self._saving: set[asyncio.Task[None]] = set()
        store.messages.on(TOPIC, self._marks.add)

    def __contains__(self, device: str) -> bool:
        return mark_of(device, self._secret) in self._marks

    def add(self, device: str) -> None:
        self._marks.add(mark := mark_of(device, self._secret))
        self._unsaved.add(mark)
        self._store.messages.send(TOPIC, mark)
        self._saving.add(task := asyncio.create_task(self._save()))
        task.add_done_callback(self._saving.discard)

    async def refresh(self) -> None:
        """Makes up for a save or a message that was lost."""
        await self._save()
        self._marks.update(await self._store.run(lambda session: session.exec(select(AdmittedDeviceRow.mark)).all()))

    async def _save(self) -> None:
        def work(session: Session) -> None:
            for mark in marks:
                session.merge(AdmittedDeviceRow(mark=mark))

        if marks := set(self._unsaved):
            with suppress(Denied):
                await self._store.run(work)
                self._unsaved -= marks
