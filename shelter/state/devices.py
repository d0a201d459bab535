"""Who is signed in on which device. These functions work inside a transaction of `People`."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, bindparam
from sqlmodel import Session, col, delete, select

from shelter.state import limits
from shelter.state.barred_devices import bar_where_removed
from shelter.state.club_records import merge_in_every_club
from shelter.state.model import PersonId
from shelter.state.schema import DeviceRow, PersonRow, TransferRow

USER_AGENT_LENGTH = 400
_SIGN_INS = (
    select(PersonRow, DeviceRow)
    .join(DeviceRow)
    .where(DeviceRow.digest == bindparam("digest"))
    .order_by(col(DeviceRow.number).desc())
)
_OWNER = _SIGN_INS.with_only_columns(
    col(PersonRow.id), col(PersonRow.name), col(DeviceRow.seen_at), col(DeviceRow.user_agent)
).limit(1)


class Cause(StrEnum):
    """Why a device has stopped acting for a person."""

    SIGNED_OUT = "signed-out"
    MOVED = "moved"
    LENT = "lent"
    DELETED = "deleted"


@dataclass(frozen=True)
class SignOut:
    person: PersonId
    digest: str
    cause: Cause


@dataclass(frozen=True)
class Device:
    digest: str
    user_agent: str
    seen_at: float


class SignIn(NamedTuple):
    person: PersonId
    name: str
    seen_at: float
    user_agent: str


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def sign_ins(session: Session, digest: str) -> list[tuple[PersonRow, DeviceRow]]:
    """The one that the device acts for comes first."""
    return list(session.exec(_SIGN_INS, params={"digest": digest}))


def latest_sign_in(connection: Connection, digest: str) -> SignIn | None:
    """Every page begins with this, so it is spared a session."""
    row = connection.execute(_OWNER, {"digest": digest}).first()
    return SignIn(*row) if row else None


def devices_of(session: Session, person: PersonId) -> list[Device]:
    """The latest used first."""
    query = select(DeviceRow).where(DeviceRow.person_id == person).order_by(col(DeviceRow.seen_at).desc())
    return [Device(row.digest, row.user_agent, row.seen_at) for row in session.exec(query)]


def add_device(session: Session, person: PersonId, digest: str, user_agent: str, now: float) -> list[SignOut]:
    """Whoever was signed in there waits, with all that is theirs, until this person signs out."""
    ended, number = [], 0
    if earlier := sign_ins(session, digest):
        owner, row = earlier[0]
        number = row.number + 1
        if owner.id != person:
            bar_where_removed(session, owner.id, digest)
            ended.append(SignOut(owner.id, digest, Cause.LENT))
            # Under another name, it is a friend who borrows the device.
            if owner.name.casefold() == session.get_one(PersonRow, person).name.casefold():
                merge_in_every_club(session, owner.id, person)
    others = [each for each in devices_of(session, person) if each.digest != digest]
    ended += [remove_device(session, person, each.digest) for each in others[limits.DEVICES_PER_PERSON - 1 :]]
    agent = user_agent[:USER_AGENT_LENGTH]
    session.merge(DeviceRow(digest=digest, person_id=person, number=number, user_agent=agent, seen_at=now))
    return ended


def remove_device(session: Session, person: PersonId, digest: str, cause: Cause = Cause.SIGNED_OUT) -> SignOut:
    if row := session.get(DeviceRow, (digest, person)):
        bar_where_removed(session, person, digest)
        session.delete(row)
    # A link that it made would let it back in.
    session.exec(delete(TransferRow).where(col(TransferRow.person_id) == person, col(TransferRow.made_on) == digest))
    return SignOut(person, digest, cause)
