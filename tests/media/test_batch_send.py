import socket

import pytest

from shelter.media.relay import batch_send
from shelter.media.relay.batch_send import PLACES, Outbox, filler, pack_address
from shelter.media.relay.media_port import bind


@pytest.fixture(params=["batched", "one by one"])
def make_outbox(request, monkeypatch):
    if request.param == "one by one":
        monkeypatch.setattr(batch_send, "system_batcher", lambda: None)
    return Outbox


@pytest.fixture
def viewer():
    with bind("127.0.0.1", 0) as udp:
        udp.settimeout(30)
        yield udp


def put(outbox, datagram, address):
    fill, size = filler("", len(datagram))
    fill(outbox.places[outbox.filled].whole, 0, size, pack_address(address), datagram)
    outbox.filled += 1


def test_a_full_outbox_arrives_whole_in_order_and_once(make_outbox, viewer):
    datagrams = [bytes([number]) * (1500 - 20 * number) for number in range(PLACES)]
    with bind("127.0.0.1", 0) as udp:
        outbox = make_outbox(udp)
        for batch in (datagrams, [], [b"last"]):
            for datagram in batch:
                put(outbox, datagram, viewer.getsockname())
            outbox.flush()
    assert [viewer.recv(2048) for _ in range(PLACES + 1)] == [*datagrams, b"last"]


def test_a_datagram_that_the_system_refuses_holds_up_no_other(make_outbox, viewer):
    port = viewer.getsockname()[1]
    with bind("127.0.0.1", 0) as udp:
        outbox = make_outbox(udp)
        for datagram, to_port in ((b"refused", 0), (b"first", port), (b"refused", 0), (b"second", port)):
            put(outbox, datagram, ("127.0.0.1", to_port))
        outbox.flush()
    assert [viewer.recv(2048), viewer.recv(2048)] == [b"first", b"second"]


def test_an_ipv6_address_keeps_its_port_and_its_interface():
    packed = pack_address(("fe80::1%wlan0", 0x1234, 0, 7))
    assert packed[2:24] == b"\x12\x34" + bytes(4) + socket.inet_pton(socket.AF_INET6, "fe80::1")
    assert batch_send._unpack_address(packed) == ("fe80::1", 0x1234, 0, 7)
