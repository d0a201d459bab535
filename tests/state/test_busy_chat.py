"""A crowd that chats within its limits does not hold up the game."""

import asyncio

from shelter.state import limits
from shelter.state.errors import Denied, Why
from shelter.state.log_entries import Said
from shelter.state.player_commands import CastVote, Say
from tests.state.hall import refused


async def crowded(hall):
    party = await hall.game(at="vote", mode="hardcore")
    return party, [await party.join(f"Зритель {number}") for number in range(limits.SPECTATORS)]


async def test_a_move_waits_for_one_line_of_chat_at_most(hall):
    party, crowd = await crowded(hall)
    order = []
    party.table.listen(lambda news: order.append(any(isinstance(entry, Said) for entry in news.entries)))
    lines = [party.table.submit(person, Say("эй")) for person in crowd[:20]]
    await asyncio.gather(*lines, party.table.submit(party.players[1], CastVote(0)))
    assert order.index(False) <= 1
    assert order.count(True) == 20


async def test_the_audience_has_one_limit_for_chat_and_the_players_another(hall):
    party, crowd = await crowded(hall)
    answers = await asyncio.gather(
        *(party.table.submit(person, Say("эй")) for person in crowd * 3), return_exceptions=True
    )
    assert answers.count(None) == len(party.logged(Said)) == limits.TABLE_CHAT.burst
    assert {each.why for each in answers if isinstance(each, Denied)} == {Why.TABLE_TOO_BUSY}
    await party.do(party.players[1], Say("А нас слышно"))
    await hall.wait(1)
    await party.do(crowd[-1], Say("И нас"))


async def test_reactions_have_a_limit_for_the_table_too(hall):
    party, crowd = await crowded(hall)
    for person in (crowd * 2)[: limits.TABLE_REACTIONS.burst]:
        party.table.react(person, "🔥")
    with refused(Why.TABLE_TOO_BUSY):
        party.table.react(crowd[-1], "🔥")
    party.table.react(party.players[0], "🔥")
