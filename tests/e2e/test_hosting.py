"""The host's tools, on a phone."""

from playwright.sync_api import expect

from shelter.i18n.translator import translator
from shelter.rules.phases import Speech
from shelter.state.codes import spaced

ru = translator("ru")


def test_the_lobby_shows_the_invitation_the_settings_and_the_plan(evening):
    evening = evening(2, bots=1)
    anya, borya = evening.friends
    expect(anya["invitation"]).to_have_text(evening.url)
    expect(anya.page.get_by_text(spaced(evening.code))).to_be_visible()
    expect(anya.tap("start")["message"]).to_have_text(ru("refusal-too-few-players"))

    for testid in ("add-bot", "add-bot", "add-bot", "speech-90", "discussion-60", "family", "goals"):
        evening.change(anya.unfold(testid), testid)
        assert anya["message"].count() == 0
    expect(borya["plan"]).to_contain_text(["3 на 6 игроков", "мин", "0 · 0 · 1 · 1 · 1", "Речь 90 с"])
    expect(borya["plan"].last).to_contain_text(ru("setting-family"))
    for testid in ("start", "add-bot", "mode-quick"):
        expect(borya[testid]).to_have_count(0)

    anya.panel("menu").tap("person", "Гайка").tap("remove-bot")
    expect(borya["seat"]).to_have_count(5)
    borya.panel("menu").tap("leave").tap("stand-up")
    expect(anya["seat"]).to_have_count(4)
    expect(anya.page.locator(".prompt-hint")).to_have_text("Без места: Боря")
    expect(borya["prompt"]).to_have_text(ru("step-sit-down"))
    borya.tap("sit-down")
    expect(anya.tile("Боря")).to_be_visible()

    borya.page.goto("about:blank")
    expect(anya.tile("Боря")).to_contain_text(ru("badge-offline"))
    anya.panel("menu").tap("person", "Боря").tap("clear-seat")
    expect(anya["seat"]).to_have_count(4)
    expect(borya.join(evening.url).tile("Боря")).to_be_attached()


def test_a_tap_on_a_name_outlines_that_person_in_a_panel(evening):
    evening = evening(2, bots=10)
    anya, borya = evening.friends
    last = evening.state.members[-1].name

    def outlined_for(friend):
        friend.page.evaluate(
            "() => { Element.prototype.animate = function (to) { if (to.outline) window.outlined = this; }; }"
        )
        friend.tile(last).locator(".tile-name").click()
        friend.page.wait_for_function("window.outlined")
        shown = friend.page.evaluate("[outlined.dataset.testid, outlined.innerText]")
        bottoms = "[outlined, outlined.closest('.panel-body')].map((each) => each.getBoundingClientRect().bottom)"
        own, panels = friend.page.evaluate(bottoms)
        assert own + 2 <= panels, "the outline is not clipped"
        friend.page.keyboard.press("Escape")
        return shown

    assert outlined_for(anya) == ["person", last]
    assert ru("audience-none") in outlined_for(borya)[1]

    evening.start().play_until(lambda game: isinstance(game.phase, Speech) and game.phase.speaker == 0)
    evening.caught_up()
    assert last in outlined_for(borya)[1]


def test_pause_more_time_skip_and_the_end_of_a_game(server, evening):
    evening = evening(2, bots=2).start()
    anya, borya = evening.friends
    expect(borya.panel("menu")["pause"]).to_have_count(0)

    evening.change(anya.panel("menu"), "pause")
    for testid in ("headline", "prompt"):
        expect(borya[testid]).to_have_text(ru("step-paused"))
    expect(borya["done"]).to_have_count(0)
    stood_at = borya["countdown"].inner_text()
    server.wind(300)
    evening.change(anya, "add-time")
    minutes, seconds = map(int, stood_at.split(":"))
    expect(borya["countdown"]).to_have_text("{}:{:02}".format(*divmod(60 * minutes + seconds + 30, 60)))
    evening.change(anya, "resume")
    expect(borya["done"]).to_be_visible()

    evening.change(anya, "skip")
    assert isinstance(evening.game.phase, Speech)
    evening.caught_up(anya)
    anya.panel("menu").tap("end-game").tap("cancel")
    expect(anya["confirm"]).to_have_count(0)
    assert evening.game
    anya.panel("menu").tap("end-game").tap("confirm")
    borya.sees_phase("lobby")
    expect(borya["my-trait"]).to_have_count(0)


def test_mute_replace_remove_and_hand_over(evening):
    evening = evening(4).start()
    anya, borya, vera, gleb = evening.friends

    anya.panel("menu").tap("person", "Боря").tap("mute-person")
    expect(vera.tile("Боря")).to_contain_text(ru("badge-muted"))
    borya.panel("log")["chat"].fill("а я всё равно")
    expect(borya.tap("send")["message"]).to_have_text(ru("refusal-muted"))
    expect(borya["chat"]).to_have_value("а я всё равно")

    anya.panel("menu").tap("person", "Боря").tap("replace-with-bot").tap("confirm")
    expect(borya["my-trait"]).to_have_count(0)
    expect(vera.tile("Боря")).to_contain_text(ru("badge-bot"))
    borya.tap("take-over").tap("free-seat", "Боря")
    expect(borya["my-trait"]).to_have_count(7)

    anya.panel("menu").tap("person", "Глеб").tap("remove-out").tap("confirm")
    expect(gleb["problem"]).to_have_text(ru("refusal-removed"))
    expect(vera.tile("Глеб")).to_contain_text(ru("badge-quit"))
    assert gleb.page.goto(evening.url).status == 403
    assert gleb.page.goto(f"{evening.url}/tv").status == 403

    anya.panel("menu").tap("person", "Вера").tap("hand-over").tap("confirm")
    expect(vera.panel("menu")["pause"]).to_be_visible()
    expect(anya["pause"]).to_have_count(0)

    anya.panel("menu").tap("leave").tap("leave-to-bot")
    expect(anya["problem"]).to_have_text(ru("you-left"))
    expect(vera.tile("Аня")).to_contain_text(ru("badge-bot"))


def test_a_locked_table_and_a_renewed_invitation_keep_strangers_out(server, evening, friend):
    evening = evening(2)
    (anya, borya), stranger, television = evening.friends, friend(), friend()
    television.open(f"{evening.url}/tv")

    evening.change(anya.panel("menu"), "locked")
    stranger.page.goto(evening.url)
    expect(stranger["problem"]).to_have_text(ru("refusal-table-locked"))
    evening.change(anya, "locked")

    anya.tap("renew").tap("confirm")
    expect(borya["invitation"]).not_to_have_text(evening.url)
    renewed = borya["invitation"].inner_text()
    expect(borya.page).to_have_url(renewed)
    expect(television["problem"]).to_have_text(ru("screen-link-renewed"))
    stranger.page.goto(evening.url)
    expect(stranger["problem"]).to_have_text(ru("refusal-unknown-table"))
    borya.open(evening.url).sees_phase("lobby")
    expect(stranger.join(renewed)["seat"]).to_have_count(3)
