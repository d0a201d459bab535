"""The shared screen as seen from a sofa. `test_look.py` has it with a full table."""

from playwright.sync_api import expect

from harness.browser.friends import Evening
from harness.server_process import until
from shelter.i18n.translator import translator
from shelter.rules.phases import name_of
from tests.e2e.layout import LAYOUT, LONG_NAMES, NEXT_FRAME, SOFA, STILL, TELEVISION

ru = translator("ru")
RECORD_FITS = """() => {
  window.fits = [];
  const record = (box) => new MutationObserver(() => fits.push(+box.style.getPropertyValue("--fit")));
  for (const box of document.querySelectorAll(".scene, .seats")) record(box).observe(box, { attributes: true });
}"""


def faults(screen):
    screen.page.wait_for_function(STILL)
    screen.page.evaluate(NEXT_FRAME)
    return screen.page.evaluate(SOFA) + screen.page.evaluate(LAYOUT)


def test_four_players_traits_take_the_room_of_missing_cameras_and_of_those_who_are_out(server, friend):
    evening = Evening(server, [friend(LONG_NAMES[0])], bots=3).start()
    screen = friend(device=TELEVISION).open(f"{evening.url}/tv")
    evening.play_until(lambda game: name_of(game.phase) == "vote" and not all(each.alive for each in game.players))
    evening.caught_up(screen)
    assert faults(screen) == []

    size = screen["open-trait"].locator("visible=true").first.evaluate("(text) => getComputedStyle(text).fontSize")
    assert float(size.removesuffix("px")) > 30
    out, living = (
        screen.page.locator(each).first.bounding_box() for each in ("[data-state=out]", ".tile:not([data-state])")
    )
    assert out["height"] < living["height"] / 8

    android = {"viewport": {"width": 960, "height": 540}, "is_mobile": True, "device_scale_factor": 2}
    television = friend(device=android).open(f"{evening.url}/tv")
    television.page.wait_for_function("innerWidth === 1920")
    assert faults(television) == []


def test_it_counts_the_votes_and_names_the_last_few_who_are_awaited(server, friend):
    evening = Evening(server, [friend(), friend()], bots=2).start("mode-hardcore")
    screen = friend(device=TELEVISION).open(f"{evening.url}/tv")
    server.let_bots_move(evening.code, evening.play_until("vote").phase_id)
    expect(screen["awaited"]).to_have_text(
        ru("progress-voted", done=2, of=4) + ru("move-on-awaited", names="Аня, Боря")
    )
    evening.move(0)
    expect(screen["awaited"]).to_have_text(ru("progress-voted", done=3, of=4) + ru("move-on-awaited", names="Боря"))
    assert faults(screen) == []
    evening.play_until("last-word")
    expect(screen["awaited"]).to_have_count(0)


def test_a_vote_that_lands_or_a_card_that_turns_over_shrinks_no_text(server, friend):
    evening = Evening(server, [friend()], bots=3).start("open-votes")
    screen = friend(device=TELEVISION | {"reduced_motion": "no-preference"}).open(f"{evening.url}/tv")
    screen.page.evaluate(RECORD_FITS)
    evening.play_until("last-word")
    evening.caught_up(screen)
    assert screen.page.evaluate("Math.min(...fits)") == 1


def test_its_sound_banner_covers_nothing_and_offline_it_promises_no_seat(server, friend):
    evening = Evening(server, [friend(camera=True)], bots=3, call=True)
    screen = friend(device=TELEVISION)
    # Whatever Playwright evaluates in a page counts as a tap there.
    untouched = screen.context.new_cdp_session(screen.page)
    screen.page.goto(f"{evening.url}/tv")

    def evaluate(expression):
        return untouched.send("Runtime.evaluate", {"expression": expression, "returnByValue": True})["result"].get(
            "value"
        )

    top = until(lambda: evaluate("document.querySelector('[data-problem=autoplay]')?.getBoundingClientRect().top"))
    assert evaluate("document.querySelector('.table').getBoundingClientRect().bottom") <= top + 1
    assert evaluate(SOFA) == []

    screen.context.set_offline(True)
    expect(screen["offline"]).to_have_text(ru("screen-offline"))
    assert faults(screen) == []
    header = screen.page.locator(".top").bounding_box()
    assert screen["offline"].bounding_box()["y"] >= header["y"] + header["height"]
