"""Several relays on a port of every address, as a server has by default. The rest is in tests/media."""

import asyncio

import pytest

from harness.network.lab import Lab
from harness.waiting import until
from shelter.media.client import Relay
from shelter.media.config import RelayConfig
from tests.media.guests import Guest, keep_ice_on_loopback, plan_for

pytestmark = pytest.mark.root
WORDS = [b"word %d" % number for number in range(30)]


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
def test_every_packet_reaches_its_own_relay(host, monkeypatch):
    keep_ice_on_loopback(monkeypatch)

    async def talk_at(relay, table):
        relay.plan(table, plan_for("anna", "boris"))
        anna, boris = [await Guest(relay, table, name).join() for name in ("anna", "boris")]
        for speaker, slot, listener in ((anna, 0, boris), (boris, 1, anna)):
            for word in WORDS:
                speaker.say(word)
            await until(lambda listener=listener, slot=slot: listener.heard(slot) == WORDS)
        for each in (anna, boris):
            await each.leave()

    async def evening():
        relay = Relay(RelayConfig(host, 0, ("127.0.0.1",), relays=2))
        await relay.start()
        try:
            for table in ("one", "two", "three"):
                await talk_at(relay, table)
            assert len(relay.processes) == 2
        finally:
            await relay.stop()

    with Lab() as lab, lab.server.entered():
        asyncio.run(evening())
