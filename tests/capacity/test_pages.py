"""What makes a page cheap: it is freed when it is closed, and is sent only what it lacks."""

import asyncio
import json
from itertools import count
from pathlib import Path

import aiohttp
import pytest
import pytest_asyncio

from harness.crowd import screen
from harness.crowd.browser import Browser, Disconnected
from harness.crowd.party import Party
from harness.crowd.server import Server

pytestmark = pytest.mark.asyncio(loop_scope="module")

LOST_LINK = 4000
PATIENCE = 60
_numbers = count()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def server():
    async with Server(program=(str(Path(__file__).with_name("watched_server.py")),)) as server:
        yield server


@pytest_asyncio.fixture(loop_scope="module")
async def party(server):
    party = Party(server.url, next(_numbers), players=4)
    await party.sit_down()
    yield party
    await party.go_home()


async def alive(server):
    async with aiohttp.ClientSession() as http, http.get(f"{server.url}/alive", ssl=False) as response:
        return await response.json()


async def what_stays(server):
    for _ in range(PATIENCE * 10):
        if not (left := {name: number for name, number in (await alive(server)).items() if number}):
            break
        await asyncio.sleep(0.1)
    return left


async def test_closed_pages_are_freed_without_a_garbage_collection(server, party):
    await party.choose("mode-quick")
    await party.finish_game()
    await party.reload()
    open_pages = await alive(server)
    assert open_pages["visits"] >= 4
    assert open_pages["elements"] > 100
    assert open_pages["polled"] == 0

    await party.go_home()
    assert await what_stays(server) == {}


async def forgotten(party, seat=1):
    await party.players[seat].leave()
    await party.host.sees(lambda host: "offline" in screen.badges(host, seat))
    return party.players[seat]


async def test_a_forgotten_page_is_resumed_over_its_socket_plays_on_and_is_freed(server, party):
    await party.choose("mode-quick")
    await party.act()
    before = party.players[1].handshake["client_id"], screen.my_traits(party.players[1])
    guest = await forgotten(party)
    await guest.dial()
    await guest.sees(screen.phase)
    assert guest.handshake["client_id"] != before[0] and screen.my_traits(guest) == before[1]

    await guest.leave(LOST_LINK)
    await party.host.sees(lambda host: "offline" in screen.badges(host, 1))
    resumed = guest.handshake["client_id"]
    await guest.dial()
    await party.finish_game()
    assert guest.handshake["client_id"] == resumed
    await party.go_home()
    assert await what_stays(server) == {}


@pytest.mark.parametrize(
    "change",
    [{"edition": "0123456789.ru"}, {"page": "/devices"}, {"page": "/t/" + "0" * 12}, {"page": "/t/../history"}],
    ids=str,
)
async def test_a_page_of_another_release_or_of_no_table_is_not_resumed(party, change):
    guest = await forgotten(party)
    guest.handshake |= change
    with pytest.raises(Disconnected):
        await guest.dial()


async def test_a_page_in_another_language_than_its_reader_now_has_is_not_resumed(party):
    guest = await forgotten(party)
    guest.handshake["edition"] = party.players[2].handshake["edition"]
    with pytest.raises(Disconnected):
        await guest.dial()


async def test_a_browser_that_has_lost_its_cookie_reloads_to_get_one(server, party):
    guest, wiped = await forgotten(party), Browser(server.url, "127.0.0.1", "ru")
    wiped.handshake, wiped._next_message = dict(guest.handshake), 0
    try:
        with pytest.raises(Disconnected):
            await wiped.dial()
    finally:
        await wiped.quit()


async def test_a_plain_page_cannot_have_a_secure_one_resumed(party):
    guest = await forgotten(party)
    guest.origin = guest.origin.replace("https", "http")
    with pytest.raises(Disconnected):
        await guest.dial()


async def test_a_resumed_page_is_the_cookies_and_not_the_forgotten_pages(server, party):
    await party.act()
    guest, stranger = await forgotten(party), Browser(server.url, "127.0.0.1", "ru")
    try:
        await stranger.open("/")
        await stranger.leave()
        stranger.handshake = dict(guest.handshake)
        await stranger.dial()
        await stranger.sees(lambda page: page.document.first("welcome"))
        assert not screen.phase(stranger) and not screen.my_traits(stranger)
    finally:
        await stranger.quit()


async def test_a_page_that_lost_its_link_is_kept_and_catches_up(party):
    guest = party.players[1]
    await guest.leave(LOST_LINK)
    await party.host.sees(lambda host: "offline" in screen.badges(host, 1))
    await party.host.press(party.host.document.first("start"), screen.moment(party.host))
    await party.host.sees(lambda host: screen.phase(host) == "intro")

    await guest.dial()
    await guest.sees(lambda guest: screen.moment(guest) == screen.moment(party.host))
    assert len(screen.my_traits(guest)) == 7


async def test_pages_that_share_their_work_each_show_their_own_table_and_cards(server, party):
    other = Party(server.url, next(_numbers), players=5)
    try:
        await other.sit_down()
        for _ in range(12):
            await asyncio.gather(party.act(), other.act())
        for table in (party, other):
            seats = range(len(table.players))
            assert len({tuple(screen.my_traits(page)) for page in table.players}) == len(seats)
            for mine, page in enumerate(table.players):
                assert len(screen.names(page)) == len(seats)
                assert [seat for seat in seats if "you" in screen.badges(page, seat)] == [mine]
    finally:
        await other.go_home()


async def test_an_epilogue_told_once_for_a_language_still_has_each_players_own_result(party):
    await party.choose("mode-quick")
    await party.finish_game()
    tales = [json.loads(each.props["json"]) for page in party.players for each in page.document if "json" in each.props]
    assert [tale["own"]["seat"] for tale in tales] == [0, 1, 2, 3]
    assert tales[0]["ending"] == tales[1]["ending"] != tales[2]["ending"]


async def test_the_second_half_of_a_double_tap_is_not_called_late(party):
    host, moment = party.host, screen.moment(party.host)
    start = host.document.first("start")
    await party.act()
    await host.press(start, moment)
    await party.finish_game()
    assert host.messages == []


async def test_a_page_that_a_busy_server_could_not_build_tries_again_by_itself(party):
    await party.host.open("/late-at-first")
    assert party.host.document.first("problem").text == "At last"


@pytest.mark.slow
@pytest.mark.parametrize("transport", ["polling", "websocket"])
async def test_a_socket_that_answers_no_ping_is_closed(server, transport):
    url = f"{server.url}/_nicegui_ws/socket.io/?EIO=4&transport={transport}"
    async with aiohttp.ClientSession() as http:
        line = await (http.get if transport == "polling" else http.ws_connect)(url, ssl=False)
        assert (await alive(server))["sockets"] > 0
        assert await what_stays(server) == {}
        del line


async def test_a_page_that_missed_many_changes_ends_up_as_a_fresh_one(party):
    guest = party.players[1]
    await party.choose("mode-quick")
    await party.finish_game()
    await guest.leave(LOST_LINK)
    await party.host.press(party.host.document.first("rematch"), screen.moment(party.host))
    await party.host.sees(lambda host: screen.phase(host) == "lobby")
    await guest.dial()
    await guest.sees(lambda _: screen.phase(guest) == "lobby")
    await guest.catch_up()
    caught_up = public_values(guest)
    await guest.open(guest.path)
    await guest.catch_up()
    assert public_values(guest) == caught_up
    assert "tile.3" in caught_up


async def test_a_language_that_nobody_was_reading_shows_no_old_news(server, party):
    host, only_reader = party.host, party.players[2]
    await host.press(host.document.first("send"), "Said in the lobby")
    await only_reader.sees(lambda page: page.document.values["bubbles"])
    await only_reader.open_menu()
    for button, answer in (("leave", "confirm"), ("confirm", "problem")):
        await only_reader.press(only_reader.document.first(button), screen.moment(only_reader))
        await only_reader.sees(lambda page, answer=answer: page.document.first(answer))
    await host.sees(lambda host: len(screen.names(host)) == 3)
    await host.press(host.document.first("add-bot"), screen.moment(host))
    await host.sees(lambda host: len(screen.names(host)) == 4)
    await host.press(host.document.first("start"), screen.moment(host))
    await host.sees(lambda host: screen.phase(host) == "intro")

    latecomer = Browser(server.url, "127.0.0.1", only_reader.language)
    try:
        await latecomer.open(f"{host.path}/tv")
        assert screen.phase(latecomer) == "intro"
        assert not latecomer.document.values.get("bubbles")
    finally:
        await latecomer.quit()


def public_values(page):
    public = ("root", "header", "slots", "acted", "progress", "floor", "tile.", "traits.", "compared")
    return {name: value for name, value in page.document.values.items() if name.startswith(public) and value}
