"""A vote or a "ready" is told as a turnout, from which all pages but its maker's bring their own views up to date."""

from random import Random

import pytest

from shelter.state.host_commands import AddTime
from shelter.state.player_commands import CastVote, Done, Say
from shelter.state.view import table_view
from tests.rules.random_rules import random_rules


def news_of(party):
    party.table.listen((told := []).append)
    return told


@pytest.mark.parametrize("house", range(8))
async def test_a_turnout_makes_of_anyone_else_s_view_the_one_that_is_built_afresh(hall, house):
    party = await hall.game(5, bots=1, seed=str(house), **(random_rules(6, Random(house)) if house else {}))
    people, table, turnouts = [None, *party.players, await party.join("Зритель")], party.table, []
    views, wrong = {person: table.view(person) for person in people}, []

    def follow(news):
        for person, old in views.items():
            views[person] = table_view(table.state, person, table.presence.online)
            if news.turnout and old.seat not in news.turnout.movers and news.turnout.applied_to(old) != views[person]:
                wrong.append((table.state.moment, old.seat))
        turnouts.append(news.turnout)

    await hall.wait(2)
    table.listen(follow)
    await party.play_to("epilogue")
    assert not wrong
    assert sum(map(bool, turnouts)) >= 10


async def test_a_secret_vote_and_its_change_name_no_target(hall):
    party = await hall.game(at="vote")
    told = news_of(party)
    for target in [each for each in party.game.phase.candidates if each][:2]:
        await party.do(party.players[0], CastVote(target))
    assert [(x.turnout.movers, x.turnout.acted, x.turnout.open_votes) for x in told] == [({0}, {0}, {})] * 2


async def test_nothing_that_changes_more_is_told_as_a_turnout(hall):
    party = await hall.game(at="discussion")
    for person in party.players[1:]:
        await party.do(person, Done())
    told = news_of(party)
    await party.host(AddTime())
    await party.host(Say("Ещё минуту"))
    await party.host(Done())
    assert [each.turnout for each in told] == [None] * 3
