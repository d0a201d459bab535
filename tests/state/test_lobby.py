"""Several settings at once, the order of the seats, and the settings that a host's next table starts with."""

import asyncio

import pytest

from shelter.rules.commands import Reason
from shelter.rules.options import Mode, Options
from shelter.state.errors import Why
from shelter.state.hearing import is_silent
from shelter.state.host_commands import ChoosePack, HandOver, SetOption
from shelter.state.lobby_commands import MoveSeat, ResetSettings, SetListed, SetOptions, ShuffleSeats
from shelter.state.model import CallOptions, PackChoice
from shelter.state.pack_commands import AddPack, DropPack, RereadPacks, SetPackUse
from tests.state.hall import HOME, NAMES, refused

ONE_ROOM = SetOptions((("on", False), ("television", True)))
PACK = PackChoice("key", "Наш отдел")


async def next_table(hall, name=NAMES[0], device=None):
    return (await hall.tables.create(await hall.person(name, device), HOME)).state


async def test_a_preset_with_one_bad_value_changes_nothing(hall):
    party = await hall.lobby()
    with refused(Reason.BAD_OPTIONS):
        await party.host(SetOptions((("family", True), ("speech", "long"))))
    assert party.state.options == Options()


async def test_values_go_on_and_off_a_list_one_at_a_time(hall):
    party = await hall.lobby()
    for trait, listed in (
        ("character", True),
        ("second-baggage", True),
        ("character", True),
        ("second-baggage", False),
    ):
        await party.host(SetListed("extra_traits", trait, listed))
    assert party.state.options.extra_traits == ("character",)


async def test_in_one_room_no_phone_sounds_until_the_call_is_turned_on(hall):
    party = await hall.lobby()
    await party.host(ONE_ROOM)
    assert all(is_silent(party.table.view(each), each) for each in party.players)
    await party.host(SetOption("on", True))
    assert party.state.call == CallOptions()
    assert not any(is_silent(party.table.view(each), each) for each in party.players)


async def test_seats_are_moved_and_shuffled_and_keep_their_places_in_the_call(hall):
    party = await hall.lobby(4)
    seated = party.state.members
    for slot, place, order in (
        (3, 0, [3, 0, 1, 2]),
        (0, 2, [3, 1, 0, 2]),
        (3, 99, [1, 0, 2, 3]),
        (2, -1, [2, 1, 0, 3]),
    ):
        await party.host(MoveSeat(slot, place))
        assert party.state.members == tuple(seated[each] for each in order)
    with refused(Why.NO_SUCH_PERSON):
        await party.host(MoveSeat(7, 0))
    orders = set()
    for seed in "abcdef":
        await party.host(ShuffleSeats(seed))
        assert set(party.state.members) == set(seated)
        orders.add(party.state.members)
    assert len(orders) > 3


@pytest.mark.parametrize("command", [MoveSeat(1, 0), ShuffleSeats("seed"), ResetSettings()])
async def test_only_the_host_rearranges_and_only_before_the_game(hall, command):
    party = await hall.lobby()
    with refused(Why.NOT_THE_HOST):
        await party.do(party.players[1], command)
    await party.start()
    with refused(Why.GAME_UNDER_WAY):
        await party.host(command)


async def test_changes_to_the_packs_made_at_once_all_count(hall):
    party, zoo, sea = await hall.lobby(), PackChoice("zoo", "Зоопарк"), PackChoice("sea", "Море")
    library = frozenset(each.key for each in (PACK, zoo, sea))
    await party.host(AddPack(PACK, library))
    changes = SetPackUse(True), AddPack(zoo, library), AddPack(zoo, library), AddPack(sea, library), DropPack(PACK.key)
    await asyncio.gather(*map(party.host, (*changes, RereadPacks())))
    assert party.state.pack == PackChoice("zoo", "Зоопарк", replaces=True, more=(sea,), edits=1)


async def test_the_next_table_has_the_hosts_last_settings_on_any_of_their_devices(hall):
    party = await hall.lobby(mode="quick", family=True, talkative=False, locked=True)
    await party.host(ONE_ROOM)
    await party.host(ChoosePack(PACK))
    await hall.people.add_device(party.players[0], "laptop")
    await hall.restart()
    state = await next_table(hall, device="laptop")
    assert (state.options, state.call) == (Options(Mode.QUICK, family=True), CallOptions(on=False, television=True))
    assert (state.talkative, state.locked, state.pack, state.pack_chosen_by) == (False, False, PACK, state.host)
    assert (await hall.tables.load(state.id)).state == state
    assert (await next_table(hall, NAMES[1])).options == Options()


async def test_going_back_to_the_defaults_is_remembered_too(hall):
    party = await hall.lobby(mode="quick", talkative=False)
    await party.host(ONE_ROOM)
    await party.host(ResetSettings())
    for state in (party.state, await next_table(hall)):
        assert (state.options, state.call, state.talkative) == (Options(), CallOptions(), True)


async def test_an_heir_takes_the_settings_home_once_they_play_with_them_but_never_the_pack(hall):
    party = await hall.lobby(family=True)
    await party.host(ChoosePack(PACK))
    await party.host(HandOver(party.players[1]))
    assert (await next_table(hall, NAMES[1])).options == Options()
    await party.start()
    state = await next_table(hall, NAMES[1])
    assert (state.options, state.pack) == (Options(family=True), None)


@pytest.mark.parametrize("kept", ['{"options": {"mode": "marathon"}}', '{"options": {"speech": 1}}', "[]", "{"])
async def test_settings_that_this_release_cannot_use_give_way_to_the_defaults(hall, kept):
    await hall.person(NAMES[0])
    hall.sql("UPDATE person SET host_settings = ?", kept)
    assert (await next_table(hall)).options == Options()


async def test_the_settings_are_erased_with_their_owner(hall):
    party = await hall.lobby(family=True)
    assert hall.sql("SELECT id FROM person WHERE host_settings IS NOT NULL") == [(party.players[0],)]
    await hall.retention.forget(party.players[0])
    assert hall.sql("SELECT id FROM person WHERE host_settings IS NOT NULL") == []
