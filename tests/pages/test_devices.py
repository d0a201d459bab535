"""A person's pages, devices and links, through the real server and socket."""

import re

import aiohttp
import pytest

from harness.crowd import screen
from harness.crowd.server import Server
from shelter.state import limits
from tests.pages.tab import LOST_LINK, en

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_double_click_on_create_makes_one_table(tab):
    home = await tab().sign_in("Ann")
    await home.tap("create-table", times=3)
    await home.follow()
    await home.open("/")
    assert len(home.document.all("my-table")) == 1


async def test_the_join_button_works_after_a_refusal(tab):
    host, guest = await tab().host(), tab()
    await guest.open(host.path)
    others = [await tab(guest).join(host.path, "Ben")]
    for _ in range(limits.PAGES_PER_PERSON - 1):
        others.append(other := tab(guest))
        await other.open(host.path)
    await guest.tap("enter", "Ben")
    await guest.see(lambda _: guest.messages == [en("refusal-too-many-pages", most=limits.PAGES_PER_PERSON)])
    await others[0].open("/rules")
    await guest.tap("enter", "Ben", times=2)
    await guest.find("table")
    assert screen.names(guest) == ["Ann", "Ben"]


async def test_a_move_closes_every_page_of_the_old_device_and_spends_the_link(tab):
    phone, laptop, late = await tab().host(), tab(), tab()
    table, link, home = phone.path, await phone.move_link(), tab(phone)
    await home.open("/")
    await late.open(link)
    await laptop.open(link + ".")
    await laptop.tap("enter", times=2)
    for page in (phone, home):
        await page.says("ended-moved")
    await laptop.follow()
    assert (laptop.path, laptop.messages, bool(laptop.document.first("start"))) == (table, [], True)
    await phone.open(table)
    assert phone.document.first("table") is None

    await late.tap("enter")
    await late.says("refusal-link-spent")
    status, _, html = await late.status(link)
    assert (status, en("transfer-move") in html) == (410, False)


async def test_a_lent_phone_goes_back_to_its_owner_when_it_is_signed_out_from_elsewhere(tab):
    ann, lent = await tab().host(), await tab().host("Ben")
    bens_table = lent.path
    await lent.open(await ann.move_link())
    assert (await lent.find("has-player")).text == en("device-has-player", name="Ben")
    await lent.tap("add-device")
    await lent.follow()
    assert (screen.names(lent), screen.names(ann)) == (["Ann"], ["Ann"])

    await ann.open("/devices")
    await ann.press(ann.document.all("sign-out")[1], "")
    await ann.tap("confirm")
    await lent.says("ended-signed-out")
    await ann.see(lambda _: len(ann.document.all("device")) == 1)
    await lent.open(bens_table)
    assert screen.names(lent) == ["Ben"]


async def test_a_removed_players_move_link_does_not_show_the_renewed_invitation(tab):
    host, laptop = await tab().host(), tab()
    link = await (await tab().join(host.path, "Ben")).move_link()
    await host.remove()
    await laptop.open(link)
    await laptop.tap("enter")
    await laptop.follow()
    assert (laptop.path, laptop.document.first("my-table")) == ("/", None)


@pytest.mark.parametrize(("path", "button"), [("/history", "forget"), ("/devices", "sign-out")])
async def test_a_removed_player_stays_out_after_deleting_their_data_or_signing_out(tab, path, button):
    host = await tab().host()
    guest = await tab().join(host.path, "Ben")
    await host.remove()
    await guest.says("refusal-removed")
    await guest.open(path)
    await guest.tap(button)
    await guest.tap("confirm")
    await guest.find("problem")
    await guest.sign_in("Somebody new")
    assert [(await guest.status(host.path + tail))[0] for tail in ("", "/tv")] == [403, 403]


async def test_an_old_home_tab_cannot_bring_a_deleted_person_back(tab):
    home = await tab().sign_in("Ann")
    create, data = home.document.first("create-table"), tab(home)
    await data.open("/history")
    await data.tap("forget")
    await data.tap("confirm")
    await home.says("ended-deleted")
    await home.press(create, "")
    await home.catch_up()
    assert home.sent_to is None


async def test_a_rename_at_home_reaches_the_table(tab):
    host = await tab().host()
    home = tab(await tab().join(host.path, "Ben"))
    await home.open("/")
    await home.tap("change-name")
    await home.tap("enter", "Benedict")
    await host.see(lambda _: screen.names(host) == ["Ann", "Benedict"])


async def test_a_club_deleted_on_another_page_leaves_its_owners_lobby(tab):
    host = await tab().host()
    await host.tap("club-game")
    await host.tap("confirm")
    clubs = tab(host)
    await clubs.open((await host.find("lobby-club")).props["href"])
    await clubs.tap("club-disband")
    await clubs.tap("confirm")
    await host.see(lambda _: host.document.first("lobby-club") is None)


async def test_whoever_leaves_a_locked_table_is_not_promised_a_way_back(tab):
    host = await tab().host()
    guest = await tab().join(host.path, "Ben")
    await host.tap("locked")
    await guest.open_menu()
    await guest.tap("leave")
    await guest.see(lambda _: any(each.text == en("ask-leave-locked") for each in guest.document))
    await guest.tap("confirm")
    await guest.says("you-left-locked")


async def test_a_spectator_is_told_why_the_clock_stands_and_can_sit_down_in_a_pause(tab):
    host = await tab().host()
    await host.tap("add-bot")
    for players in (2, 3):
        await host.see(lambda _, players=players: len(screen.names(host)) == players)
        await host.tap("add-bot")
    await host.see(lambda _: len(screen.names(host)) == 4)
    await host.tap("start")
    await host.find("pause")
    table, watcher = host.path, await tab().join(host.path, "Ben")
    await host.open("/rules")
    await watcher.see(lambda _: watcher.document.first("headline").text == en("stopped-empty"))

    await host.open(table)
    await host.tap("pause")
    await watcher.see(lambda _: watcher.document.first("prompt").text == en("step-paused"))
    await watcher.tap("predict-fate")
    await watcher.tap("guess")
    await watcher.tap("take-over")
    await watcher.tap("free-seat")
    await watcher.see(lambda _: len(screen.my_traits(watcher)) == 7)
    assert watcher.document.first("headline").text == en("step-paused")


async def test_mangled_links_open_their_page(tab):
    host, guest = await tab().host(), tab()
    for tail in (".", "/", "/.", "/)", "&fbclid=IwAR123456789012", "?utm=1.", "%20at%2020:00", "»", "%E2%80%8E", ",go"):
        await guest.open(host.path + tail)
        assert guest.document.first("welcome"), tail
    for tail in ("/tv.", "/tv/", "/TV", "/tv&fbclid=a/b", "//tv)"):
        assert (await guest.status(host.path.upper() + tail))[:2] == (200, f"{host.path}/tv"), tail
    for path, meant in (("/rules.", "/rules"), ("/&fbclid=1", "/"), ("/check/", "/check")):
        assert (await guest.status(path))[:2] == (200, meant)
    with pytest.raises(aiohttp.ClientResponseError, match="404"):
        await guest.open("/nothing.")


async def test_a_page_that_was_offline_during_a_deletion_forgets_the_words_too(tab):
    host = await tab().host()
    guest = await tab().join(host.path, "Ben")
    for players in (2, 3):
        await host.see(lambda _, players=players: len(screen.names(host)) == players)
        await host.tap("add-bot")
    await host.see(lambda _: len(screen.names(host)) == 4)
    await host.tap("start")
    await guest.see(screen.my_traits)
    await guest.tap("send", "my secret")
    await host.see(lambda _: "my secret" in repr([*host.document, host.document.values]))
    await host.leave(LOST_LINK)
    await guest.open("/history")
    await guest.tap("forget")
    await guest.tap("confirm")
    await guest.says("ended-deleted")
    await host.dial()
    await host.see(lambda _: not re.search(r"my secret|\bBen\b", repr(list(host.document))))


async def test_a_mangled_link_is_repaired_under_a_sub_path():
    async with Server("--public-url", "https://games.example/shelter") as server, aiohttp.ClientSession() as http:
        answer = await http.get(f"{server.url}/shelter/rules.?a=1", ssl=False, allow_redirects=False)
        assert answer.headers["Location"] == "/shelter/rules?a=1"
