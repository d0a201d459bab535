"""The moderator's role: who has it, what they see, and what happens when they go."""

import pytest

from shelter.i18n.translator import LANGUAGES, translator
from shelter.narration.log import log_for_reader
from shelter.pages.call.membership import call_plan
from shelter.rules.facts import Moderated
from shelter.rules.moderator_acts import DealAction, DealTrait, GiveFloor, OpenVote, Reinstate, SetSeats
from shelter.rules.options import MAX_PLAYERS
from shelter.rules.pack import Verdict
from shelter.state import limits
from shelter.state.errors import Why
from shelter.state.host_commands import (
    AddBot,
    AddTime,
    BackToLobby,
    HandOver,
    HandSeat,
    Mute,
    Pause,
    SetOption,
    SkipLine,
    SkipPhase,
)
from shelter.state.log_entries import ModeratorChanged
from shelter.state.moderator import Appoint, Intervene, ShowSecrets
from shelter.state.player_commands import Predict
from shelter.state.presence import GRACE, HOST_GRACE
from shelter.state.seat_commands import Join, Leave, SitDown, TakeOver
from tests.state.hall import refused


async def moderated(hall, bots=0, *, at="intro", sees=False, by=0, **options):
    """Four people play. `party.players` are they, by seat."""
    party = await hall.lobby(5, bots, **options)
    moderator = party.players.pop(by)
    await party.host(Appoint(moderator))
    await party.host(ShowSecrets(sees))
    if at != "lobby":
        await party.start()
        await party.play_to(at)
    return party, moderator


async def play_to_the_doors(party):
    while not party.table.view(None).game.awaits_moderator:
        await party.move()


async def test_a_moderator_is_no_player_but_is_heard_even_beside_twenty(hall):
    party, moderator = await moderated(hall, at="lobby")
    while len(party.state.members) < MAX_PLAYERS:
        await party.host(AddBot(("Бот",)))
    await party.host(SetOption("speaker_alone", True))
    await party.start()
    await party.play_to("speech")
    view = party.table.view(None)
    assert (len(party.game.players), view.onlookers) == (MAX_PLAYERS, [])
    assert sorted(each.slot for each in view.callers) == list(range(MAX_PLAYERS + 1))
    plan = call_plan(view, set())
    assert plan.slot_of(moderator) in plan.heard
    assert moderator not in plan.watchers


async def test_a_moderator_who_is_not_the_host_steers_and_a_host_who_is_not_the_moderator_cannot_step_in(hall):
    party, moderator = await moderated(hall, at="speech", by=2)
    for command in (Pause(True), SkipPhase(), Intervene(SetSeats(3))):
        await party.do(moderator, command)
    with refused(Why.NOT_THE_HOST):
        await party.do(moderator, Mute(party.players[1], True))
    for person in party.players[:2]:
        with refused(Why.NOT_THE_MODERATOR):
            await party.do(person, Intervene(OpenVote()))
        assert party.table.view(person).acts == ()


async def test_secrets_are_shown_only_as_the_lobby_said_and_only_to_the_moderator(hall):
    party, moderator = await moderated(hall)
    assert party.table.view(moderator).secrets == ()
    for command in (ShowSecrets(True), Appoint(party.players[0])):
        with refused(Why.GAME_UNDER_WAY):
            await party.host(command)
    await party.host(BackToLobby())
    await party.host(ShowSecrets(True))
    assert party.table.view(party.players[0]).moderator_sees_secrets
    await party.start()
    assert party.logged(ModeratorChanged)[-1] == ModeratorChanged("Аня", moderator, sees_secrets=True)
    assert [each.closed for each in party.table.view(moderator).secrets] == [each.closed for each in party.game.players]
    await party.host(HandOver(party.players[0]))
    assert [party.table.view(person).secrets for person in (None, *party.players)] == [()] * 5


async def test_a_new_moderator_does_not_inherit_the_secrets_and_the_old_one_sits_down(hall):
    party, first = await moderated(hall, at="lobby", sees=True)
    await party.host(Appoint(second := party.players[0]))
    assert (party.state.moderator_id, party.state.moderator.sees_secrets) == (second, False)
    assert first in party.state.sitters
    await party.do(second, SitDown())
    assert (party.state.moderator, party.state.spectators) == (None, ())
    assert len({member.slot for member in party.state.members}) == 5


async def test_a_moderator_takes_no_seat_and_makes_no_guess_even_after_leaving_and_coming_back(hall):
    party, moderator = await moderated(hall, bots=1, at="speech", sees=True)
    await party.do(moderator, Leave())
    assert (party.table.view(None).moderator, party.table.view(moderator).secrets) == (None, ())
    await party.do(moderator, Join("Аня"))
    assert party.table.view(moderator).moderating
    assert party.table.view(moderator).can_take_over == ()
    for person, command in (
        (moderator, TakeOver(4)),
        (moderator, Predict(fate=Verdict.DIES)),
        (party.state.host, HandSeat(4, moderator)),
    ):
        with refused(Why.MODERATOR_DOES_NOT_PLAY):
            await party.do(person, command)


async def test_while_the_moderator_is_away_a_player_hosts_and_gains_nothing_else(hall):
    party, moderator = await moderated(hall, at="speech", sees=True, no_clocks=True)
    await party.do(moderator, Pause(True))
    await party.depart(moderator)
    await hall.wait(HOST_GRACE)
    heir = party.table.view(party.state.host)
    assert (heir.seat, heir.acts, heir.secrets) == (0, (), ())
    await party.host(Pause(False))
    await party.arrive(moderator)
    assert party.table.view(moderator).hosting


@pytest.mark.parametrize("leaves", [False, True])
async def test_the_doors_wait_for_a_moderator_only_while_there_is_one(hall, leaves):
    party, moderator = await moderated(hall, mode="hardcore", no_clocks=True)
    await play_to_the_doors(party)
    await hall.wait(600)
    assert party.phase == "last-word"
    await (party.do(moderator, Leave()) if leaves else party.depart(moderator))
    await hall.wait(GRACE)
    assert party.phase == "epilogue"
    await party.host(BackToLobby())
    assert (party.state.moderator is None) == leaves


async def test_an_undone_elimination_reopens_the_guesses_and_closes_the_hand_in_the_log(hall):
    party, moderator = await moderated(hall, at="discussion", mode="hardcore")
    watchers = [await party.join(f"Зритель {seat}") for seat in range(4)]
    for seat, watcher in enumerate(watchers):
        await party.do(watcher, Predict(next_out=seat))
    before = party.state.forecasts
    await party.play_to("last-word")
    out = party.speaker
    await party.do(party.players[out], Predict(fate=Verdict.DIES))
    await party.do(moderator, Intervene(Reinstate(out)))
    assert party.state.forecasts == before
    assert "hand" not in [
        line.kind for line in log_for_reader(party.table.log, party.table.view(None), translator("en"))
    ]


async def test_a_bot_plays_for_someone_who_is_brought_back_after_leaving(hall):
    party, moderator = await moderated(hall, at="last-word", mode="hardcore")
    out = party.speaker
    await party.do(party.players[out], Leave())
    await party.do(moderator, Intervene(Reinstate(out)))
    assert party.table.view(None).members[out].bot
    assert not party.game.players[out].away
    await party.play_to("epilogue")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_act_is_in_the_log_and_no_closed_card_is(hall, language):
    party, moderator = await moderated(hall, at="last-word")
    out, t = party.speaker, translator(language)
    closed = party.game.players[out].kept_closed[0]
    acts = [Reinstate(out), GiveFloor(out), DealTrait(out, closed), DealAction(out), SetSeats(3), OpenVote()]
    start = len(party.table.log)
    for act in acts:
        await party.do(moderator, Intervene(act))
    assert party.table.log[start:] == [Moderated(act) for act in acts]
    lines = log_for_reader(party.table.log[start:], party.table.view(None), t)
    assert len({line.text for line in lines}) == len(acts)
    assert t.of(party.game.players[out].closed[closed].text) not in str(lines)


async def test_acts_are_limited(hall, monkeypatch):
    monkeypatch.setattr(limits, "MODERATOR_ACTS", 1)
    party, moderator = await moderated(hall)
    await party.do(moderator, Intervene(SetSeats(3)))
    with refused(Why.TOO_MANY_ACTS):
        await party.do(moderator, Intervene(SetSeats(2)))


async def test_a_moderator_who_deletes_their_data_leaves_no_trace_and_the_game_ends(hall):
    party, moderator = await moderated(hall, at="speech", sees=True)
    await hall.retention.forget(moderator)
    await party.play_to("epilogue")
    assert moderator not in hall.dump()
    assert "Аня" not in hall.dump()


async def test_the_log_does_not_put_a_moderators_steering_down_to_the_host(hall):
    party, moderator = await moderated(hall, at="speech", by=2)
    before = len(party.table.log)
    for command in (AddTime(), SkipLine(), SkipPhase()):
        await party.do(moderator, command)
    lines = log_for_reader(party.table.log[before:], party.table.view(None), translator("en"))
    assert len(lines) >= 3
    assert [line.text for line in lines if "host" in line.text] == []
