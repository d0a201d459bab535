"""On a slow link, a tap is made on a page that the server has since redrawn."""

import pytest

from harness.crowd import screen

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_start_counts_though_the_last_player_was_not_yet_shown(tab):
    host = await tab().host()
    start = await host.find("start")
    for _ in range(3):
        await host.tap("add-bot")
    await host.see(lambda _: len(screen.names(host)) == 4)
    await host.press(start, screen.moment(host))
    await host.see(lambda _: screen.phase(host) == "intro")


async def test_a_tap_that_left_before_the_page_heard_of_a_pause_still_counts(tab):
    host = await tab().host()
    for _ in range(3):
        await host.tap("add-bot")
    await host.see(lambda _: len(screen.names(host)) == 4)
    await host.tap("start")
    await host.see(lambda _: screen.phase(host) == "intro")
    skip, intro = await host.find("skip"), screen.moment(host)
    await host.tap("pause")
    await host.find("unpause")
    await host.press(skip, intro)
    await host.see(lambda _: screen.moment(host) != intro)
