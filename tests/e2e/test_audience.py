"""The watch link in a browser."""

import re

from playwright.sync_api import expect

from harness.browser.friends import LAPTOP, Evening
from shelter.i18n.translator import translator

ru, en = translator("ru"), translator("en")
WORDS_ARE_WHOLE = r"""() => document.fonts.status === "loaded" &&
    document.querySelector(".watch-main").style.fontSize &&
    [...document.querySelectorAll(".watch-traits .item-text")].every(({ firstChild: text }) =>
        [...text.data.matchAll(/\p{L}+/gu)].every((word) => {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            return range.getClientRects().length === 1;
        }))"""


def test_an_audience_follows_votes_outlasts_a_restart_and_is_sent_away(own_server, friend):
    server = own_server()
    evening = Evening(server, [host := friend()], bots=3)
    link = host["watch-link"].get_attribute("data-url")
    fan, screen = friend(locale="en-GB"), friend(device=LAPTOP)
    fan.page.goto(f"{link.replace('/w/', '/W/')}).")
    screen.page.goto(f"{link}/tv/")
    expect(fan["seat"]).to_have_count(4)
    expect(screen["watch-qr"]).to_have_attribute("src", re.compile("^data:image/svg"))

    evening.change(host.unfold("invitation-hidden"), "invitation-hidden")
    expect(host.page.locator(".invitation .code, .invitation .qr")).to_have_count(0)
    expect(host["invitation"]).to_be_hidden()

    game = evening.start("mode-quick", "audience-vote").play_until("vote")
    expect(fan["headline"]).to_have_text(en("phase-vote"))
    expect(fan["countdown"]).to_have_text(re.compile(r"^\d:\d\d$"))
    expect(fan["caption"]).not_to_be_empty()
    evening.change(host.panel("menu"), "pause")
    fan["poll-vote"].first.click()
    expect(host["poll"]).to_have_text(ru("poll-total", name=host.name, count=1))
    with host.context.new_page() as home:
        home.goto(server.url)
        home.wait_for_function("window.did_handshake")
        home.get_by_test_id("change-name").click()
        host.name = "Анна"
        home.get_by_test_id("name").fill(host.name)
        home.get_by_test_id("name").press("Enter")
        expect(host["poll"]).to_have_text(ru("poll-total", name=host.name, count=1))
    fan["poll-vote"].last.click()
    expect(fan["poll-vote"].last).to_have_attribute("aria-pressed", "true")
    target = game.phase.candidates[-1]
    standing = ru("poll-total", name=evening.state.members[target].name, count=1)
    expect(host["poll"]).to_have_text(standing)
    expect(screen["poll-vote"].last.locator("output")).to_have_text("1")

    server.kill()
    expect(fan["offline"]).to_be_visible()
    before = host.page.evaluate("clientId")
    server.start()
    host.page.wait_for_function("(before) => clientId !== before", arg=before)
    expect(fan["offline"]).to_be_hidden()
    expect(host["poll"]).to_have_text(standing)
    evening.change(host.panel("menu"), "unpause")
    evening.play_until("epilogue")
    assert next(entry.audience for entry in server.log(evening.code) if hasattr(entry, "audience")) == target
    expect(fan["log"]).to_contain_text(en("poll-votes", count=1))
    expect(fan["verdict"]).to_have_text(en(f"verdict-{evening.game.phase.outcome.score.verdict}"))
    expect(fan["verdict"]).to_be_visible()
    expect(screen["story"].get_by_text(ru("epilogue-sealed"))).to_be_visible()
    expect(screen["verdict"]).to_be_hidden()
    assert evening.code not in fan.page.content() + screen.page.content()

    evening.caught_up(host)
    evening.change(host.panel("menu").tap("watch-renew"), "confirm")
    expect(fan["problem"]).to_have_text(en("refusal-watch-link-ended"))
    expect(screen["problem"]).to_have_text(ru("refusal-watch-link-ended"))
    expect(host["watch-link"]).not_to_have_attribute("data-url", link)
    assert "Traceback" not in server.output


def test_the_streams_screen_breaks_no_word_of_twenty_players(server, friend):
    evening = Evening(server, [host := friend()], bots=19)
    link = host["watch-link"].get_attribute("data-url")
    evening.start("mode-quick").play_until("discussion")
    screen = friend(device=LAPTOP)
    screen.page.goto(f"{link}/tv")
    expect(screen["seat"]).to_have_count(20)
    screen.page.wait_for_function(WORDS_ARE_WHOLE)
