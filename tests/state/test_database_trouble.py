"""A database that another program holds, or that is damaged or emptied."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from shelter.rules.clock import HeldBy
from shelter.state.errors import Why
from shelter.state.player_commands import CastVote
from shelter.state.schema import CodeRow
from shelter.state.store import FILE_NAME, Store, StoreError, check_not_emptied
from shelter.state.table import PRESENCE_EVERY, RETRY_AFTER
from tests.state.hall import HOME, refused
from tests.state.test_falls import full_disk

pytestmark = pytest.mark.sqlite_only


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def patience(session):
    return session.connection().exec_driver_sql("PRAGMA busy_timeout").scalar()


async def test_a_lock_is_named_as_the_cause_and_after_one_refusal_holds_nothing_up(hall):
    party = await hall.game(at="vote", mode="hardcore")
    usual = await hall.store.run(patience)
    with locked(hall.store.path):
        with refused(Why.DATABASE_LOCKED):
            await party.do(party.players[1], CastVote(0))
        assert party.table.failure is Why.DATABASE_LOCKED
        assert (await hall.people.owner_of("device of Аня")).id == party.players[0]
        assert await hall.tables.find(party.state.code, None, HOME) is party.table
        assert await hall.store.run(patience) == 0
        assert not await hall.store.check()
    await party.do(party.players[1], CastVote(0))
    assert party.table.failure is None
    assert await hall.store.run(patience) == usual <= 1000
    assert await hall.store.check()


async def test_a_commit_that_fails_with_its_transaction_open_holds_up_no_later_one(hall):
    def break_a_key_at_the_commit(session):
        session.connection().exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        session.add(CodeRow(code="1", table_id="no such table"))

    with refused(Why.NOT_SAVED):
        await hall.store.run(break_a_key_at_the_commit)
    assert await hall.store.check()


async def test_on_a_full_disk_everyone_is_told_though_nobody_taps(hall):
    party = await hall.game(at="speech")
    await hall.wait(PRESENCE_EVERY)
    seen = []
    party.table.listen(
        lambda _: seen.append((party.table.failure, party.table.view(party.players[2]).game.clock.holds))
    )
    with full_disk():
        await hall.wait(party.time_left + 10)
    assert seen == [(Why.NOT_SAVED, {HeldBy.EMPTY_TABLE})]
    await hall.wait(RETRY_AFTER)
    assert seen[-1] == (None, set())


async def test_a_database_with_a_zeroed_page_is_not_opened(hall):
    await hall.game()
    [(page,)], [(size,)] = (
        hall.sql("SELECT rootpage FROM sqlite_master WHERE name = 'log_entry'"),
        hall.sql("PRAGMA page_size"),
    )
    await hall.close()
    with hall.store.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    with pytest.raises(StoreError, match=r"(damaged|malformed).*restore a backup"):
        Store(hall.folder)


async def test_damage_met_while_serving_fails_the_health_check_for_good(hall):
    party = await hall.game(at="vote", mode="hardcore")
    [(page,)], [(size,)] = (
        hall.sql("SELECT rootpage FROM sqlite_master WHERE name = 'game_table'"),
        hall.sql("PRAGMA page_size"),
    )
    await hall.store.wipe_journal()
    with hall.store.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    # Another connection's write makes ours forget the pages that it holds.
    hall.sql("UPDATE person SET seen_at = seen_at + 1")
    with refused(Why.DATABASE_DAMAGED):
        await party.do(party.players[1], CastVote(0))
    await hall.person("Новенький")
    assert not await hall.store.check()


def test_an_empty_database_is_refused_only_in_a_used_folder(tmp_path):
    (tmp_path / FILE_NAME).touch()
    check_not_emptied(tmp_path)
    (tmp_path / "server.lock").touch()
    with pytest.raises(StoreError, match=r"is empty.*Restore a backup"):
        check_not_emptied(tmp_path)
