"""What a table's pages share stays right for one that comes late, comes back, or outlasts a player."""

import json

import pytest

from harness.crowd import screen
from tests.pages.tab import LOST_LINK

pytestmark = pytest.mark.asyncio(loop_scope="module")

NAMES = ("Benedict", "Cy", "Di", "Ed")


async def started(tab, preset=None):
    host = await tab().host()
    if preset:
        await host.tap(preset)
    guests = [await tab().join(host.path, name) for name in NAMES]
    await host.see(lambda _: len(screen.names(host)) == 1 + len(NAMES))
    await host.tap("start")
    for each in (host, *guests):
        await each.see(screen.my_traits)
    return host, *guests


async def skip_until(host, condition):
    while not condition():
        moment = screen.moment(host)
        await host.tap("skip")
        await host.see(lambda _, moment=moment: screen.moment(host) != moment)


def to_say(page):
    """As `presenter_caption.js` puts it together: the captions, with the seconds that each is given."""
    props = next(each.props for each in page.document if each.tag == "nicegui-presenter_caption")
    later = [line for line in page.document.values["lines"] if line["id"] > props["after"]]
    lines = later if later == page.document.values["lines"] else [*json.loads(props["opening"]), *later]
    return [(line["caption"], line["seconds"]) for line in lines]


async def delete_data(page):
    await page.open("/history")
    await page.tap("forget")
    await page.tap("confirm")
    await page.says("ended-deleted")


async def test_a_deleted_persons_name_leaves_the_presenters_lines_and_the_others_stay(tab):
    host, benedict, *_ = await started(tab)
    await skip_until(host, lambda: host.document.first("headline").text == "Benedict")
    await host.tap("pause")
    await (earlier := tab()).open(f"{host.path}/tv")
    assert "Benedict" in repr(to_say(earlier))
    await delete_data(benedict)
    await (later := tab()).open(f"{host.path}/tv")
    for page in (host, earlier, later):
        await page.catch_up()
        assert "Benedict" not in repr([to_say(page), page.document.values, list(page.document)])
    assert any("bot" in caption and seconds for caption, seconds in to_say(host))


async def test_a_page_that_was_away_does_not_say_what_it_missed_over_the_speaker(tab):
    host, *guests = await started(tab)
    await skip_until(host, lambda: screen.rounds(host) and screen.rounds(host)[0] == 2)
    for each in guests:
        await each.catch_up()
    speaker = next(each for each in (host, *guests) if each.document.first("reveal"))
    away, present, *_ = [each for each in guests if each is not speaker]
    before = to_say(present)
    await away.leave(LOST_LINK)
    await present.see(lambda _: "offline" in repr(present.document.values))
    await speaker.tap("reveal")
    await present.see(lambda _: len(to_say(present)) > len(before))
    await away.dial()
    await away.catch_up()
    assert [seconds for _, seconds in to_say(away)] == [0]


async def test_news_that_closes_a_shared_screen_is_announced_once(tab):
    host, benedict, *_ = await started(tab, "preset-room")
    await tab(benedict).open(f"{host.path}/tv")
    last = await tab().join(host.path, "Flo")
    await host.press(
        next(x for x in host.document.all("person") if "Benedict" in x.props["label"]), screen.moment(host)
    )
    await host.tap("remove-out")
    await host.tap("confirm")
    await benedict.says("refusal-removed")
    await last.catch_up()
    assert sum("Benedict" in caption for caption, _ in to_say(last)) == 1


async def test_whoever_was_ready_and_has_quit_is_not_shown_as_ready(tab):
    host, benedict, *_ = await started(tab)
    await benedict.tap("done")
    await host.see(lambda _: screen.badges(host, 1) == {"ready"})
    await benedict.open_menu()
    await benedict.tap("leave")
    await benedict.tap("leave-out")
    await host.see(lambda _: "quit" in screen.badges(host, 1))
    assert screen.badges(host, 1) == {"quit"}
