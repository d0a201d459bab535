"""One writer a table: stored first, in order, and apart from every other table."""

import asyncio
import logging
import threading

import msgspec
import pytest

from shelter.rules.commands import Reason
from shelter.rules.facts import BallotClosed
from shelter.state import scheduled_actions
from shelter.state.errors import Why
from shelter.state.host_commands import BackToLobby, SetOption, SkipLine, SkipPhase
from shelter.state.model import TableState
from shelter.state.news import Announcement, Line
from shelter.state.player_commands import CastVote, Done, Predict, Say
from shelter.state.table import RETRY_AFTER
from shelter.state.view import table_view
from tests.state.hall import Hall, refused
from tests.state.manual_time import ManualTime


def stored(hall):
    return msgspec.json.decode(hall.sql("SELECT snapshot FROM game_table")[0][0], type=TableState)


async def test_every_change_is_stored_before_anyone_is_told(hall):
    party = await hall.game(2, bots=2, mode="hardcore")
    told = []

    def compare(_news):
        told.append(
            (stored(hall), hall.sql("SELECT count(*) FROM log_entry")[0][0]) == (party.state, len(party.table.log))
        )

    party.table.listen(compare)
    await party.play_to("epilogue")
    assert len(told) > 15
    assert all(told)


@pytest.mark.sqlite_only
async def test_commits_wait_for_flushing(hall):
    pragma = await hall.store.run(lambda session: session.connection().exec_driver_sql("PRAGMA synchronous").scalar())
    assert pragma == 2


async def test_a_change_is_unseen_while_it_is_written_and_survives_its_page(hall):
    party = await hall.game()
    before, disk = party.state, threading.Event()
    slow_write = asyncio.ensure_future(hall.store.run(lambda _: disk.wait()))
    click = asyncio.ensure_future(party.table.submit(party.players[1], Done()))
    for _ in range(10):
        await asyncio.sleep(0)
    seen_meanwhile = party.state
    click.cancel()
    disk.set()
    await slow_write
    await party.table.settled()
    assert seen_meanwhile is before
    assert party.game.phase.ready == {1}
    assert stored(hall) == party.state


async def test_simultaneous_votes_all_count(hall):
    party = await hall.game(12, at="vote", mode="quick")
    moment = party.state.moment
    votes = {seat: party.table.view(person).game.own.can_vote[0] for seat, person in enumerate(party.players)}
    await asyncio.gather(*(party.table.submit(party.players[seat], CastVote(to), moment) for seat, to in votes.items()))
    assert party.logged(BallotClosed)[0].votes == votes


async def test_a_double_tap_ends_one_phase(hall):
    party = await hall.game(at="speech")
    moment, phase_id = party.state.moment, party.game.phase_id
    taps = [party.table.submit(party.players[0], SkipPhase(), moment) for _ in range(2)]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert (first, second.why) == (None, Why.STALE)
    assert party.game.phase_id == phase_id + 1


async def test_a_click_from_the_last_game_does_not_land_in_the_rematch(hall):
    party = await hall.lobby()
    first_lobby = party.state.moment
    await party.start()
    first_intro = party.state.moment
    await party.host(BackToLobby())
    with refused(Why.STALE):
        await party.table.submit(party.players[0], SetOption("traitor", True), first_lobby)
    await party.start("another seed")
    with refused(Why.STALE):
        await party.table.submit(party.players[1], Done(), first_intro)
    assert not party.game.phase.ready


async def test_a_refusal_changes_nothing_and_tells_nobody(hall):
    party = await hall.game(at="speech")
    before, told = hall.dump(), []
    party.table.listen(told.append)
    with refused(Reason.NOT_YOUR_TURN):
        await party.do(party.players[party.speaker - 1], Done())
    assert (hall.dump(), told) == (before, [])


async def test_a_value_that_could_not_be_read_back_is_never_stored(hall):
    party = await hall.game()
    watcher = await party.join("Зритель")
    with refused(Why.NOT_SAVED):
        await party.do(watcher, Predict(fate="nonsense"))
    assert stored(hall) == party.state


async def test_an_exception_in_one_table_touches_no_other_and_logs_no_secret(hall, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "shelter")
    broken = await hall.game(1, bots=3, seed="the secret seed", mode="hardcore")
    healthy = await hall.game(1, bots=3, mode="quick")
    bot = scheduled_actions.sensible_bot

    def explode(*_):
        raise ValueError(broken.state)

    monkeypatch.setattr(
        scheduled_actions,
        "sensible_bot",
        lambda view, dice: (bot if view.options.mode == "quick" else explode)(view, dice),
    )
    broken.table.listen(explode)
    told = []
    broken.table.listen(told.append)
    with refused(Why.NOT_SAVED):
        await broken.host(explode)
    await broken.host(Say("still here"))
    assert told

    await healthy.play_to("epilogue")
    monkeypatch.undo()
    await hall.wait(RETRY_AFTER)
    secrets = [broken.state.code, "the secret seed", *(card.id for card in broken.game.players[1].hand.values())]
    await broken.play_to("epilogue")
    for fault in ("A command failed", "A table's timer failed", "A page failed", "ValueError", "in explode"):
        assert fault in caplog.text
    assert not [secret for secret in secrets if secret in caplog.text]


async def test_a_bot_with_no_move_does_not_spin_the_timer(hall, monkeypatch):
    party = await hall.game(1, bots=3)
    asked = []

    def no_move(*_):
        asked.append(1)
        assert len(asked) < 100

    monkeypatch.setattr(scheduled_actions, "sensible_bot", no_move)
    await hall.wait(10)
    assert len(asked) == 10 / RETRY_AFTER
    assert party.phase == "intro"


@pytest.fixture
async def hall_with(tmp_path):
    halls = []
    yield lambda announcer: halls.append(Hall(tmp_path, ManualTime(), announcer=announcer)) or halls[-1]
    await halls[0].close()


async def test_a_speech_waits_for_the_presenter_until_the_host_cuts_in(hall_with):
    hall = hall_with(lambda view, news: Announcement({"en": [Line("…", "…", "en", 8.0)] * news.new_phase}))
    party = await hall.game(at="speech")
    await hall.wait(5)
    assert party.time_left == 45
    await party.host(SkipLine())
    await hall.wait(5)
    assert party.time_left == 40


async def test_a_commit_is_announced_once_however_many_listen(hall_with):
    built, heard = [], []
    party = await hall_with(lambda view, news: built.append(Announcement()) or built[-1]).game(at="speech")
    for _ in range(3):
        party.table.listen(lambda news: heard.append(news.announcement))
    built.clear()
    await party.host(SkipLine())
    assert len(built) == 1
    assert [each is built[0] for each in heard] == [True] * 3


async def test_a_failing_presenter_does_not_stop_the_game(hall_with, caplog):
    party = await hall_with(lambda view, news: 1 / 0).game(at="speech")
    assert party.time_left == 45
    assert "ZeroDivisionError" in caplog.text


async def test_the_view_that_pages_share_is_current_and_holds_no_secret(hall):
    party = await hall.game(4)
    table, checks = party.table, []

    def compare(_news):
        for person in (*party.players, "a stranger", None):
            checks.append(table.view(person) == table_view(table.state, person, table.presence.online))
        checks.append(table.view(None) is table.view(None) and table.view(None).game.own is None)

    table.listen(compare)
    table.depart(party.players[1])
    table.arrive(party.players[1])
    await party.play_to("epilogue")
    assert len(checks) > 100
    assert all(checks)
