"""People and their devices. A cookie names a device, and a device acts for one person at a time."""

import re
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from sqlmodel import Session, col, delete, select

from shelter.state import limits
from shelter.state.barred_devices import is_barred
from shelter.state.devices import (
    USER_AGENT_LENGTH,
    Cause,
    Device,
    SignOut,
    add_device,
    devices_of,
    digest_of,
    latest_sign_in,
    remove_device,
    sign_ins,
)
from shelter.state.errors import Denied, Why
from shelter.state.names import clean_name
from shelter.state.schema import DeviceRow, PersonRow, TransferRow
from shelter.state.store import Store
from shelter.state.timing import Time
from shelter.state.watchers import Unwatch, Watchers

TRANSFER_MINUTES = 10
SEEN_EVERY = 86_400
"""How stale the time of a last visit may get, so that opening a page is seldom a write."""
TOKEN = re.compile(r"[0-9a-fA-F]{32}")
"""Hexadecimal, since a messenger takes a final dash or a pair of underscores for punctuation."""


@dataclass(frozen=True)
class Person:
    id: str
    name: str


class People:
    def __init__(self, store: Store, time: Time) -> None:
        self._store = store
        self._time = time
        self._messages = store.messages
        self._new_people = self._messages.limiter("new people", limits.NEW_PEOPLE, time.now)
        self._renames = self._messages.limiter("renames", limits.RENAMES, time.now)
        self._transfers = self._messages.limiter("transfers", limits.TRANSFERS, time.now)
        self._watchers = Watchers[Cause]()
        """By person and digest."""
        self._deletions = Watchers[str]()
        self._messages.on("signed out", lambda person, digest, why: self._watchers.tell((person, digest), Cause(why)))
        self._messages.on("deleted", self._tell_of_deletion)

    async def owner_of(self, device: str, user_agent: str = "") -> Person | None:
        digest, now = digest_of(device), self._time.now()

        def note_visit(session: Session) -> None:
            for person, row in sign_ins(session, digest)[:1]:
                person.seen_at = row.seen_at = now
                row.user_agent = user_agent[:USER_AGENT_LENGTH] or row.user_agent

        found = await self._store.execute(lambda connection: latest_sign_in(connection, digest))
        if found and (now - found.seen_at > SEEN_EVERY or (user_agent and not found.user_agent)):
            # A full disk must not sign anyone out.
            with suppress(Denied):
                await self._store.run(note_visit)
            # The read comes last, so that a caller who goes on to `watch` misses no sign-out.
            found = await self._store.execute(lambda connection: latest_sign_in(connection, digest))
        return Person(found.person, found.name) if found else None

    async def lender_of(self, device: str) -> Person | None:
        """Who gets the device back when its present owner signs out."""
        found = await self._store.run(lambda session: sign_ins(session, digest_of(device)))
        return Person(found[1][0].id, found[1][0].name) if found[1:] else None

    async def sign_in(self, device: str, typed_name: str, address: str, user_agent: str = "") -> Person:
        """Give the device's owner this name, making them a person if they are new."""
        name, now = clean_name(typed_name), self._time.now()

        def work(session: Session) -> Person:
            for row, _ in sign_ins(session, digest_of(device))[:1]:
                limits.take_or_refuse(self._renames, row.id, now)
                row.name = name
                return Person(row.id, name)
            limits.take_or_refuse(self._new_people, address, now)
            person = Person(secrets.token_hex(8), name)
            session.add(PersonRow(id=person.id, name=name, seen_at=now))
            session.flush()
            add_device(session, person.id, digest_of(device), user_agent, now)
            return person

        return await self._store.run(work)

    async def devices(self, person: str) -> list[Device]:
        return await self._store.run(lambda session: devices_of(session, person))

    async def add_device(self, person: str, device: str, user_agent: str = "") -> None:
        digest, now = digest_of(device), self._time.now()
        self._tell(await self._store.run(lambda session: add_device(session, person, digest, user_agent, now)))

    async def sign_out(self, person: str, digest: str) -> None:
        self._tell([await self._store.run(lambda session: remove_device(session, person, digest))])

    def announce_deletion(self, person: str) -> None:
        self._tell_of_deletion(person)
        self._messages.send("deleted", person)

    def watch_deletions(self, watcher: Callable[[str], None]) -> Unwatch:
        return self._deletions.add(None, watcher)

    def watch(self, person: str, device: str, on_end: Callable[[Cause], None]) -> Unwatch:
        """`on_end` is called as soon as the device stops acting for this person."""
        return self._watchers.add((person, digest_of(device)), on_end)

    async def check_watched(self) -> None:
        """Ends the pages of devices that were signed out at another node, if word of that was lost."""
        watched = self._watched()
        known = select(DeviceRow.digest, DeviceRow.person_id).order_by(col(DeviceRow.number))
        known = known.where(col(DeviceRow.digest).in_([digest for _, digest in watched]))
        owners = dict(await self._store.run(lambda session: session.exec(known).all(), guarded=True))
        for person, digest in watched:
            if owners.get(digest) != person:
                self._watchers.tell((person, digest), Cause.SIGNED_OUT)

    async def check_not_barred(self, device: str, table_id: str) -> None:
        if await self._store.run(lambda session: is_barred(session, table_id, digest_of(device))):
            raise Denied(Why.REMOVED)

    async def offer_transfer(self, person: str, table_id: str, device: str | None = None) -> str:
        """A token, made on `device`, that makes another device this person's, once. It cancels their earlier one."""
        limits.take_or_refuse(self._transfers, person, self._time.now())
        token = secrets.token_hex(16)
        row = TransferRow(
            digest=digest_of(token),
            person_id=person,
            table_id=table_id,
            expires_at=self._time.now() + TRANSFER_MINUTES * 60,
            made_on=device and digest_of(device),
        )

        def work(session: Session) -> None:
            session.exec(delete(TransferRow).where(col(TransferRow.person_id) == person))
            session.add(row)

        await self._store.run(work)
        return token

    async def offered_by(self, token: str) -> Person:
        """Whose token this is. Asking does not spend it."""
        row = await self._store.run(lambda session: session.get_one(PersonRow, self._offer(session, token).person_id))
        return Person(row.id, row.name)

    async def accept_transfer(self, token: str, device: str, user_agent: str = "", *, move: bool = False) -> str:
        """Returns the id of the table that the token was made at. A `move` signs out the device that made it."""
        digest = digest_of(device)

        def work(session: Session) -> tuple[str, list[SignOut]]:
            offer = self._offer(session, token)
            session.delete(offer)
            ended = []
            if move and offer.made_on and offer.made_on != digest:
                ended.append(remove_device(session, offer.person_id, offer.made_on, Cause.MOVED))
            return offer.table_id, ended + add_device(session, offer.person_id, digest, user_agent, self._time.now())

        table_id, ended = await self._store.run(work)
        self._tell(ended)
        return table_id

    def _offer(self, session: Session, token: str) -> TransferRow:
        """Whatever a messenger has glued to the token's end is ignored."""
        offer = session.get(TransferRow, digest_of(found[0].lower() if (found := TOKEN.match(token)) else token))
        if offer is None or offer.expires_at < self._time.now():
            raise Denied(Why.LINK_SPENT)
        return offer

    def _tell(self, ended: Iterable[SignOut]) -> None:
        for each in ended:
            self._watchers.tell((each.person, each.digest), each.cause)
            self._messages.send("signed out", each.person, each.digest, each.cause)

    def _tell_of_deletion(self, person: str) -> None:
        for key in self._watched():
            if key[0] == person:
                self._watchers.tell(key, Cause.DELETED)
        self._deletions.tell(None, person)

    def _watched(self) -> list[tuple[str, str]]:
        return cast(list[tuple[str, str]], self._watchers.watched())
