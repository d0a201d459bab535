"""Sitting down, watching, taking over and guessing."""

from shelter.rules.facts import Eliminated
from shelter.rules.outcome import Result
from shelter.rules.pack import Verdict
from shelter.state.errors import Why
from shelter.state.host_commands import BackToLobby, HandSeat, ReplaceWithBot
from shelter.state.log_entries import Reaction, SeatTaken
from shelter.state.player_commands import CastVote, Done, Predict
from shelter.state.seat_commands import Join, Leave, ShareRoom, SitDown, StandUp, TakeOver
from tests.state.hall import refused


async def test_a_bot_gives_its_seat_up_and_the_twenty_first_person_watches(hall):
    party = await hall.lobby(19, bots=1)
    last, extra = await party.join("Федя"), await party.join("Юля")
    assert (party.state.seat_of(last), party.state.seat_of(extra)) == (19, None)
    with refused(Why.TABLE_FULL):
        await party.do(extra, SitDown())
    await party.do(party.players[2], StandUp())
    await party.do(extra, SitDown())
    assert [member.slot for member in party.state.members] == [0, 1, *range(3, 20), 2]


async def test_a_latecomer_watches_what_is_public_and_joins_the_rematch(hall):
    party = await hall.game(at="speech")
    late = await party.join("Зритель")
    assert party.table.view(late).game == party.table.view(None).game
    with refused(Why.NOT_SEATED):
        await party.do(late, Done())
    with refused(Why.GAME_UNDER_WAY):
        await party.do(late, SitDown())
    await party.host(BackToLobby())
    await party.do(late, SitDown())
    assert party.state.seat_of(late) == 4


async def test_a_spectator_takes_over_a_bot_and_never_a_person(hall):
    party = await hall.game(3, bots=1)
    first, second = await party.join("Первый"), await party.join("Второй")
    assert party.table.view(first).can_take_over == (3,)
    await party.do(first, TakeOver(3))
    assert party.table.view(first).game.own.secrets.closed == party.game.players[3].closed
    for seat in (0, 3, -1, 99):
        with refused(Why.SEAT_TAKEN):
            await party.do(second, TakeOver(seat))


async def test_whoever_knows_one_hand_gets_back_only_that_seat_under_the_same_name(hall):
    party = await hall.game(3, bots=1)
    leaver = party.players[1]
    await party.do(leaver, Leave())
    await party.do(leaver, Join("Боря"))
    assert party.table.view(leaver).can_take_over == (1,)
    for person, change in {leaver: TakeOver(3), party.players[0]: HandSeat(3, leaver)}.items():
        with refused(Why.ALREADY_PLAYED):
            await party.do(person, change)
    await party.do(leaver, TakeOver(1))
    assert party.table.view(leaver).names[1] == "Боря"


async def test_a_player_replaced_by_a_bot_watches_without_the_cards(hall):
    party = await hall.game()
    await party.host(ReplaceWithBot(party.players[1]))
    view = party.table.view(party.players[1])
    assert (view.at_table, view.game.own, view.members[1].bot) == (True, None, True)
    await hall.wait(1)
    assert party.game.phase.ready == {1}


async def test_the_host_hands_an_abandoned_seat_to_its_owner_in_full_view(hall):
    party = await hall.game()
    old, new = party.players[1], await party.join("Боря", device="a new phone")
    await party.do(old, ShareRoom(True))
    with refused(Why.SEAT_TAKEN):
        await party.host(HandSeat(1, new))
    await party.depart(old)
    await party.host(HandSeat(1, new))
    assert party.logged(SeatTaken) == [SeatTaken("Боря", "Боря 2", True, old, new, 1)]
    assert (party.table.view(new).seat, party.table.view(old).game.own, party.state.one_room) == (1, None, ())


async def test_a_player_who_quits_is_out_and_loses(hall):
    party = await hall.game(6, mode="hardcore")
    await party.do(party.players[1], Leave(to_bot=False))
    await party.play_to("epilogue")
    assert (await hall.history.games(party.players[1])).games[0].result is Result.LOSS
    await party.host(BackToLobby())
    assert len(party.state.members) == 5


async def test_forecasts_are_scored_kept_private_and_change_nothing(hall):
    party = await hall.game(at="discussion", mode="hardcore")
    right, wrong = await party.join("Пророк"), await party.join("Скептик")
    game = party.game
    await party.do(right, Predict(next_out=3))
    await party.do(right, Predict(fate=Verdict.DIES))
    await party.do(wrong, Predict(next_out=0))
    assert party.game is game
    assert (party.table.view(right).forecast.next_out, party.table.view(wrong).forecasts) == (3, ())
    with refused(Why.STILL_PLAYING):
        await party.do(party.players[0], Predict(next_out=1))

    await party.play_to("vote")
    with refused(Why.BETS_CLOSED):
        await party.do(wrong, Predict(next_out=3))
    for seat in range(4):
        await party.do(party.players[seat], CastVote(3 if seat != 3 else 0))
    while party.phase == "justification":
        await party.move()
    for seat in range(4):
        await party.do(party.players[seat], CastVote(3 if seat != 3 else 0))
    assert party.logged(Eliminated) == [Eliminated(3)]
    with refused(Why.NO_SUCH_PERSON):
        await party.do(right, Predict(next_out=3))
    await party.do(party.players[3], Predict(fate=Verdict.THRIVES))

    await party.play_to("epilogue")
    assert [(each.name, each.guessed, each.right, each.fate) for each in party.table.view(None).forecasts] == [
        ("Пророк", 1, 1, Verdict.DIES),
        ("Скептик", 1, 0, None),
        ("Глеб", 0, 0, Verdict.THRIVES),
    ]


async def test_a_guess_about_someone_who_quits_is_void_and_a_leaver_takes_theirs_along(hall):
    party = await hall.game(6)
    watcher = await party.join("Зритель")
    await party.do(watcher, Predict(next_out=1))
    await party.do(party.players[1], Leave(to_bot=False))
    forecast = party.table.view(watcher).forecast
    assert (forecast.next_out, forecast.guessed) == (None, 0)
    await party.do(watcher, Leave())
    assert party.state.forecasts == {}


async def test_a_reaction_is_shown_and_not_stored(hall):
    party = await hall.lobby()
    before, told = hall.dump(), []
    party.table.listen(told.append)
    party.table.react(party.players[1], "🔥")
    for person, emoji in {party.players[1]: "<b>", "stranger": "🔥"}.items():
        with refused(Why.NOT_AT_TABLE):
            party.table.react(person, emoji)
    assert [news.reaction for news in told] == [Reaction("Боря", "🔥")]
    assert hall.dump() == before
