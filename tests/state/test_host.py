"""What the host can do, and that nobody else can."""

import pytest

from shelter.packs import builtin_pack
from shelter.rules.commands import Reason
from shelter.rules.facts import PlayerQuit
from shelter.rules.options import Mode
from shelter.state import host_commands, pack_commands
from shelter.state.clubs import PlayForClub
from shelter.state.codes import new_code
from shelter.state.errors import Why
from shelter.state.host_commands import (
    AddBot,
    AddTime,
    BackToLobby,
    FreeSeat,
    HandOver,
    Mute,
    Pause,
    Remove,
    RemoveBot,
    RenewInvitation,
    SetOption,
)
from shelter.state.log_entries import HostChanged
from shelter.state.model import PackChoice
from shelter.state.moderator import Appoint, ShowSecrets
from shelter.state.player_commands import Done, Say
from shelter.state.presence import HOST_GRACE
from shelter.state.seat_commands import Join, Leave
from tests.state.hall import HOME, refused


def every_host_command(target):
    return [
        SetOption("locked", True),
        host_commands.ChoosePack(None),
        AddBot(("Бот",)),
        RemoveBot(4),
        host_commands.Start(builtin_pack(), "seed"),
        BackToLobby(),
        Pause(True),
        AddTime(),
        host_commands.SkipPhase(),
        host_commands.SkipLine(),
        Mute(target, True),
        Remove(target, to_bot=True),
        FreeSeat(target),
        host_commands.ReplaceWithBot(target),
        host_commands.HandSeat(4, target),
        HandOver(target),
        RenewInvitation(new_code()),
        Appoint(target),
        ShowSecrets(True),
        PlayForClub(None),
        pack_commands.AddPack(PackChoice("zoo", "Зоопарк"), frozenset()),
        pack_commands.DropPack("zoo"),
        pack_commands.SetPackUse(True),
        pack_commands.RereadPacks(),
    ]


@pytest.mark.parametrize("started", [False, True])
async def test_every_host_command_is_refused_to_everyone_else(hall, started):
    party = await hall.lobby(4, bots=1)
    if started:
        await party.start()
    latecomer, stranger = await party.join("Зритель"), (await hall.person("Чужой")).id
    commands, before = every_host_command(party.players[2]), hall.dump()
    listed, steering = {type(command) for command in commands}, host_commands.SteeringCommand
    kinds = {*host_commands.HostCommand.__subclasses__(), *steering.__subclasses__()} - {steering}
    assert listed == {kind for kind in kinds if kind.__module__ in {each.__module__ for each in listed}}
    for command in commands:
        for person, why in {
            party.players[1]: Why.NOT_THE_HOST,
            latecomer: Why.NOT_THE_HOST,
            stranger: Why.NOT_AT_TABLE,
        }.items():
            with refused(why):
                await party.do(person, command)
    assert hall.dump() == before


async def test_a_host_who_has_left_commands_nothing(hall):
    party = await hall.lobby(1)
    await party.host(Leave())
    with refused(Why.NOT_AT_TABLE):
        await party.do(party.players[0], SetOption("locked", True))
    assert await party.join("Боря") == party.state.host


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("mode", "easy"),
        ("speech", 9),
        ("vote", 601),
        ("seats", 1),
        ("seats", 20),
        ("order", "backwards"),
        ("catastrophe", ""),
        ("extra_traits", ["own:\udcff"]),
        ("catastrophe", "x" * 201),
        ("cards_off", ["gag", "gag"]),
        ("cards_off", ["joker"]),
        ("cards_off", "gag"),
        ("extra_traits", [str(number) for number in range(6)]),
        ("speech", 45.0),
        ("traitor", "yes"),
        ("on", None),
        ("locked", 1),
        ("host", "me"),
    ],
)
async def test_a_setting_takes_only_its_own_values(hall, name, value):
    party = await hall.lobby(1)
    with refused(Reason.BAD_OPTIONS):
        await party.host(SetOption(name, value))


async def test_a_setting_sent_as_text_takes_effect(hall):
    party = await hall.lobby(1, mode="quick")
    assert party.state.options.mode is Mode.QUICK


async def test_the_rules_are_fixed_once_the_game_starts_but_the_call_is_not(hall):
    party = await hall.game()
    for command in (SetOption("open_votes", True), AddBot(("Бот",)), host_commands.Start(builtin_pack(), "again")):
        with refused(Why.GAME_UNDER_WAY):
            await party.host(command)
    await party.host(SetOption("speaker_alone", True))
    assert party.state.call.speaker_alone


async def test_a_game_needs_four(hall):
    party = await hall.lobby(2, bots=2)
    await party.host(RemoveBot(party.state.members[2].slot))
    with refused(Reason.TOO_FEW_PLAYERS):
        await party.start()
    with refused(Why.NO_SUCH_PERSON):
        await party.host(RemoveBot(party.state.members[1].slot))


async def test_a_pause_stops_the_clock_the_players_and_the_bots(hall):
    party = await hall.game(2, bots=2)
    await party.host(Pause(True))
    await hall.wait(3_600)
    with refused(Why.PAUSED):
        await party.do(party.players[1], Done())
    assert not party.game.phase.ready
    await party.host(Pause(False))
    await party.host(AddTime())
    assert party.time_left == 60 + 30


async def test_a_muted_person_can_neither_type_nor_react_even_after_coming_back(hall):
    party = await hall.lobby()
    noisy = party.players[1]
    await party.host(Mute(noisy, True))
    await party.do(noisy, Leave())
    await party.do(noisy, Join("Боря"))
    with refused(Why.MUTED):
        await party.do(noisy, Say("!"))
    with refused(Why.MUTED):
        party.table.react(noisy, "🔥")
    await party.host(Mute(noisy, False))
    await party.do(noisy, Say("sorry"))
    assert party.table.log[-1].text == "sorry"


@pytest.mark.parametrize("to_bot", [True, False])
async def test_the_removed_stay_out_and_never_learn_the_new_code(hall, to_bot):
    party = await hall.game(6)
    rude = party.players[1]
    await party.host(Remove(rude, to_bot=to_bot))
    await party.host(RenewInvitation(new_code()))
    assert party.game.players[1].alive == to_bot
    assert bool(party.logged(PlayerQuit)) != to_bot
    view = party.table.view(rude)
    assert (view.at_table, view.game.own, view.code) == (False, None, "")
    await party.host(BackToLobby())
    await hall.restart()
    await party.reload()
    with refused(Why.REMOVED):
        await party.do(rude, Join("Другой"))


async def test_a_friend_who_went_home_frees_a_seat_and_may_come_back(hall):
    party = await hall.lobby(5)
    friend = party.players[1]
    with refused(Why.SEAT_TAKEN):
        await party.host(FreeSeat(friend))
    await party.depart(friend, party.players[2])
    await party.host(FreeSeat(friend))
    assert party.state.names == ["Аня", "Вера", "Глеб", "Даша"]
    await party.do(friend, Join("Боря"))
    assert friend in party.state.sitters
    await party.start()
    with refused(Why.GAME_UNDER_WAY):
        await party.host(FreeSeat(party.players[2]))


async def test_a_lock_keeps_out_only_newcomers(hall):
    party = await hall.lobby(locked=True)
    with refused(Why.TABLE_LOCKED):
        await party.join("Чужой")
    await party.do(party.players[1], Join("Боря"))
    await party.host(SetOption("locked", False))
    assert await party.join("Чужой") in party.state.sitters


async def test_an_old_invitation_works_only_for_those_already_at_the_table(hall):
    party = await hall.lobby()
    old, new = party.state.code, new_code()
    await party.host(RenewInvitation(new))
    with refused(Why.UNKNOWN_TABLE):
        await hall.tables.find(old, None, HOME)
    assert await hall.tables.find(old, party.players[1], HOME) is party.table
    assert await hall.tables.find(new, None, HOME) is party.table


async def test_the_role_passes_to_someone_present_after_a_minute(hall):
    party = await hall.game()
    await party.host(Pause(True))
    await party.depart(*party.players[:2])
    await hall.wait(HOST_GRACE - 1)
    assert party.state.host == party.players[0]
    await hall.wait(1)
    await party.arrive(party.players[0])
    assert party.state.host == party.players[2]
    assert [entry.name for entry in party.logged(HostChanged)] == ["Вера"]


@pytest.mark.parametrize("phase", ["lobby", "intro", "epilogue"])
async def test_when_everyone_drops_at_once_the_first_one_back_does_not_become_host(hall, phase):
    party = await (hall.lobby() if phase == "lobby" else hall.game(at=phase, mode="hardcore"))
    party.table.listen(lambda _: None)
    await party.depart(*party.players)
    await hall.wait(5 * HOST_GRACE)
    await party.arrive(party.players[1])
    await hall.wait(HOST_GRACE - 1)
    assert party.state.host == party.players[0]
    await hall.wait(1)
    assert party.state.host == party.players[1]


async def test_a_host_who_stepped_out_of_the_lobby_gets_the_role_back(hall):
    party = await hall.lobby()
    await party.depart(party.players[0])
    await hall.wait(HOST_GRACE)
    await party.do(party.players[1], Leave())
    assert party.state.host == party.players[2]
    await party.arrive(party.players[0])
    assert party.state.host == party.players[0]


async def test_a_role_handed_over_or_left_behind_does_not_come_back(hall):
    party = await hall.lobby()
    await party.host(HandOver(party.players[3]))
    await hall.wait(2 * HOST_GRACE)
    assert party.state.host == party.players[3]
    await party.host(Leave())
    await party.do(party.players[3], Join("Глеб"))
    assert party.state.host == party.players[0]


async def test_a_rematch_keeps_the_link_and_settings_and_avoids_the_cards_just_seen(hall):
    party = await hall.game(2, bots=2, at="epilogue", mode="hardcore")

    def cards():
        return {card.id for player in party.game.players for card in player.hand.values()}

    before, seen = party.state, cards()
    await party.host(BackToLobby())
    assert party.table.log == []
    await party.start()
    assert (party.state.code, party.state.options, party.state.members) == (before.code, before.options, before.members)
    assert seen.isdisjoint(cards())


async def test_a_game_that_the_host_ends_counts_for_nobody_and_is_not_kept(hall):
    party = await hall.game(at="discussion")
    await hall.notes.write(party.table, party.players[0], 1, "врёт")
    await party.host(BackToLobby())
    assert (await hall.history.tally(party.players[0])).games == 0
    assert hall.sql("SELECT DISTINCT sitting FROM log_entry UNION SELECT sitting FROM note") == [(2,)]
