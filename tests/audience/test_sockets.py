"""The audience over real sockets: what it is sent, how many get in, and who is sent away."""

import asyncio
import os
import socket

import aiohttp
import pytest

from shelter.address import PublicAddress
from shelter.i18n.translator import translator
from shelter.pages.audience import admission, watcher
from shelter.pages.audience.channel import Frame
from shelter.pages.audience.drawing import Drawing
from shelter.state import limits
from shelter.state.host_commands import BackToLobby
from shelter.state.watch_links import SetWatchKey, new_watch_key

ru, en = translator("ru"), translator("en")


async def test_a_page_follows_a_game_and_its_rematch_and_a_latecomer_sees_the_same(hall, site):
    party = await hall.lobby(4, mode="quick")
    early, russian = await site.watch(party), await site.watch(party, "?lang=ru")
    assert "Глеб" in early.parts["seat-3"]
    await party.start()
    for phase in ("intro", "vote", "epilogue"):
        await party.play_to(phase)
        for each in (early, russian):
            await each.sees(lambda: each.data["moment"] == party.state.moment)  # noqa: B023
    late = await site.watch(party)
    await early.sees(lambda: early.parts == late.parts)
    assert (late.log, late.data) == (early.log, early.data)
    verdict = f"verdict-{party.game.phase.outcome.score.verdict}"
    assert en(verdict) in early.parts["story"]
    assert ru(verdict) in russian.parts["story"]

    await party.host(BackToLobby())
    await early.sees(lambda: early.data["phase"] == "lobby")
    assert (early.log, early.parts["story"]) == ("", late.parts["story"])
    await party.start("rematch")
    await early.sees(lambda: early.data["phase"] == "intro")
    assert early.parts["story"] == ""


async def test_a_deleted_name_leaves_the_open_pages(hall, site):
    party = await hall.game(4, at="intro", mode="quick")
    page = await site.watch(party)
    await party.play_to("epilogue")
    await page.sees(lambda: "Глеб" in page.parts["story"] and "Глеб" in page.log)
    await hall.retention.forget(party.players[3])
    await page.sees(lambda: "Глеб" not in str((page.parts, page.log, page.data)))


async def test_a_vote_outlasts_a_reload_and_bad_ones_are_explained(hall, site):
    party = await hall.game(4, at="vote", mode="hardcore")
    page = await site.watch(party)
    await page.vote(2)
    await page.sees(lambda: page.told["vote"])
    await page.open(f"/w/{party.table.audience.link}")
    assert page.told["vote"] == {"moment": party.state.moment, "seat": 2}
    for text, message in (
        ("{", "watch-reload"),
        ('{"moment": 1, "seat": "2"}', "watch-reload"),
        ('{"moment": "0.0", "seat": 1}', "refusal-stale"),
        (f'{{"moment": "{party.state.moment}", "seat": -1}}', "refusal-not-a-candidate"),
    ):
        page.told.clear()
        await page.send(text)
        await page.sees(lambda: page.told)
        assert page.told == {"notice": en(message)}
    await hall.wait(1)
    await page.sees(lambda: page.data["poll"] == {"2": 1})
    for _ in range(10 * limits.POLL_CHANGES.burst):
        await page.vote(2)
    await page.sees(lambda: not page.connected)
    assert page.told["refused"] == en("refusal-too-fast")


async def test_a_browser_with_no_cookie_watches_but_has_no_vote(hall, site):
    party = await hall.game(4, at="vote", mode="hardcore")
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{site.url}/w/{party.table.audience.link}/live") as page,
    ):
        assert "now" in await page.receive_json()
        assert await page.receive_bytes()
        await page.send_json({"moment": party.state.moment, "seat": 1})
        assert await page.receive_json() == {"notice": ru("poll-needs-cookies")}
    assert party.table.audience.poll.totals == {}


async def test_ending_the_link_ends_its_pages_and_lets_go_of_the_table(hall, site):
    party = await hall.lobby()
    old, pages = party.table.audience.link, [await site.watch(party), await site.watch(party, "/tv")]
    await party.host(SetWatchKey(new_watch_key()))
    for page in pages:
        await page.sees(lambda: not page.connected)  # noqa: B023
        assert page.told["ended"] == en("refusal-watch-link-ended")
    with pytest.raises(aiohttp.ClientResponseError, match="404"):
        await pages[0].open(f"/w/{old}")
    await party.depart(*party.players)
    assert party.table.is_idle
    assert (await site.watch(party)).connected
    assert party.table.audience.size == 1


async def test_the_screens_qr_code_follows_the_servers_address(hall, site):
    party = await hall.lobby()
    link, screen = party.table.audience.link, await site.watch(party, "/tv")
    await screen.sees(lambda: screen.told.get("link") == f"https://example.org/shelter/w/{link}")
    site.sharing.address = PublicAddress("https://elsewhere.example", chosen=True)
    for listener in site.sharing.listeners:
        listener()
    await screen.sees(lambda: screen.told["link"] == f"https://elsewhere.example/w/{link}")


async def test_five_hundred_get_in_and_then_only_a_screen(hall, site):
    party = await hall.lobby()
    audience = await asyncio.gather(*(site.watch(party) for _ in range(limits.WATCHERS)))
    assert all(each.connected for each in audience)
    one_more = await site.watch(party)
    assert (one_more.parts, one_more.told) == ({}, {"refused": en("refusal-watchers-full", most=limits.WATCHERS)})
    screens = [await site.watch(party, "/tv") for _ in range(limits.SCREENS + 1)]
    assert [each.connected for each in screens] == [True] * limits.SCREENS + [False]
    await audience[0].leave()
    assert (await site.watch(party)).connected


async def test_one_address_takes_only_its_share(hall, site, monkeypatch):
    monkeypatch.setattr(admission, "limited_address", lambda address: address)
    party, most = await hall.lobby(), limits.WATCHERS_PER_ADDRESS
    await asyncio.gather(*(site.watch(party) for _ in range(most)))
    assert (await site.watch(party)).told == {"refused": en("refusal-watchers-full-for-address", most=most)}
    assert (await site.watch(party, address="127.0.0.2")).connected


async def test_a_reader_who_takes_nothing_holds_nobody_up_and_loses_their_place(hall, site, monkeypatch):
    monkeypatch.setattr(watcher, "SEND_SECONDS", 0.5)
    # No game says enough to fill a socket's buffers quickly.
    monkeypatch.setattr(Drawing, "draw", lambda _: Frame(0, {"noise": os.urandom(1_000_000).hex()}, {}, []))
    party = await hall.lobby()
    reader = await site.watch(party)
    with socket.socket() as stuck:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect(("127.0.0.1", int(site.url.rpartition(":")[2])))
        stuck.sendall(
            f"GET /w/{party.table.audience.link}/live?lang=en HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\n"
            f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        for size in (2, 1):
            async with asyncio.timeout(60):
                while party.table.audience.size != size:
                    before = reader.parts["noise"]
                    await party.arrive(party.players[0])
                    await reader.sees(lambda: reader.parts["noise"] != before)  # noqa: B023
    assert reader.connected


async def test_a_table_that_is_stopped_drops_its_pages_so_that_they_come_again(hall, site):
    party = await hall.lobby()
    page = await site.watch(party)
    party.table.stop()
    await page.sees(lambda: not page.connected)
    assert page.told.keys() == {"now", "vote"}
