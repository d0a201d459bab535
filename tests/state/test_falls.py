"""The server falls, the disk fills, a save is damaged."""

import resource
import shutil
from contextlib import contextmanager

import pytest

from shelter.state.errors import Why
from shelter.state.host_commands import Pause
from shelter.state.player_commands import CastVote, Say
from shelter.state.presence import GRACE
from shelter.state.table import RETRY_AFTER
from tests.state.hall import HOME, Hall, Party, own_decks, refused
from tests.state.manual_time import ManualTime

PHASES = ["intro", "speech", "discussion", "vote", "justification", "final-vote", "last-word"]


@contextmanager
def full_disk(room=0):
    """The system refuses any write past this many bytes of any file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.sqlite_only
async def test_after_a_crash_a_table_is_back_in_its_phase_with_its_time(hall, tmp_path_factory, phase):
    party = await hall.game(5, at=phase, mode="hardcore")
    await hall.wait(3)
    await party.host(Say("confirmed"))
    left = party.time_left
    await hall.wait(5)

    # The files of a server that never closed them.
    wreck = shutil.copytree(hall.folder, tmp_path_factory.mktemp("wreck"), dirs_exist_ok=True)
    reborn = Hall(wreck, ManualTime(hall.time.now() + 3_600))
    again = Party(reborn, await reborn.tables.find(party.state.code, None, HOME), party.players)
    await reborn.wait(60)
    await again.arrive(party.players[0])
    assert (again.game.phase, again.game.players, again.table.log) == (
        party.game.phase,
        party.game.players,
        party.table.log,
    )
    assert again.state.moment == party.state.moment
    assert again.time_left == pytest.approx(left)
    await again.arrive(*party.players[1:])
    await again.play_to("epilogue")
    await reborn.close()


async def test_after_a_restart_everyone_has_the_grace_period_to_return(hall):
    party = await hall.game(at="discussion")
    await hall.restart()
    await party.reload()
    await party.arrive(party.players[1])
    await hall.wait(GRACE - 1)
    assert not any(player.away for player in party.game.players)
    assert party.state.host == party.players[0]


async def test_a_lobby_a_pause_and_an_epilogue_come_back_as_they_were(hall):
    parties = [await hall.lobby(), await hall.game(), await hall.game(at="epilogue", mode="hardcore")]
    await parties[1].host(Pause(True))
    before = [party.state for party in parties]
    await hall.restart()
    for party in parties:
        await party.reload()
        await party.arrive(*party.players)
    assert [party.state for party in parties] == before


@pytest.mark.sqlite_only
async def test_a_full_disk_refuses_every_write_and_corrupts_nothing(hall, caplog):
    party = await hall.game(at="vote", mode="hardcore")
    voter = await hall.person("Боря")
    writes = [
        lambda: party.do(voter.id, CastVote(0)),
        lambda: hall.person("Новенький"),
        lambda: hall.notes.write(party.table, voter.id, 0, "врёт"),
        lambda: hall.tables.create(voter, HOME),
        lambda: hall.people.offer_transfer(voter.id, party.state.id),
        lambda: hall.pack_library.keep(voter.id, "Набор", own_decks()),
        lambda: hall.retention.forget(party.players[3]),
    ]
    state, dump = party.state, hall.dump()
    journal = hall.store.path.with_name("shelter.db-wal").stat().st_size
    for room in (0, journal + 1_000):
        with full_disk(room):
            for write in writes:
                with refused(Why.NOT_SAVED):
                    await write()
            assert not await hall.store.check()
        assert party.state is state
        assert (hall.dump(), hall.sql("PRAGMA integrity_check")) == (dump, [("ok",)])
    assert 0 < len(caplog.records) <= 3
    assert state.code not in caplog.text
    assert await hall.store.check()
    for write in writes:
        await write()
    assert party.game.phase.votes[1] == 0


@pytest.mark.sqlite_only
async def test_the_time_that_a_full_disk_took_is_given_back(hall):
    party = await hall.game(at="vote", mode="hardcore")
    moment, left = party.state.moment, party.time_left
    with full_disk():
        with refused(Why.NOT_SAVED):
            await party.do(party.players[1], CastVote(0))
        await hall.wait(100)
    await hall.wait(RETRY_AFTER)
    assert party.state.moment == moment
    assert party.time_left == pytest.approx(left, abs=RETRY_AFTER)
    await party.play_to("epilogue")


@pytest.mark.sqlite_only
async def test_a_full_disk_signs_nobody_out_and_tables_still_open(hall):
    party = await hall.game()
    await party.depart(*party.players)
    await hall.wait(7 * 86_400)
    with full_disk():
        assert (await hall.people.owner_of("device of Аня")).id == party.players[0]
        assert (await hall.tables.find(party.state.code, None, HOME)).state == party.state


@pytest.mark.parametrize(
    "damage",
    [
        "substr(snapshot, 1, 900)",
        "replace(snapshot, '\"intro\"', '\"dance\"')",
        "json_remove(snapshot, '$.members[0]')",
        "CAST(x'ff' AS TEXT) || snapshot",
    ],
)
@pytest.mark.sqlite_only
async def test_an_unreadable_save_is_set_aside_and_harms_no_other(hall, caplog, damage):
    broken, whole = await hall.game(seed="the secret seed"), await hall.game()
    await hall.restart()
    hall.sql(f"UPDATE game_table SET snapshot = {damage} WHERE id = ?", broken.state.id)
    for _ in range(2):
        with refused(Why.SAVE_UNREADABLE):
            await hall.tables.find(broken.state.code, None, HOME)
    assert hall.sql("SELECT id FROM game_table WHERE set_aside") == [(broken.state.id,)]
    assert [record.message for record in caplog.records] == [
        f"The save of table {broken.state.id} cannot be read, and is set aside"
    ]
    await whole.reload()
    assert whole.phase == "intro"


async def test_a_damaged_line_of_the_log_does_not_cost_the_game(hall):
    party = await hall.game(at="discussion", mode="hardcore")
    log = party.table.log
    await hall.restart()
    hall.sql("UPDATE log_entry SET body = '{' WHERE number = 1")
    await party.reload()
    assert party.table.log == [log[0], *log[2:]]
    await party.arrive(*party.players)
    await party.play_to("epilogue")


async def test_a_save_from_a_newer_release_is_refused_by_name_and_left_alone(hall):
    party = await hall.game()
    await hall.restart()
    hall.sql("UPDATE game_table SET format = format + 1, release = '9.4.0'")
    before = hall.dump()
    with refused(Why.SAVE_TOO_NEW) as refusal:
        await party.reload()
    assert refusal.value.details == {"release": "9.4.0"}
    assert hall.dump() == before
