"""The benchmarks in miniature, so that they keep up with the pages. Nothing here is about speed."""

import random
import sqlite3
from contextlib import closing

import pytest

from harness.crowd import screen
from harness.crowd.archive import lengthen_log, multiply_games
from harness.crowd.browser import Browser
from harness.crowd.capacity import capacity
from harness.crowd.chaos import chaos
from harness.crowd.churn import churn
from harness.crowd.comparison import checked_out, compare
from harness.crowd.cost import cost
from harness.crowd.hall import Hall
from harness.crowd.ledger import not_stored
from harness.crowd.server import Server
from shelter.state.store import FILE_NAME, copy_database


async def test_a_crowd_plays_through_a_kill_and_a_loss_would_be_noticed(tmp_path):
    async with Server() as server, Hall(server) as hall:
        [party] = await hall.seat(1, players=4)
        await party.choose("open-votes")
        sample = await hall.measure(seconds=2)
        assert sample.actions == 2
        await server.kill()
        await server.start()
        await party.reload()
        copy_database(server.data_dir / FILE_NAME, tmp_path / FILE_NAME)
        await party.finish_game()

        assert hall.lost() == []
        assert {"start", "done", "reveal", "vote"} <= {action.button for action in party.actions}
        assert not_stored(tmp_path, party) == party.actions[2:]

        await server.stop()
        lengthen_log(server.data_dir, party, 500)
        multiply_games(server.data_dir, 3)
        with closing(sqlite3.connect(server.data_dir / FILE_NAME)) as database:
            assert database.execute("SELECT count(*) FROM log_entry").fetchall() == [(1500,)]
            assert database.execute("SELECT count(*) FROM finished_game").fetchall() == [(3,)]
            assert database.execute("PRAGMA foreign_key_check").fetchall() == []


async def test_a_vote_that_comes_after_its_phase_is_late_and_not_lost(monkeypatch):
    async with Server() as server, Hall(server) as hall:
        [party] = await hall.seat(1, players=4)
        while screen.phase(party.host) != "vote":
            await party.act()
        press = Browser.press

        async def press_after_a_skip(player, element, moment):
            await press(party.host, party.host.document.first("skip"), moment)
            await player.sees(lambda _: screen.moment(player) != moment)
            await press(player, element, moment)

        with monkeypatch.context() as patch:
            patch.setattr(Browser, "press", press_after_a_skip)
            vote = await party.act()
        assert party.too_late() == [vote]
        await party.finish_game()

        assert (vote.button, party.too_late()) == ("vote", [vote])
        assert hall.lost() == []


async def test_an_open_vote_that_is_never_confirmed_is_late_and_not_lost(monkeypatch):
    async with Server() as server, Hall(server) as hall:
        [party] = await hall.seat(1, players=4)
        await party.choose("open-votes")
        while screen.phase(party.host) != "vote":
            await party.act()
        press = Browser.press

        async def press_and_let_the_question_lapse(player, element, moment):
            await press(player, element, moment)
            await player.sees(lambda _: player.document.first("confirm"))
            await press(party.host, party.host.document.first("skip"), moment)
            await player.sees(lambda _: screen.moment(player) != moment)

        with monkeypatch.context() as patch:
            patch.setattr(Browser, "press", press_and_let_the_question_lapse)
            vote = await party.act()
        await party.finish_game()

        assert (vote.button, party.too_late()) == ("vote", [vote])
        assert hall.lost() == []


@pytest.mark.slow
async def test_capacity_runs_to_its_end():
    assert (await capacity([1, 2], seconds=1))["lost_actions"] == 0


@pytest.mark.slow
async def test_a_comparison_with_a_revision_runs_to_its_end():
    with checked_out("HEAD") as revision:
        figures = await compare(revision, [1], seconds=1)
    assert figures["lost_actions"] == 0
    assert min(figures[name] for name in ("cpu_ratio", "restart_ratio")) > 0


@pytest.mark.slow
async def test_cost_runs_to_its_end():
    assert (await cost(tables=1, log_entries=500, games=3))["last_round_ratio"] > 0


@pytest.mark.slow
async def test_churn_runs_to_its_end():
    assert (await churn(games=1, quiet=0))["memory_ratio"] > 0


@pytest.mark.slow
async def test_chaos_loses_nothing():
    figures = await chaos(2, random.Random(0), sizes=(4,))
    assert figures["confirmed_actions"] > 0
    assert figures["lost_actions"] == figures["pages_set_back"] == 0
