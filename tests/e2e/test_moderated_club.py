"""A club's evening with a moderator, from the club's link to its standings."""

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from harness.browser.friends import Evening
from shelter.i18n.translator import translator
from shelter.rules.pack import Trait
from shelter.rules.phases import Speech

ru = translator("ru")


def step_in(evening, tool, *taps):
    """`taps` are a test id with its text, or None; the last one changes the table."""
    host = evening.host.tap("intervene").tap(tool)
    *before, last = taps
    for tap in before:
        host.tap(*tap)
    evening.change(host, *last)


def test_a_moderated_club_game(server, friend):
    anya, borya = friend("Аня"), friend("=1+1")
    evening = Evening(server, [anya], bots=3)
    evening.change(anya.unfold("club-game").tap("club-game"), "confirm")
    for switch in ("moderator", "moderator-sees"):
        evening.change(anya, switch)
    club_page = anya.context.new_page()
    club_page.goto(anya["lobby-club"].evaluate("(link) => link.href"))
    link = club_page.get_by_test_id("club-link").evaluate("(link) => link.pathname")
    club_page.wait_for_url(f"**{link}")
    club_page.close()

    expect(borya.open(server.url + link)["tonight"]).to_contain_text("За столом: 1")
    borya.tap("tonights-table").join(evening.url)
    evening.friends.append(borya)
    expect(borya["plan"].filter(has_text=ru("plan-moderator-sees"))).to_be_visible()
    expect(borya["seat"]).to_have_count(4)
    expect(borya["moderator-tile"]).to_contain_text("Аня")
    game = evening.start("mode-hardcore").play_until(lambda game: game.phase == Speech(3, owes_trait=False))

    step_in(evening, "deal-card", ("target", "=1+1"), ("new-card", ru("trait-health")), ("confirm",))
    health = evening.game.players[3].closed[Trait.HEALTH].text["ru"]
    assert health != game.players[3].closed[Trait.HEALTH].text["ru"]
    expect(borya["my-trait"].nth(2)).to_have_text(health)
    expect(anya.panel("secrets")["secret"].filter(has_text=health)).to_have_count(1)
    assert game.players[0].closed[Trait.FACT].text["ru"] not in borya.page.content()
    anya.tap("close-secrets")

    step_in(evening, "set-seats", ("seat-count", "3"))
    told = ru("log-act-set-seats", seats=3)
    expect(borya["message"]).to_contain_text(told)
    evening.caught_up(anya)
    expect(anya["message"].filter(has_text=told)).to_have_count(0)
    step_in(evening, "open-vote", ("confirm",))
    if evening.play_until("last-word").phase.speaker == 3:
        evening.change(borya, "done")
    while not evening.game.phase.finished:
        server.wind(1)
    expect(borya["prompt"]).to_have_text(ru("step-doors-wait"))
    evening.change(anya, "hold")
    evening.change(anya.tap("reinstate"), "confirm")
    assert evening.game.living == (0, 1, 2, 3)
    evening.change(anya, "resume")

    step_in(evening, "give-floor", ("target", "=1+1"))
    expect(anya["headline"]).to_have_text("=1+1")
    evening.change(borya, "done")
    expect(borya["log"]).to_contain_text(ru("log-act-give-floor", name="=1+1"))
    evening.play_until("epilogue")

    borya.open(server.url).tap("clubs").tap("my-club")
    expect(borya["standings-line"].locator("th")).to_have_text(["=1+1"])
    expect(borya["club-link"]).to_have_count(0)
    with borya.page.expect_download() as download:
        borya.tap("export")
    with download.value.path().open("rb") as file:
        assert [(cell.value, cell.data_type) for cell in load_workbook(file).active[2][1:3]] == [
            ("=1+1", "s"),
            (1, "n"),
        ]

    anya.open(server.url + link).tap("club-new-season").tap("confirm")
    expect(anya["season-2"]).to_have_attribute("aria-pressed", "true")
    expect(anya["standings-line"]).to_have_count(0)
    expect(anya.tap("season-all")["standings-line"]).to_have_count(1)
    anya.tap("club-renew").tap("confirm")
    expect(anya["club-link"]).not_to_contain_text(link)
    assert borya.page.goto(server.url + link).status == 404


@pytest.mark.slow
def test_the_clubs_page_waits_for_tonights_table_where_the_moderator_is_on_camera(server, friend):
    anya, borya = friend(camera=True), friend(camera=True)
    anya.enter(server.url).tap("clubs")["club-name"].fill("<b>Пятница</b>")
    expect(anya.tap("found-club")["club"]).to_have_text("<b>Пятница</b>")
    expect(borya.open(anya.page.url)["tonight"]).to_contain_text(ru("tonight-none"))

    anya.tap("open-club-table").sees_phase("lobby")
    borya.tap("tonights-table")["name"].fill(borya.name)
    borya.tap("enter").sees_phase("lobby")
    anya.tile(borya.name).locator(".tile-name").click()
    anya.tap("person", borya.name).tap("make-moderator")
    expect(borya["prompt"]).to_have_text(ru("step-moderating"))
    expect(anya["moderator-tile"].locator("[data-pictured]")).to_be_visible()
    expect(anya["moderator-tile"].locator("[data-badge=not-heard]")).to_have_count(0)
    expect(borya.tile(anya.name).locator("[data-pictured]")).to_be_visible()
