"""What the kernel lets through to a relay that shares its port."""

import asyncio
import random
import socket

import pytest

from shelter.media.relay import rtcp
from shelter.media.relay.media_port import ConnectedSockets, bind
from shelter.media.relay.report_filter import ONE_RECEIPT_IN
from shelter.media.relay.twcc import TwccReporter
from tests.media.guests import rtp_packet

END = b"the last datagram"
RECEIVER_REPORT = rtcp.receiver_report(1, 0, 0, 1, 0, 0)
NACK = rtcp.nack(1, [7])


def sealed(compound, index=1):
    """As long as under AES-GCM, which ends with the index."""
    return compound + bytes(16) + (1 << 31 | index).to_bytes(4)


def receipt():
    arrivals = TwccReporter()
    arrivals.seen[1] = 7.0
    return arrivals.report(1)


@pytest.fixture
async def passing():
    """Sends datagrams from one browser, and gives those that the relay was woken for."""
    arrived = asyncio.Queue()
    with bind("127.0.0.1", 0, "first") as port, socket.socket(type=socket.SOCK_DGRAM) as browser:
        browser.connect(port.getsockname())
        sockets, address = ConnectedSockets(port, lambda data, _: arrived.put_nowait(data)), browser.getsockname()
        sockets.claim(address)

        async def send(datagrams, *, calm):
            sockets.thin_receipts({address} if calm else set())
            for datagram in (*datagrams, END):
                browser.send(datagram)
            passed = []
            while (datagram := await arrived.get()) != END:
                passed.append(datagram)
            return passed

        yield send
        sockets.release(address)


async def test_a_share_of_receipts_passes_while_the_link_is_calm_and_all_as_soon_as_it_is_not(passing):
    receipts = [sealed(receipt(), index) for index in range(4 * ONE_RECEIPT_IN)]
    assert await passing(receipts, calm=False) == receipts
    assert await passing(receipts, calm=True) == receipts[::ONE_RECEIPT_IN]
    assert await passing(receipts, calm=False) == receipts


@pytest.mark.parametrize("calm", [False, True])
async def test_a_report_is_dropped_only_when_nothing_comes_with_it(passing, calm):
    wanted = [
        *(sealed(RECEIVER_REPORT + NACK), sealed(receipt() + NACK), sealed(NACK)),
        *(sealed(rtcp.feedback(rtcp.PICTURE_LOSS, 1)), sealed(rtcp.sender_report(1, 2, 3, 4))),
    ]
    assert await passing([sealed(RECEIVER_REPORT), *wanted], calm=calm) == wanted


async def test_media_and_handshakes_always_pass(passing):
    dice = random.Random(1)
    for _ in range(20):
        media = [
            rtp_packet(kind | marker, dice.randrange(1 << 16), 0, 1, dice.randbytes(dice.randrange(1200)))
            for kind in (96, 97, 111)
            for marker in (0, 128)
        ]
        others = [bytes([first, second]) + dice.randbytes(30) for first in (0, 1, 15, 22) for second in (201, 205)]
        assert await passing([*media, *others], calm=True) == [*media, *others]
