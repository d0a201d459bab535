"""No byte that an audience is sent gives away the invitation, a person, the chat or a closed card."""

import random
import re
import zlib
from contextlib import suppress
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from shelter.i18n.translator import LANGUAGES, translator
from shelter.pages.audience.channel import Channel
from shelter.pages.audience.drawing import Drawing
from shelter.pages.audience.markup import page_html
from shelter.pages.visitor import Visitor
from shelter.rules.commands import Refusal
from shelter.state import host_commands as host
from shelter.state.audience_view import audience_entries, audience_view
from shelter.state.codes import new_code
from shelter.state.errors import Denied
from shelter.state.player_commands import Say
from shelter.state.saves import encode
from shelter.state.seat_commands import Leave, TakeOver
from shelter.state.view import public_view
from tests.state.test_any_evening import with_other_secrets

CHAT = "Только между нами"
MARKUP = "<img src=x>"


async def stir(party, chance, everyone):
    """One of the things that could bring the code, a person or the chat into view."""
    someone, leader = chance.choice(everyone), party.state.host
    person, change = chance.choice(
        [
            (someone, Say(f"{CHAT} {party.state.code}")),
            (leader, host.RenewInvitation(new_code())),
            (leader, host.SetOption("invitation_on_screen", True)),
            (leader, host.Mute(someone, muted=chance.random() < 0.3)),
            (leader, host.HandOver(someone)),
            (leader, host.ReplaceWithBot(someone)),
            (someone, TakeOver(chance.randrange(len(party.state.members)))),
            (everyone[-1], Leave(to_bot=True)),
        ]
    )
    with suppress(Denied, Refusal):
        await party.do(person, change)


def frame_of(state, table, t):
    """As drawn for a first watcher of a table in that state."""
    view = public_view(state, table.presence.online)
    twin = SimpleNamespace(**vars(table), view=lambda _: view, phase_announcement=table.phase_announcement)
    return Drawing(twin, t).draw()


@pytest.mark.parametrize("seed", range(4))
async def test_nothing_but_the_public_game_is_ever_sent(hall, seed):
    chance, t = random.Random(seed), translator(LANGUAGES[seed % len(LANGUAGES)])
    options = {name: chance.random() < 0.5 for name in ("traitor", "open_votes", "audience_vote", "two_cards")}
    party = await hall.lobby(chance.randint(4, 5), bots=1, mode="quick", **options)
    table, everyone = party.table, [*party.players, await party.join(MARKUP), await party.join("Гость")]
    drawing, channel, codes, markup, sent = Drawing(table, t), Channel(), set(), set(), []
    table.listen(drawing.hear)
    visitor = Visitor("d" * 43, t, "", "https://example.org", "/shelter")
    sent += [page_html(visitor, table.audience.link, screen=screen) for screen in (False, True)]

    def send():
        codes.add(party.state.code)
        channel.publish(frame := drawing.draw())
        markup.update(frame.parts.values(), frame.log)
        sent.append(zlib.decompress(channel.since(channel.version - 1)).decode())

    await party.start(f"evening {seed}")
    while party.phase != "epilogue":
        await (stir(party, chance, everyone) if chance.random() < 0.3 else party.move())
        if poll := table.audience.poll:
            table.audience.vote(str(chance.randrange(9)), "", poll.moment, chance.choice(poll.candidates))
        send()
        if party.state.running_game and chance.random() < 0.2:
            other = replace(with_other_secrets(party.state, but=None), code="0" * 12)
            assert frame_of(other, table, t) == frame_of(party.state, table, t)
    sent += [encode(audience_view(table.view(None))), encode(audience_entries(table.log))]
    sent.append(zlib.decompress(channel.since(None)).decode())
    await party.host(host.BackToLobby())
    send()

    everything = "\n".join(sent)
    assert len(codes) > 1
    assert t(f"verdict-{party.state.previous_game.phase.outcome.score.verdict}") in everything
    digits = re.sub(r"[\W_]", "", everything)
    assert [code for code in codes if code in digits] == []
    assert [secret for secret in (*everyone, CHAT, f"evening {seed}", "/t/") if secret in everything] == []
    assert "&lt;img src=x&gt;" in everything
    assert MARKUP not in "".join(markup)
