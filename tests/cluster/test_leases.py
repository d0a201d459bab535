"""One owner at a time, whatever happens to it or to its database."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from sqlmodel import select

from shelter.state import limits, migrating, nodes, postgres
from shelter.state.errors import Why
from shelter.state.leases import Elsewhere
from shelter.state.log_entries import Said
from shelter.state.nodes import Nodes
from shelter.state.player_commands import Say
from shelter.state.postgres import PostgresStore
from shelter.state.schema import PersonRow
from shelter.state.store import StoreError
from shelter.state.table import RETRY_AFTER
from shelter.state.tables import IDLE_AFTER, SWEEP_EVERY
from tests.cluster.cable import Cable
from tests.state.hall import HOME, Party, refused


@pytest.fixture
def cable(database_url):
    yield (cable := Cable(database_url))
    cable.close()


async def taken_by(hall, party):
    return Party(hall, await hall.tables.find(party.state.code, None, HOME), party.players)


def chat(party):
    return [line.text for line in party.logged(Said)]


def moves_of(party):
    moves = []
    party.table.on_move(lambda: moves.append("moved"))
    return moves


async def test_a_living_owner_keeps_its_table_and_a_guesser_is_not_led_to_it(node):
    first, second = await node(), await node()
    party = await first.lobby(1)
    with pytest.raises(Elsewhere) as elsewhere:
        await taken_by(second, party)
    assert elsewhere.value.owner.name == "node1"
    for guess in range(limits.WRONG_CODES.burst):
        with refused(Why.UNKNOWN_TABLE):
            await second.tables.find(f"{guess:012}", None, HOME)
    with refused(Why.TOO_MANY_GUESSES):
        await taken_by(second, party)


async def test_a_dead_nodes_game_goes_on_with_its_time_and_the_old_owner_cannot_write(node, expire, caplog):
    caplog.set_level("INFO", "shelter")
    first, second = await node(), await node()
    party = await first.game(at="discussion")
    await party.host(Say("confirmed"))
    left, moves = party.time_left, moves_of(party)
    expire(first)
    first.time.jump(10)
    assert "taken over" not in caplog.text
    heir = await taken_by(second, party)
    assert f"Table {party.state.id} is taken over" in caplog.text

    await first.nodes.renew()
    before = second.dump()
    with refused(Why.TABLE_MOVED):
        await party.table.submit(party.players[0], Say("stale"))
    assert (second.dump(), moves, list(first.tables), first.tables.lost) == (before, ["moved"], [], 1)
    await heir.arrive(*heir.players)
    assert (chat(heir), heir.time_left) == (["confirmed"], pytest.approx(left))
    with pytest.raises(Elsewhere):
        await taken_by(first, party)


async def test_a_quiet_table_that_was_taken_lets_its_pages_go(node, expire):
    first, second = await node(), await node()
    taken, kept = await first.lobby(1), await first.lobby(1)
    moves = moves_of(taken), moves_of(kept)
    expire(first)
    await taken_by(second, taken)
    await first.tables.check_leases()
    assert (moves, list(first.tables)) == ((["moved"], []), [kept.table])


async def test_of_nodes_that_race_for_a_table_one_gets_it(node, expire):
    first, *others = [await node() for _ in range(4)]
    party = await first.lobby(1)
    expire(first)
    results = await asyncio.gather(*(taken_by(each, party) for each in others), return_exceptions=True)
    assert sorted(type(each).__name__ for each in results) == ["Elsewhere", "Elsewhere", "Party"]


async def test_a_table_that_nobody_uses_is_free_for_any_node(node):
    first, second = await node(), await node()
    party = await first.lobby(1)
    await party.depart(*party.players)
    await first.wait(IDLE_AFTER + SWEEP_EVERY)
    await first.tables.close()
    assert (await taken_by(second, party)).state == party.state


async def test_a_node_that_stops_frees_its_tables_at_once_and_takes_no_more(node):
    first, second = await node(), await node()
    party = await first.lobby(1)
    moves = moves_of(party)
    await first.tables.hand_over()
    await first.nodes.leave()
    with refused(Why.TABLE_MOVED):
        await party.reload()
    assert ((await taken_by(second, party)).state, moves) == (party.state, ["moved"])


async def test_a_game_that_is_handed_over_goes_on_with_the_time_that_was_left(node):
    first, second = await node(), await node()
    party = await first.game(at="discussion")
    await first.wait(20)
    left = party.time_left
    await first.tables.hand_over()
    await first.nodes.leave()
    second.time.jump(25)
    heir = await taken_by(second, party)
    await heir.arrive(*heir.players)
    assert heir.time_left == pytest.approx(left)


async def test_an_older_node_does_not_take_a_save_that_it_cannot_read(node, expire):
    first, second = await node(), await node()
    party = await first.lobby(1)
    expire(first)
    first.sql("UPDATE game_table SET format = format + 1")
    with refused(Why.SAVE_TOO_NEW):
        await taken_by(second, party)
    assert first.sql("SELECT node_id FROM game_table") == [(first.nodes.id,)]


async def test_a_commit_whose_answer_is_lost_is_stored_once(node, cable):
    party = await (hall := await node(cable.url)).lobby(1)
    cable.lose_commits_answer("once", and_stay_cut=False)
    await party.host(Say("once"))
    await party.host(Say("and on"))
    await hall.restart()
    await hall.nodes.renew()
    await party.reload()
    assert (cable.answers_lost, chat(party)) == (1, ["once", "and on"])


@pytest.mark.parametrize("found_by", ["the next save", "the check of leases"])
async def test_a_commit_that_stays_in_doubt_is_neither_lost_nor_doubled(node, cable, found_by):
    party = await (hall := await node(cable.url)).lobby(1)
    await party.host(Say("confirmed"))
    moves = moves_of(party)
    cable.lose_commits_answer("in doubt", and_stay_cut=True)
    with refused(Why.DATABASE_AWAY):
        await party.host(Say("in doubt"))
    assert chat(party) == ["confirmed"]
    cable.is_cut = False
    if found_by == "the next save":
        with refused(Why.TABLE_MOVED):
            await party.host(Say("in doubt"))
    else:
        await hall.tables.check_leases()
    await party.reload()
    assert (moves, chat(party)) == (["moved"], ["confirmed", "in doubt"])


async def test_while_the_database_is_away_a_game_is_held_and_then_goes_on(node, cable, caplog, postgres):
    caplog.set_level("INFO", "shelter")
    party = await (hall := await node(cable.url)).game(at="discussion")
    left, moves = party.time_left, moves_of(party)
    cable.is_cut = True
    with refused(Why.DATABASE_AWAY):
        await party.host(Say("refused"))
    await hall.wait(10)
    assert (party.table.failure, await hall.store.check()) == (Why.DATABASE_AWAY, False)
    cable.is_cut = False
    await hall.wait(RETRY_AFTER)
    await hall.tables.check_leases()
    assert (party.table.failure, await hall.store.check(), moves) == (None, True, [])
    assert party.time_left == pytest.approx(left, abs=RETRY_AFTER)
    await party.host(Say("back"))
    assert chat(party) == ["back"]
    assert (caplog.text.count("The database is away"), caplog.text.count("The database is back")) == (1, 1)
    assert postgres.password not in caplog.text


async def test_work_that_clashes_with_another_is_done_again_whole(node):
    hall, both_have_read = await node(), threading.Barrier(2)

    def add(row):
        def work(session):
            first_try, tried[row.id] = row.id not in tried, True
            row.name = str(len(session.exec(select(PersonRow)).all()))
            session.add(row)
            session.flush()
            if first_try:
                both_have_read.wait()

        return hall.store.run(work)

    tried = {}
    await asyncio.gather(*(add(PersonRow(id=each, name="", seen_at=0)) for each in "ab"))
    assert hall.sql("SELECT name FROM person ORDER BY name") == [("0",), ("1",)]


async def test_a_slow_save_holds_up_no_other_table(node, database_url):
    hall = await node()
    slow, other = await hall.lobby(1), await hall.lobby(1)
    with psycopg.connect(database_url) as blocker:
        blocker.execute("SELECT 1 FROM game_table WHERE id = %s FOR UPDATE", [slow.state.id])
        waiting = asyncio.create_task(slow.table.submit(slow.players[0], Say("slow")))
        await other.table.submit(other.players[0], Say("quick"))
        await hall.nodes.renew()
        assert not waiting.done()
    await waiting


async def test_a_database_that_does_not_answer_is_away(node, monkeypatch):
    hall, answer = await node(), threading.Event()
    with monkeypatch.context() as patch, refused(Why.DATABASE_AWAY):
        patch.setattr(postgres, "PATIENCE", 0.01)
        await hall.store.run(lambda _: answer.wait())
    answer.set()


def test_of_nodes_that_start_together_one_migrates(postgres, caplog):
    url = postgres.new_database()
    with caplog.at_level("INFO", "shelter"), ThreadPoolExecutor(3) as threads:
        for store in threads.map(PostgresStore, [url] * 3):
            store.close()
    assert caplog.text.count(f"Brought the database to schema {migrating.latest_revision()}") == 1


async def test_a_running_node_plays_on_under_a_newer_schema_and_says_so_once(node, caplog):
    party = await (hall := await node()).lobby(1)
    hall.sql("ALTER TABLE game_table ADD COLUMN colour text; UPDATE alembic_version SET version_num = '999'")
    for _ in range(2):
        await hall.nodes.renew()
    await party.host(Say("still here"))
    assert caplog.text.count("upgrade it soon") == 1


async def test_a_living_nodes_name_is_refused_and_a_dead_ones_is_free(node, expire, monkeypatch):
    first, second = await node(), await node()
    namesake = Nodes(second.store, "node1", capacity=1)
    monkeypatch.setattr(nodes, "LEASE_SECONDS", -nodes.RENEW_EVERY)
    with pytest.raises(StoreError, match="Another node is called node1"):
        await namesake.join()
    monkeypatch.undo()
    expire(first)
    await namesake.join()
    assert namesake.has_lease
    await namesake.leave()
