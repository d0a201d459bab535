"""The second half of a double tap does nothing of its own."""

import pytest
from playwright.sync_api import expect

from harness.server_process import until
from shelter.rules.clock import HeldBy
from shelter.rules.phases import name_of

SECOND_TAP_LANDS = """([x, y, testid]) => new Promise((resolve) => {
  const table = document.querySelector("[data-testid=table]");
  new MutationObserver(() => queueMicrotask(() => resolve(document.elementFromPoint(x, y).closest(testid) !== null)))
    .observe(table, { attributeFilter: ["data-moment"] });
})"""


def middle(locator):
    locator.click(trial=True)
    box = locator.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def double_tap(friend, testid, answered):
    """The second tap comes after the server has answered the first, as it does on a good link."""
    mouse, point = friend.page.mouse, middle(friend[testid])
    mouse.click(*point)
    answered()
    # Not by a trial click, which the page may hear as a tap.
    friend.page.wait_for_function("([x, y]) => document.elementFromPoint(x, y).closest('button')", arg=point)
    mouse.down(click_count=2)
    mouse.up(click_count=2)


@pytest.fixture
def table(evening):
    table = evening(2, bots=2).start("mode-quick")
    table.play_until(lambda game: name_of(game.phase) == "discussion" and game.round.due)
    table.caught_up()
    table.host.panel("menu")
    return table


def settled(table):
    """A later command of the same page has been carried out, so any earlier one has too."""
    table.change(table.host, "locked")
    return table.game


def test_a_double_tap_skips_one_phase_and_pauses_once(table):
    host = table.host
    double_tap(host, "skip", lambda: host.sees_phase("vote"))
    assert name_of(settled(table).phase) == "vote"

    double_tap(host, "pause", lambda: expect(host["unpause"]).to_be_visible())
    assert HeldBy.HOST in settled(table).clock.holds


def test_where_taps_are_not_counted_the_button_is_out_of_reach_as_the_phase_changes(table):
    page = table.host.page
    x, y = middle(table.host["skip"])
    page.evaluate(f"(where) => {{ window.lands = ({SECOND_TAP_LANDS})(where) }}", [x, y, "[data-testid=skip]"])
    page.mouse.click(x, y)
    assert page.evaluate("window.lands") is False
    table.host.tap("skip")
    until(lambda: name_of(table.game.phase) != "vote")
