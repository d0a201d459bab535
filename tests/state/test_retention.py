"""Old data goes, and a person can have theirs deleted."""

import asyncio

import pytest
from sqlmodel import SQLModel

from shelter.state import retention
from shelter.state.erasure import NO_NAME
from shelter.state.errors import Why
from shelter.state.host_commands import BackToLobby, ChoosePack, HandOver, HandSeat, Mute, Remove, ReplaceWithBot
from shelter.state.log_entries import Said
from shelter.state.player_commands import Predict, Say
from shelter.state.retention import FIRST_SWEEP_AFTER, SWEEP_EVERY, Retention
from shelter.state.seat_commands import Leave, ShareRoom, TakeOver
from shelter.state.timing import DAY
from tests.state.hall import HOME, own_decks, refused


def kinds_of_row(hall):
    return {name for name in SQLModel.metadata.tables if hall.sql(f"SELECT 1 FROM {name}")}


async def finished(hall):
    party = await hall.game(mode="hardcore")
    await hall.notes.write(party.table, party.players[0], 1, "врёт")
    await party.play_to("epilogue")
    return party


async def test_everything_is_kept_for_its_days_and_then_goes_in_batches(hall, monkeypatch):
    monkeypatch.setattr(retention, "GAMES_IN_A_BATCH", 1)
    monkeypatch.setattr(retention, "ROWS_IN_A_BATCH", 1)
    party = await finished(hall)
    await party.host(BackToLobby())
    await finished(hall)
    await hall.game()
    await hall.restart(down_for=179 * DAY)
    before = hall.dump()
    await hall.retention.sweep()
    assert hall.dump() == before
    hall.time.jump(2 * DAY)
    await Retention(hall.store, hall.tables, hall.time, keep_days=0).sweep()
    assert hall.dump() == before
    await hall.retention.sweep()
    assert kinds_of_row(hall) == set()


async def test_a_table_that_is_still_played_at_loses_only_its_old_games(hall):
    party = await finished(hall)
    await party.host(BackToLobby())
    await hall.restart(down_for=170 * DAY)
    await party.reload()
    await party.arrive(*party.players)
    await party.start()
    await party.play_to("epilogue")
    await hall.restart(down_for=20 * DAY)
    await hall.retention.sweep()
    assert [game.sitting for game in (await hall.history.games(party.players[0])).games] == [2]
    assert hall.sql("SELECT sitting FROM log_entry UNION SELECT sitting FROM note") == [(2,)]


async def test_a_table_in_use_is_not_touched_however_old(hall):
    party = await finished(hall)
    await party.host(BackToLobby())
    await hall.restart(down_for=365 * DAY)
    before = hall.dump()
    await asyncio.gather(party.reload(), hall.retention.sweep())
    assert hall.dump() == before


async def test_someone_who_visits_or_keeps_a_pack_is_kept(hall):
    _gone, visitor, author = [await hall.person(name) for name in ("Аня", "Боря", "Вера")]
    await hall.pack_library.keep(author.id, "Набор", own_decks())
    hall.time.jump(100 * DAY)
    await hall.people.owner_of("device of Боря")
    hall.time.jump(100 * DAY)
    await hall.retention.sweep()
    assert set(hall.sql("SELECT person_id FROM device")) == {(visitor.id,), (author.id,)}


async def test_sweeps_repeat_until_stopped_and_take_spent_transfers(hall):
    party = await hall.lobby(1)

    async def transfers_after(seconds):
        others = asyncio.all_tasks()
        await hall.wait(seconds)
        await asyncio.gather(*asyncio.all_tasks() - others)
        return len(hall.sql("SELECT 1 FROM transfer"))

    await hall.people.offer_transfer(party.players[0], party.state.id)
    hall.retention.start()
    assert await transfers_after(FIRST_SWEEP_AFTER) == 1
    assert await transfers_after(SWEEP_EVERY) == 0
    hall.retention.stop()
    await hall.people.offer_transfer(party.players[0], party.state.id)
    assert await transfers_after(2 * SWEEP_EVERY) == 1


@pytest.mark.parametrize("in_memory", [True, False])
async def test_a_forgotten_person_leaves_no_trace_and_the_others_keep_their_history(hall, in_memory):
    played = await hall.lobby(3, mode="hardcore")
    me = await played.join("Мирабелла")
    await played.host(HandOver(me))
    await played.host(ChoosePack(await hall.pack_library.keep(me, "Набор Мирабеллы", own_decks())))
    await played.start()
    await played.do(me, Say("моя тайна"))
    await played.do(me, ShareRoom(True))
    await hall.notes.write(played.table, me, 0, "моя заметка")
    await hall.people.offer_transfer(me, played.state.id)
    await played.play_to("epilogue")
    await played.host(BackToLobby())
    await played.start()
    await played.do(played.players[1], Say("чужие слова"))

    left = await hall.game(3, bots=1)
    await left.join("Мирабелла")
    await left.do(me, TakeOver(3))
    await left.host(Mute(me, True))
    await left.host(ReplaceWithBot(me))
    await left.do(me, Predict(next_out=0))
    await left.host(Remove(me, to_bot=True))
    await left.host(HandSeat(3, await left.join("Наследник")))

    stood_in = await hall.lobby(3)
    await stood_in.join("Мирабелла")
    await stood_in.start()
    await stood_in.do(me, Leave())
    await hall.tables.create(await hall.person("Мирабелла"), HOME)

    parties, history = (played, left, stood_in), await hall.history.games(played.players[0])
    if not in_memory:
        await hall.restart()
    await hall.retention.forget(me)

    assert len(list(hall.tables)) == (4 if in_memory else 0)
    on_disk = b"".join(file.read_bytes() for file in hall.folder.iterdir()) + hall.dump().encode()
    for party in parties:
        await party.reload()
    in_tables = repr([(party.state, party.table.log) for party in parties])
    for trace in (me, "Мирабелл", "моя тайна", "моя заметка"):
        assert trace.encode() not in on_disk
        assert trace not in in_tables
    assert await hall.people.owner_of("device of Мирабелла") is None
    assert await hall.history.games(played.players[0]) == history
    view, _ = await hall.history.game(played.players[0], played.state.id, 1)
    assert (view.names, view.members[3].bot) == (["Аня", "Боря", "Вера", NO_NAME], False)
    assert played.logged(Said)[-1].text == "чужие слова"
    await played.arrive(*played.players)
    await played.play_to("epilogue")


async def test_forgetting_spares_a_namesake_and_passes_an_unreadable_save(hall):
    broken, party = await hall.lobby(), await hall.lobby()
    await party.do(party.players[1], Leave())
    namesake = await party.join("Боря", "another phone")
    await party.host(HandOver(namesake))
    await hall.restart()
    hall.sql("UPDATE game_table SET snapshot = '{' WHERE id = ?", broken.state.id)
    await hall.retention.forget(party.players[1])
    await party.reload()
    assert party.state.name_of(namesake) == party.table.log[-1].name == "Боря"
    assert party.players[1] not in hall.dump()
    with refused(Why.SAVE_UNREADABLE):
        await broken.reload()
