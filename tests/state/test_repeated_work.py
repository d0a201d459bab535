"""What a table does once where it could do it many times, with the same result."""

import asyncio
import threading

import msgspec

from shelter.rules.phases import Epilogue
from shelter.state.host_commands import BackToLobby
from shelter.state.player_commands import Done, Say
from shelter.state.snapshot_encoder import SnapshotEncoder
from shelter.state.table import PRESENCE_EVERY
from shelter.state.view import table_view


async def test_through_two_games_the_snapshot_and_the_views_are_those_made_afresh(hall):
    party, encoder = await hall.game(), SnapshotEncoder()
    for rematch in (False, True):
        if rematch:
            await party.host(BackToLobby())
            await party.start("another")
        while not isinstance(party.state.game.phase, Epilogue):
            await party.move()
            assert encoder.encode(party.state) == msgspec.json.encode(party.state)
            for person in (None, *party.players):
                assert party.table.view(person) == table_view(party.state, person, party.table.presence.online)
    assert party.state.sitting == 2


async def test_whoever_drops_out_while_a_move_is_being_stored_is_offline_in_the_view_after_it(hall):
    party, disk = await hall.game(), threading.Event()
    await hall.wait(2 * PRESENCE_EVERY)
    for leaver, change in zip(party.players[1:], (Done(), Say("Тут")), strict=False):
        disk.clear()
        slow_write = asyncio.ensure_future(hall.store.run(lambda _: disk.wait()))
        move = asyncio.ensure_future(party.table.submit(party.players[0], change))
        for _ in range(5):
            await asyncio.sleep(0)
        party.table.depart(leaver)
        disk.set()
        await asyncio.gather(slow_write, move)
        assert party.table.view(None) == table_view(party.state, None, party.table.presence.online)


async def test_a_burst_of_departures_is_told_at_once_and_then_once_more(hall):
    party = await hall.game()
    await hall.wait(2 * PRESENCE_EVERY)
    told = []
    party.table.listen(lambda _: told.append(sum(each.online for each in party.table.view(None).members)))
    await party.depart(*party.players[1:])
    assert told == [3]
    await hall.wait(3 * PRESENCE_EVERY)
    assert told == [3, 1]
    await party.arrive(party.players[1])
    assert told == [3, 1, 2]
