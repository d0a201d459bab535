"""Holds what the players saw against what the database has."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from harness.crowd.party import Action, Party
from harness.postgres import sql
from shelter.rules.facts import BallotClosed, OpenedBy, TraitOpened
from shelter.rules.phases import Discussion, Intro, Vote
from shelter.state.model import TableState
from shelter.state.saves import decode_entry
from shelter.state.store import FILE_NAME

Deed = tuple[int, str, int, object]
"""A sitting, a button, a seat and a choice."""


def stored_state(database: Path | str, party: Party) -> TableState:
    [(snapshot,)] = _read(
        database, "snapshot FROM game_table JOIN table_code ON id = table_id WHERE code = ?", party.code
    )
    return msgspec.json.decode(snapshot, type=TableState)


def not_stored(database: Path | str, party: Party) -> list[Action]:
    """The actions that at least one player saw happen, and of which the database knows nothing."""
    state = stored_state(database, party)
    deeds = Counter(_deeds(state, _read(database, "sitting, body FROM log_entry WHERE table_id = ?", state.id)))
    missing, late = [], party.too_late()
    for action in filter(lambda action: action.seen_by and action not in late, party.actions):
        if action.button in ("reveal", "vote"):
            deed = (place(action.moment)[0], action.button, action.seat, action.choice)
            deeds[deed] -= 1
            is_stored = deeds[deed] >= 0
        else:
            is_stored = place(state.moment) > place(action.moment) or _is_done(state, action)
        if not is_stored:
            missing.append(action)
    return missing


def place(moment: str) -> tuple[int, int]:
    """Moments, in an order."""
    sitting, phase = moment.split(".")
    return int(sitting), -1 if phase == "lobby" else int(phase)


def _deeds(state: TableState, log: Iterable[tuple[int, str]]) -> Iterable[Deed]:
    for sitting, body in log:
        match decode_entry(body):
            case TraitOpened(seat, trait, by=OpenedBy.CHOICE):
                yield sitting, "reveal", seat, trait
            case BallotClosed(votes=votes):
                yield from ((sitting, "vote", *vote) for vote in votes.items())
    if state.game and isinstance(state.game.phase, Vote):
        yield from ((state.sitting, "vote", *vote) for vote in state.game.phase.votes.items())


def _is_done(state: TableState, action: Action) -> bool:
    """For an action that leaves its phase running."""
    if state.game is None or state.moment != action.moment:
        return False
    if action.button == "come-back":
        return not state.game.players[action.seat].missed_turns
    return isinstance(state.game.phase, Intro | Discussion) and action.seat in state.game.phase.ready


def _read(database: Path | str, selection: str, key: str) -> list[Any]:
    """`database` is a data folder, or PostgreSQL's URL."""
    if isinstance(database, str):
        return sql(database, f"SELECT {selection}".replace("?", "%s"), key)
    with closing(sqlite3.connect(f"{(database / FILE_NAME).as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(f"SELECT {selection}", [key]).fetchall()
