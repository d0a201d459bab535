"""An audience through the tunnel, where everyone has one address."""

import asyncio
from urllib.parse import urlsplit

import pytest

from harness.crowd import screen
from harness.crowd.watcher import Watcher
from shelter.state.limits import POLL_VOTES_PER_ADDRESS


async def test_more_vote_than_one_address_may_and_the_table_sees_it(service, start, friend):
    server = start("--share-via", service.url)
    server.operator_path(service.base)
    host = friend(server.local)
    await host.create_table(server.operator_path(server.local), "Ann")
    link = (await host.see("watch-link")).props["data-url"]
    assert link.startswith(f"{service.base}/w/")
    for button in ("add-bot", "add-bot", "add-bot", "start"):
        await host.tap(button, screen.moment(host))
    await host.wait(lambda: screen.phase(host) == "intro")
    while screen.phase(host) != "vote":
        await host.tap("skip", moment := screen.moment(host))
        await host.wait(lambda: screen.moment(host) != moment)
    await host.tap("pause")

    audience = [Watcher(service.base) for _ in range(POLL_VOTES_PER_ADDRESS + 1)]
    try:
        for watcher in await asyncio.gather(*(each.open(urlsplit(link).path) for each in audience)):
            await watcher.vote(watcher.choices[0])
        await host.wait(lambda: f"{len(audience)} votes" in str(host.document.first("poll").props["items"]))
        assert server.stop() == 0
    finally:
        await asyncio.gather(*(each.quit() for each in audience))


@pytest.mark.slow
async def test_a_new_address_is_shown_for_the_television_and_hidden_from_a_stream(service, start, friend):
    server = start("--share-via", service.url)
    server.operator_path(service.base)
    host = friend(server.local)
    table = await host.create_table(server.operator_path(server.local), "Ann")
    await friend(service.base).join(table, "Ben")
    await host.tap("preset-room")
    await host.see("screen-address")

    service.change_address()
    await host.wait(lambda: any(each.props.get("link-id") == "new-invitation" for each in host.document))
    assert host.links == {service.base + table}
    assert host.document.first("screen-address").text == f"{service.base}{table}/tv"
    assert host.document.first("operator-notice").props.get("data-concealed") is None

    await host.tap("preset-stream")
    await host.wait(lambda: not host.document.first("screen-address"))
    assert host.document.first("operator-notice").props.get("data-concealed") is not None
