"""A host's last settings, kept with the person for their next table."""

import msgspec
from msgspec.structs import replace
from sqlmodel import Session, col, select, update

from shelter.rules.commands import Refusal
from shelter.rules.deal import check_options
from shelter.state.model import TableState
from shelter.state.schema import PersonRow

SETTINGS = ("options", "call", "slipping", "invitation_on_screen", "invitation_hidden", "talkative")
"""The fields of a table that say how its host likes to play, and not who is there tonight."""


def settings_of(state: TableState) -> dict[str, object]:
    return {name: getattr(state, name) for name in SETTINGS}


def remember_settings(session: Session, before: TableState, after: TableState) -> None:
    """What the host changes, or starts a game with. Merely inheriting a table leaves their own settings alone."""
    started = before.game is None and after.game is not None
    if before.host == after.host and (started or _own_choices(before) != _own_choices(after)):
        kept = msgspec.json.encode(_own_choices(after)).decode()
        session.exec(update(PersonRow).where(col(PersonRow.id) == after.host).values(host_settings=kept))


def with_last_settings(session: Session, state: TableState) -> TableState:
    """A new table as its host left their last one, or with the defaults if this release cannot use those."""
    kept = session.exec(select(PersonRow.host_settings).where(PersonRow.id == state.host)).first()
    if not kept:
        return state
    try:
        restored = msgspec.convert(msgspec.to_builtins(state) | msgspec.json.decode(kept, type=dict), TableState)
        check_options(restored.options)
    except (msgspec.DecodeError, Refusal):
        return state
    return replace(restored, pack_chosen_by=state.host) if restored.pack else restored


def _own_choices(state: TableState) -> dict[str, object]:
    """An earlier host's packs stay at the table to which they brought them."""
    return settings_of(state) | {"pack": state.pack if state.pack_chosen_by == state.host else None}
