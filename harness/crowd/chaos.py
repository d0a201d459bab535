"""Plays through kills of the server, and counts what was lost."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

from harness.crowd import screen
from harness.crowd.browser import Disconnected
from harness.crowd.hall import Hall
from harness.crowd.ledger import not_stored, place
from harness.crowd.party import Party
from harness.crowd.server import Server

SIZES = (12, 8, 6, 4)
LONGEST_LIFE = 1.0
"""Seconds of play between two kills. The tables act without a pause, so a kill nearly always cuts into an action."""


async def chaos(kills: int, chance: random.Random, sizes: tuple[int, ...] = SIZES) -> dict[str, int]:
    lost: set[int] = set()
    phases, set_back = Counter[str](), 0
    async with Server() as server, Hall(server) as hall:
        for players in sizes:
            await hall.seat(1, players)
        pages = [player for party in hall.parties for player in party.players]
        for kill in range(1, kills + 1):
            playing = asyncio.gather(*map(_play_until_cut_off, hall.parties))
            await asyncio.sleep(chance.uniform(0, LONGEST_LIFE))
            await server.kill()
            await playing
            phases.update(screen.phase(party.host) for party in hall.parties)
            before = [(place(screen.moment(page)), screen.my_traits(page)) for page in pages]

            await server.start()
            await asyncio.gather(*(party.come_back() for party in hall.parties))
            for page, (moment, traits) in zip(pages, before, strict=True):
                now = place(screen.moment(page))
                set_back += now < moment or (now == moment and screen.my_traits(page) != traits)
            lost.update(id(action) for party in hall.parties for action in not_stored(server.data_dir, party))
            if kill % 10 == 0:
                print(f"{kill} kills, {len(lost)} lost", flush=True)
        actions = [action for party in hall.parties for action in party.actions]
    print("Phases cut into:", ", ".join(f"{phase} {times}" for phase, times in phases.most_common()))
    return {
        "kills": kills,
        "games_finished": sum(action.button == "rematch" and action.seen_by > 0 for action in actions),
        "confirmed_actions": sum(action.seen_by > 0 for action in actions),
        "actions_cut_short": sum(action.seconds is None for action in actions),
        "lost_actions": len(lost),
        "pages_set_back": set_back,
    }


async def _play_until_cut_off(party: Party) -> None:
    with suppress(Disconnected):
        while True:
            await party.act()
