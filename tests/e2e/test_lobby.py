"""The lobby's presets and house rules, and an evening around one television."""

from playwright.sync_api import expect

from harness.browser.friends import LAPTOP, Evening
from harness.server_process import until
from shelter.i18n.translator import translator
from shelter.packs import builtin_pack
from shelter.rules.house_rules import HOUSE_RULES, Kind
from shelter.rules.options import Options, Order
from shelter.rules.phases import Speech
from tests.e2e.layout import LAYOUT, TELEVISION

ru, en = translator("ru"), translator("en")
COUNT_CAPTURES = """window.captures = 0;
    navigator.mediaDevices.getUserMedia = async () => { captures++; throw new DOMException("", "NotAllowedError"); }"""


def test_house_rules_are_one_tap_away_reach_the_guests_and_come_back_at_the_next_table(server, friend):
    host, guest = friend(), friend(locale="en-GB")
    evening = Evening(server, [host, guest], bots=2)
    catastrophe = next(each for each in builtin_pack().catastrophes if not each.mature)
    expect(host["harsh"]).to_be_hidden()
    expect(guest["house-rule"]).to_have_count(0)

    host.tap("fold-rules")
    for typed in ("5", "полминуты", "", "-30"):
        host["vote-seconds"].fill(typed)
        host["vote-seconds"].blur()
        expect(host["message"]).to_have_text(ru("bad-seconds", clock=ru("house-vote"), least=10, most=600))
        expect(host["vote-seconds"]).to_have_value("45")
    host["vote-seconds"].fill(" 1:30")
    host.tap("harsh").tap("cards-off", ru("card-gag")).tap("extra-traits", ru("trait-second-baggage"))
    host["catastrophe"].select_option(catastrophe.id)
    host["seats"].select_option("6")
    expect(host["vote-seconds"]).to_have_value("90")
    expect(host["prompt"]).to_have_text(ru("step-need-players", count=3))
    expect(host.page.locator(".prompt-hint")).to_have_text(ru("step-need-for-seats", seats=6))
    expect(host.tap("start")["message"]).to_have_text(ru("refusal-too-many-seats"))
    host["seats"].select_option("")

    host.tap("fold-order")["order"].select_option("fixed")
    host["seat-up"].nth(1).click()
    expect(guest["seat"].first).to_contain_text("Боря")
    host["seat-in-order"].last.locator("select").select_option("0")
    expect(guest["seat"].locator(".tile-name")).to_have_text(["Шуруп", "Боря", "Аня", "Гайка"])
    expect(host["seat-in-order"].first.locator("select")).to_have_value("0")
    evening.change(host, "shuffle-seats")

    told = ["90 s", en("house-order-fixed-text"), en("card-gag"), en("trait-second-baggage"), en("house-harsh-text")]
    expect(guest["house-rule"]).to_have_text([told[0], en.of(catastrophe.title), *told[1:]])
    chosen = Options(
        vote=90,
        catastrophe=catastrophe.id,
        order=Order.FIXED,
        cards_off=("gag",),
        extra_traits=("second-baggage",),
        harsh=True,
    )
    assert evening.start().game.options == chosen
    expect(guest.page.locator(".scene").get_by_test_id("house-rule")).to_have_text(told)

    host.open(server.url).tap("create-table").sees_phase("lobby")
    code = host.page.url.rpartition("/")[2]
    assert server.state(code).options == chosen
    expect(host["fold-rules"]).to_contain_text(ru("house-harsh"))
    host.page.wait_for_function("window.did_handshake")
    expect(host.tap("reset-settings")["fold-rules"]).to_contain_text(ru("fold-rules-text"))
    expect(host["reset-settings"]).to_have_count(0)
    assert server.state(code).options == Options()


def test_in_one_room_the_shared_screen_is_the_table_and_a_phone_is_a_hand(server, friend):
    host, guest = friend(), friend()
    guest.context.add_init_script(COUNT_CAPTURES)
    evening = Evening(server, [host], bots=2, call=True)
    expect(host.tap("preset-room")["open-screen"]).to_have_attribute("href", f"/t/{evening.code}/tv")
    expect(host["preset-room"]).to_have_attribute("aria-pressed", "true")
    screen = friend("Экран", TELEVISION).open(f"{evening.url}/tv")
    expect(host["screen-is-open"]).to_be_visible()
    expect(screen["invitation"]).to_be_visible()
    evening.friends.append(guest.join(evening.url))
    expect(guest["plan"].filter(has_text=ru("preset-room-guests"))).to_be_visible()

    evening.start().play_until(lambda game: game.round.number == 2 and game.phase == Speech(3, owes_trait=True))
    evening.caught_up(guest, screen)
    expect(guest["reveal"].first).to_be_in_viewport()
    expect(guest["my-trait"].first).to_be_in_viewport()
    expect(guest["seat"].first).to_be_hidden()
    expect(screen["seat"].first).to_be_visible()
    assert guest.page.evaluate(LAYOUT) == []
    assert guest.page.evaluate("captures") == 0
    expect(guest["call"]).to_be_hidden()
    expect(guest.panel("compare").page.locator(".compared").first).to_be_in_viewport()


def test_the_menu_makes_way_for_the_turn_that_its_host_skips_to(evening):
    evening = evening(1, bots=3).start()
    host = evening.host
    while getattr(evening.game.phase, "speaker", None) != 0:
        evening.caught_up()
        with host.panel("menu").hurrying():
            evening.change(host, "skip")
    expect(host["skip"]).to_be_hidden()


def test_presets_add_up_and_come_off(server, friend):
    host = friend(device=LAPTOP)
    evening = Evening(server, [host])
    host.tap("preset-party").tap("preset-club")
    until(lambda: evening.state.options.family and evening.state.options.harsh)
    expect(host["mode-quick"]).to_have_attribute("aria-pressed", "true")
    expect(host["preset-club"]).to_have_attribute("aria-pressed", "true")
    expect(host["speech-seconds"], "Quick fixes it").to_have_count(0)
    host.tap("preset-party").tap("preset-club")
    until(lambda: evening.state.options == Options())

    for name, rule in HOUSE_RULES.items():
        testid = name.replace("_", "-") + ("-seconds" if rule.kind is Kind.SECONDS else "")
        expect(host.unfold(testid)[testid].first, name).to_be_visible()


def test_a_guest_is_pointed_to_chosen_seats_which_are_told_once(server, friend):
    Evening(server, [host := friend(), guest := friend()], bots=2)
    host.unfold("seats")["seats"].select_option("3")
    expect(guest.page.get_by_text(ru("step-house-rules-hint", count=1))).to_be_in_viewport()
    expect(guest["plan"].filter(has_text=ru("plan-seats-text", players=4, seats=3))).to_be_visible()
    expect(guest["house-rule"]).to_have_count(0)
