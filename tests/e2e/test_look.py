"""Layout and accessibility, on every screen of a full table with the longest names and two extra traits."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness.browser.friends import LAPTOP, PHONE, PHONE_ON_ITS_SIDE, Evening
from shelter.i18n.translator import translator
from shelter.rules.options import MAX_PLAYERS
from shelter.rules.pack import Trait
from shelter.rules.phases import Speech, name_of
from tests.e2e.layout import (
    AS_WITH_A_CALL,
    HOLD_BUBBLES,
    LAYOUT,
    LONG_NAMES,
    NEXT_FRAME,
    SMALL_SIZES,
    SOFA,
    STILL,
    TELEVISION,
)

SIZES = [LAPTOP["viewport"], PHONE_ON_ITS_SIDE["viewport"], *SMALL_SIZES, PHONE["viewport"]]
# Not by `animationstart`, which needs a frame to be drawn while the turn lasts.
NOTE_TURNS = """window.turned = [];
new MutationObserver(() => {
  for (const { animationName, effect } of document.getAnimations()) {
    if (animationName === "turn-over") turned.push(effect.target.textContent);
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["class"] });"""
ru = translator("ru")


class Inspector:
    def __init__(self):
        self.faults = []

    def look(self, screen, friend, sizes=SIZES):
        page = friend.page
        expect(friend["flash"]).to_have_count(0)
        page.wait_for_function(STILL)
        for size in sizes:
            page.set_viewport_size(size)
            page.evaluate(NEXT_FRAME)
            faults = page.evaluate(LAYOUT) + (page.evaluate(SOFA) if size == TELEVISION["viewport"] else [])
            self.faults += [f"{screen} at {size['width']}: {fault}" for fault in faults]
        page.evaluate(HOLD_BUBBLES)
        for violation in Axe().run(page).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                self.faults += [f"{screen}: {violation['id']} at {node['html'][:120]}" for node in violation["nodes"]]


def my_turn(number):
    return lambda game: isinstance(game.phase, Speech) and (game.phase.speaker, game.round.number) == (0, number)


def test_the_pages_around_a_table(server, evening, friend):
    inspector, guest = Inspector(), friend(LONG_NAMES[1], LAPTOP)
    for path in ("/", "/rules", "/devices", f"/t/{evening(1).code}"):
        inspector.look(path, guest.open(server.url + path))
    expect(guest.enter(server.url)["create-table"]).to_be_visible()
    inspector.look("signed in", guest)
    guest.page.goto(f"{server.url}/nowhere")
    inspector.look("not found", guest)
    assert not inspector.faults, "\n".join(inspector.faults)


def test_every_phase_and_panel_of_a_full_table(server, friend):
    inspector, host, television = Inspector(), friend(LONG_NAMES[0], LAPTOP, camera=True), friend(device=LAPTOP)
    evening = Evening(server, [host])
    evening.add_bots(MAX_PLAYERS - 1, LONG_NAMES[1:])
    television.open(f"{evening.url}/tv")

    def look(screen, *, on_television=True):
        evening.caught_up(host, television)
        host.page.evaluate(AS_WITH_A_CALL, True)
        inspector.look(screen, host)
        host.page.evaluate(AS_WITH_A_CALL, False)
        inspector.faults += [f"{screen} with no call: {fault}" for fault in host.page.evaluate(LAYOUT)]
        if on_television:
            inspector.look(f"{screen} on television", television, [SIZES[0], TELEVISION["viewport"]])

    look("lobby")
    for card in host.page.locator(".folded-card summary").all():
        card.click()
    for trait in host["extra-traits"].all():
        trait.click()
    # With fewer to vote out the game is shorter, and more tiles stay full to its end.
    host.tap("harsh")["seats"].select_option(str(MAX_PLAYERS - 6))
    look("every setting", on_television=False)
    evening.start("mode-quick")
    evening.change(host.panel("menu"), "pause")
    look("menu", on_television=False)
    evening.change(host.tap("close-menu"), "resume")
    look("intro")
    for screen, reached in (("my turn", my_turn(1)), ("discussion", "discussion")):
        evening.play_until(reached)
        look(screen)
    evening.play_until(my_turn(2))
    look("opening a trait", on_television=False)
    evening.play_until("vote")
    look("vote")
    evening.play_until(lambda game: game.round.number == 3 and name_of(game.phase) in ("justification", "last-word"))
    evening.change(host.panel("menu"), "pause")
    for panel in ("card", "compare", "log", "about"):
        host.panel(panel)
        look(panel, on_television=panel == "card")
    evening.change(host, "resume")
    evening.play_until("epilogue")
    expect(host["verdict"]).to_be_visible()
    look("epilogue")
    assert not inspector.faults, "\n".join(inspector.faults)


def test_with_the_call_off_a_phone_gives_the_faces_room_to_the_traits(evening):
    evening = evening(1, bots=3).start()
    evening.play_until("discussion")
    evening.caught_up()
    picture = evening.host.page.locator(".picture").first
    assert picture.bounding_box()["height"] == 44
    evening.host.page.evaluate(AS_WITH_A_CALL, True)
    assert picture.bounding_box()["height"] > 100


def test_at_a_full_table_the_news_leaves_an_open_vote_in_sight(server, friend):
    host = friend(device=LAPTOP)
    evening = Evening(server, [host], bots=MAX_PLAYERS - 1).start("open-votes")
    server.let_bots_move(evening.code, evening.play_until("vote").phase_id)
    expect(host.page.locator(".tally-vote")).to_have_count(MAX_PLAYERS - 1)
    expect(host.page.locator(".news li")).to_have_count(2)
    expect(host["ballot"]).to_be_in_viewport(ratio=1)


def test_secrets_fold_away_and_cards_explain_themselves(evening):
    evening = evening(1, bots=3).start()
    anya = evening.host
    game = evening.play_until(my_turn(2))
    phobia = game.players[0].card(Trait.PHOBIA).text["ru"]
    anya.panel("card").tap("my-trait", phobia)
    expect(anya.page.get_by_text(ru("trait-phobia-text"))).to_be_visible()
    expect(anya["my-plan"].first).to_have_text(ru(f"card-{game.players[0].action}-text"))
    expect(anya.page.locator(".news").first).to_contain_text(ru(f"event-{game.round.event}-text"))

    anya.tap("fold").open(evening.url).panel("card")
    expect(anya["my-trait"]).to_have_count(7)
    seen = anya.page.locator("body").inner_text()
    assert [card for card in game.players[0].closed.values() if card.text["ru"] in seen] == []
    expect(anya["my-plan"].first).to_be_hidden()
    expect(anya.tap("unfold")["my-trait"].filter(has_text=phobia)).to_be_visible()


def test_a_card_turns_over_as_it_opens_and_not_again_after_a_reload(server, friend):
    host = friend(device=LAPTOP, reduced_motion="no-preference")
    host.context.add_init_script(NOTE_TURNS)
    game = Evening(server, [host], bots=3).start().play_until("speech")
    profession = game.players[1].card(Trait.PROFESSION).text["ru"]
    host.page.wait_for_function("card => turned.some((text) => text.includes(card))", arg=profession)
    host.open(host.page.url)
    expect(host["seat"].get_by_text(profession)).to_be_visible()
    assert host.page.evaluate("new Promise(requestAnimationFrame).then(() => turned)") == []


def test_a_reload_calls_to_the_ballot_only_those_who_have_not_voted(evening):
    evening = evening(2, bots=2).start("mode-hardcore")
    evening.play_until("vote")
    evening.move(1)
    host, voter = evening.friends
    for each in evening.friends:
        each.context.add_init_script(
            "new MutationObserver(() => (window.flashed ||= Boolean(document.querySelector('.flash'))))"
            ".observe(document, { subtree: true, childList: true })"
        )
        each.open(evening.url)
    host.page.wait_for_function("flashed")
    # A guest's menu comes from the server, and so after any cue.
    expect(voter.panel("menu")["leave"]).to_be_attached()
    assert not voter.page.evaluate("flashed")


def test_a_turn_by_keyboard_with_a_vibration_before_it_and_the_screen_kept_awake(server, friend):
    anya = friend()
    anya.context.add_init_script(
        "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern.length);"
        "navigator.wakeLock.request = async (kind) => (window.locked = kind);"
    )
    evening = Evening(server, [anya], bots=3).start("events")
    evening.play_until(my_turn(2))
    expect(anya["reveal"].first).to_be_visible()
    anya.page.wait_for_function("buzzes.includes(1) && buzzes.includes(3) && locked === 'screen'")

    opened = len(evening.game.players[0].open)
    while anya.page.evaluate("document.activeElement.dataset.testid") != "reveal":
        anya.page.keyboard.press("Tab")
    # A button that has only just appeared ignores presses.
    anya.page.wait_for_function(STILL)
    anya.page.keyboard.press("Enter")
    expect(anya.tile("Аня").get_by_test_id("open-trait")).to_have_count(opened + 1)

    anya["open-compare"].press("Enter")
    expect(anya.page.locator('[data-panel="compare"]')).to_be_focused()
    anya.page.get_by_role("button", name="Профессия", exact=True).click()
    expect(anya.page.locator(".compared .traits li:visible")).to_have_count(4)
    anya.page.keyboard.press("Escape")
    expect(anya["open-compare"]).to_be_focused()

    anya.panel("log").page.go_back()
    expect(anya.page.locator('[data-panel="log"]')).to_be_hidden()
    expect(anya["table"]).to_be_visible()
