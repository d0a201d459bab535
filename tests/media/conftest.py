import pytest

from shelter.media.client import Relay
from shelter.media.config import RelayConfig
from shelter.media.relay import fan_out, peer
from shelter.serving.ports import free_media_port
from tests.media.clear_table import ClearTable, ClearTransport
from tests.media.guests import Guest, keep_ice_on_loopback


@pytest.fixture
def relay_config():
    return RelayConfig("127.0.0.1", free_media_port("127.0.0.1", 0), ("127.0.0.1",), relays=2)


@pytest.fixture
async def relay(relay_config, capfd):
    relay = Relay(relay_config)
    await relay.start()
    yield relay
    await relay.stop()
    assert "Traceback" not in capfd.readouterr().err


@pytest.fixture
async def guest(relay, monkeypatch):
    keep_ice_on_loopback(monkeypatch)
    guests = []

    def make(person, room="table"):
        guests.append(Guest(relay, room, person))
        return guests[-1]

    yield make
    for each in guests:
        await each.leave()


@pytest.fixture
def clear_table(monkeypatch):
    monkeypatch.setattr(peer, "SrtpTransport", ClearTransport)
    monkeypatch.setattr(fan_out, "protect", ClearTransport.take_copy)
    return ClearTable
