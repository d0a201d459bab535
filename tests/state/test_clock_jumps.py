"""The laptop sleeps, the process is stopped, the clock is set. The timers are real, the wall clock is not."""

import asyncio
from types import SimpleNamespace

import pytest

from harness.waiting import until
from shelter.state import timing
from shelter.state.player_commands import CastVote
from shelter.state.timing import RealTime
from tests.state.hall import Hall, Party
from tests.state.manual_time import ManualTime

JUMPS = {"ten minutes' sleep": 600, "stopped": 100, "set back": -3_600, "set forward": 30}


@pytest.fixture
async def voting(tmp_path, monkeypatch):
    """A party in a ballot, and the wall clock, which stands still unless it is moved."""
    before = Hall(tmp_path, ManualTime())
    party = await before.game(at="vote", mode="hardcore")
    await party.do(party.players[1], CastVote(0))
    await before.close()
    wall = SimpleNamespace(reads=before.time.now())
    monkeypatch.setattr(timing, "time", SimpleNamespace(time=lambda: wall.reads))
    monkeypatch.setattr(timing, "TICK", 0.01)
    hall = Hall(tmp_path, RealTime())
    party = Party(hall, await hall.tables.load(party.state.id), party.players)
    for person in party.players:
        party.table.arrive(person)
    await until(lambda: not party.game.clock.holds)
    await party.table.settled()
    yield party, wall
    await hall.close()


@pytest.mark.parametrize("jump", JUMPS.values(), ids=JUMPS)
async def test_a_tap_straight_after_a_jump_counts_and_the_time_is_as_it_was(voting, jump):
    party, wall = voting
    moment, left = party.state.moment, party.time_left
    wall.reads += jump
    await party.table.submit(party.players[2], CastVote(0), moment)
    assert (party.state.moment, party.game.phase.votes, party.time_left) == (moment, {1: 0, 2: 0}, left)


@pytest.mark.parametrize("jump", JUMPS.values(), ids=JUMPS)
async def test_with_no_tap_the_clock_is_put_right_and_nobody_is_away(voting, jump):
    party, wall = voting
    moment, left, clock = party.state.moment, party.time_left, party.game.clock
    party.table.depart(party.players[3])
    wall.reads += jump
    await until(lambda: party.game.clock != clock)
    await party.table.settled()
    assert (party.state.moment, party.time_left) == (moment, left)
    assert party.table.presence.gone_since(party.players[3]) == wall.reads
    assert not any(player.away for player in party.game.players)


async def test_a_jump_while_a_vote_is_being_stored_is_not_forgotten(voting):
    party, wall = voting
    left = party.time_left
    storing = asyncio.create_task(party.table.submit(party.players[2], CastVote(0)))
    while not party.table._turn.locked():  # noqa: ASYNC110
        await asyncio.sleep(0)
    wall.reads += 600
    party.hall.time.now()
    await storing
    await until(lambda: party.time_left == left)
    assert party.phase == "vote"
