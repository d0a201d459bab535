"""Reloads, sleeping phones, second tabs, other devices and namesakes."""

import re
import time

import pytest
from playwright.sync_api import expect

from harness.browser.friends import Evening
from harness.server_process import until
from shelter.i18n.translator import translator
from shelter.rules.clock import HeldBy
from shelter.rules.phases import Speech, name_of
from shelter.rules.view import awaited
from shelter.state.presence import GRACE, HOST_GRACE
from tests.e2e.flaky_link import FlakyLink

ru = translator("ru")


@pytest.fixture
def on_lte(server, friend):
    """Аня hosts, and Боря has joined over a link that can be broken."""
    link = FlakyLink(server.process.port)
    evening = Evening(server, [friend()])
    evening.friends.append(friend().join(f"{link.url}/t/{evening.code}"))
    for _ in range(2):
        evening.change(evening.host, "add-bot")
    yield evening.start("mode-hardcore"), link
    link.close()


def speech_of(seat):
    return lambda game: isinstance(game.phase, Speech) and game.phase.speaker == seat


def seconds_left(friend):
    minutes, seconds = friend["countdown"].inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_a_reload_a_closed_tab_and_a_second_tab_are_all_the_same_player(server, evening):
    evening = evening(3, bots=1).start("mode-hardcore")
    anya, borya, _ = evening.friends
    expect(borya["my-trait"]).to_have_count(7)
    card = borya["my-trait"].all_text_contents()

    borya.page.reload()
    expect(borya["my-trait"]).to_have_text(card)
    borya.page.close()
    expect(anya.tile("Боря")).to_contain_text(ru("badge-offline"))
    borya.page = first_tab = borya.context.new_page()
    expect(borya.open(evening.url)["my-trait"]).to_have_text(card)
    expect(anya.tile("Боря")).not_to_contain_text(ru("badge-offline"))

    evening.play_until("vote")
    borya.page = borya.context.new_page()
    evening.vote(borya.open(evening.url), "Аня")
    expect(first_tab.get_by_test_id("prompt")).to_have_text(ru("step-voted", name="Аня"))
    expect(first_tab.get_by_test_id("vote")).to_have_count(0)
    borya.page.close()
    evening.vote(anya, "Боря")
    assert server.online(evening.code) == ["Аня", "Боря", "Вера"]
    expect(anya["seat"]).to_have_count(4)


def test_a_phone_asleep_for_ten_minutes_wakes_on_the_current_screen(server, on_lte):
    evening, link = on_lte
    anya, borya = evening.friends
    evening.play_until(speech_of(1))
    expect(borya["done"]).to_be_visible()
    borya.page.evaluate("window.samePage = true")

    link.cut()
    expect(borya["offline"]).to_be_visible()
    borya.tap("done")
    until(lambda: server.online(evening.code) == ["Аня"])
    server.wind(GRACE - 5)
    assert evening.game.phase.speaker == 1
    server.wind(6)
    assert not speech_of(1)(evening.game)
    evening.play_until("discussion")
    evening.change(anya.panel("menu"), "pause")
    server.wind(600)
    evening.change(anya, "unpause")

    link.mend()
    borya.sees_phase("discussion")
    expect(borya["offline"]).to_have_count(0)
    expect(borya["done"]).to_be_visible()
    assert 1 not in evening.game.phase.ready
    assert borya.page.evaluate("window.samePage")
    expect(borya["log"]).to_have_text(anya["log"].text_content())


def test_a_click_held_up_on_the_way_never_lands_in_a_later_phase(on_lte):
    evening, link = on_lte
    anya, borya = evening.friends
    evening.play_until("discussion")
    evening.caught_up()
    link.stall()
    borya.tap("done")
    evening.change(anya.panel("menu"), "skip")
    while name_of(evening.game.phase) != "discussion":
        evening.caught_up(anya)
        evening.change(anya.panel("menu"), "skip")

    link.flow()
    evening.caught_up()
    borya.panel("log")["chat"].fill("я тут")
    borya.tap("send")
    expect(anya["log"]).to_contain_text("я тут")
    assert 1 not in evening.game.phase.ready


def test_a_vote_held_up_until_its_button_has_gone_is_said_to_be_late(on_lte):
    evening, link = on_lte
    anya, borya = evening.friends
    evening.play_until("vote")
    evening.caught_up()
    link.stall()
    borya.tap("vote", "Аня")
    while name_of(evening.game.phase).endswith("vote"):
        evening.caught_up(anya)
        evening.change(anya.panel("menu"), "skip")

    link.flow()
    expect(borya["message"]).to_have_text(ru("refusal-stale"))


def test_a_half_open_old_connection_changes_nothing_when_it_dies(server, on_lte):
    evening, link = on_lte
    anya, borya = evening.friends
    old_socket = borya.page.evaluate("socket.id")
    link.half_open()
    borya.page.wait_for_function("(old) => socket.connected && socket.id !== old", arg=old_socket)
    link.flow()

    evening.change(borya, "done")
    expect(anya.tile("Боря")).to_contain_text(ru("badge-ready"))
    server.wind(GRACE + 1)
    assert not evening.game.players[1].away
    expect(anya.tile("Боря")).not_to_contain_text(ru("badge-offline"))


def test_the_host_hands_an_abandoned_seat_to_its_owner_in_full_view(evening, friend):
    evening = evening(3, bots=1).start()
    anya, borya, vera = evening.friends
    expect(borya["my-trait"]).to_have_count(7)
    card = borya["my-trait"].all_text_contents()
    borya.context.close()
    expect(anya.tile("Боря")).to_contain_text(ru("badge-offline"))

    back = friend("Борис").join(evening.url)
    expect(back["my-trait"]).to_have_count(0)
    anya.panel("menu").tap("person", "Борис").tap("hand-seat").tap("free-seat", "Боря")

    expect(back["my-trait"]).to_have_text(card)
    expect(vera["message"]).to_have_text(ru("log-seat-handed", before="Боря", after="Борис"))


def test_namesakes_are_told_apart_and_odd_names_stay_text(server, friend):
    names = ["Аня", "Aня", "<img src=x> \u202eok\u200b", "مريم 🦊"]
    evening = Evening(server, [friend(name) for name in names]).start()
    anya = evening.host

    expect(anya["seat"]).to_have_count(4)
    shown = anya.page.locator(".tile-name").all_text_contents()
    assert shown == ["Аня", "Aня 2", "<img src=x> ok", "\u2068مريم 🦊\u2069"]
    expect(anya.page.locator('img[src="x"]')).to_have_count(0)
    evening.change(evening.friends[1], "done")
    assert evening.game.phase.ready == {1}


def test_after_two_missed_turns_the_table_stops_waiting_until_i_am_back(server, evening):
    evening = evening(2, bots=2).start("events")
    anya, borya = evening.friends
    evening.play_until(lambda game: game.phase == Speech(1, owes_trait=True))
    while not (game := evening.game).players[1].away:
        if 0 in awaited(game):
            evening.move(0)
        else:
            server.wind(5)
    assert game.round.number == 3
    expect(anya.tile("Боря")).to_contain_text(ru("badge-away"))

    opened = len(evening.game.players[1].open)
    game = evening.play_until(lambda game: game.round.number == 4 and name_of(game.phase) == "discussion")
    assert len(game.players[1].open) > opened
    evening.change(borya, "come-back")
    expect(anya.tile("Боря")).not_to_contain_text(ru("badge-away"))


def test_the_game_waits_while_everyone_is_gone_and_an_absent_host_is_succeeded(server, evening):
    evening = evening(2, bots=2).start()
    anya, borya = evening.friends
    for each in evening.friends:
        each.page.goto("about:blank")
    until(lambda: HeldBy.EMPTY_TABLE in evening.game.clock.holds)
    server.wind(HOST_GRACE * 10)

    borya.open(evening.url).sees_phase("intro")
    until(lambda: not evening.game.clock.holds)
    server.wind(HOST_GRACE + 1)
    expect(borya.panel("menu")["pause"]).to_be_visible()
    expect(anya.open(evening.url).panel("menu")["leave"]).to_be_attached()
    expect(anya["pause"]).to_have_count(0)


def test_a_page_that_opens_late_shows_the_time_left_and_counts_those_who_are_ready(server, friend):
    anya, borya, vera = friends = friend(), friend(), friend()
    evening = Evening(server, friends, bots=1).start()
    evening.play_until("discussion")
    anya.tap("done")
    expect(anya.page.locator(".prompt-hint")).to_have_text(ru("progress-ready", done=2, of=4))
    server.wind(17)
    borya.open(evening.url)
    until(lambda: abs(seconds_left(borya) - evening.game.clock.left(time.time() + server.ahead())) <= 2)
    vera.tap("done")
    expect(anya.page.locator(".prompt-hint")).to_have_text(ru("progress-ready", done=3, of=4))
    expect(borya["seat"].filter(has_text=ru("badge-ready"))).to_have_count(3)


def test_countdowns_agree_on_devices_whose_clocks_are_wrong(server, friend):
    anya, borya = friend(), friend()
    borya.context.add_init_script("{ const now = Date.now; Date.now = () => now() + 7 * 60_000; }")
    evening = Evening(server, [anya, borya], bots=2).start()
    server.wind(17)
    borya.open(evening.url)
    evening.change(anya.panel("menu"), "add-time")
    expect(borya["countdown"]).to_have_text(re.compile(r"^1:[01]\d$"))

    def agree():
        left = evening.game.clock.left(time.time() + server.ahead())
        return all(abs(seconds_left(each) - 0.5 - left) <= 1 for each in evening.friends)

    until(agree, patience=20)
