"""STUN and hole punching, on a socket that records and sends nothing."""

import asyncio
import socket
from ipaddress import IPv4Network

import pytest
from aioice import stun

from harness.waiting import until
from shelter.media.relay import nat_traversal
from shelter.media.relay.nat_traversal import HOLES_FOR_A_PERSON, HOLES_FOR_EVERYONE, NatTraversal
from tests.media.guests import plan_for

STUN_URL, STUN_SERVER = "stun:127.0.0.1:9", ("127.0.0.1", 9)
OUTSIDE, MAPPED, ANNOUNCED, CAMPUS = ("198.51.100.2", 8444), ("198.51.100.3", 8444), "198.51.100.4", "192.0.2.0/24"
PHONE = ("203.0.113.5", 50_000)
REPEATS = len(nat_traversal.PUNCH_DELAYS)


class RecordingSocket:
    family = socket.AF_INET

    def __init__(self):
        self.sent = []

    def sendto(self, data, address):
        self.sent.append((stun.parse_message(data), address))


def answer_to(request, seen=OUTSIDE):
    attributes = {"XOR-MAPPED-ADDRESS": seen}
    return stun.Message(stun.Method.BINDING, stun.Class.RESPONSE, request.transaction_id, attributes)


@pytest.fixture
def udp(monkeypatch):
    monkeypatch.setattr(nat_traversal, "PUNCH_DELAYS", (0,) * REPEATS)
    monkeypatch.setattr(nat_traversal, "RETRY_GAPS", (3600,))
    monkeypatch.setattr(nat_traversal, "attached_networks", lambda: [IPv4Network(CAMPUS)])
    return RecordingSocket()


@pytest.fixture
async def nat(udp):
    nat = NatTraversal(udp, (ANNOUNCED,))
    nat.share(STUN_URL, MAPPED)
    request, server = (await until(lambda: udp.sent)).pop()
    assert server == STUN_SERVER
    nat.take_response(answer_to(request))
    yield nat
    nat.share(None, None)


async def punched(udp):
    await asyncio.sleep(0.001)
    return [address for _, address in udp.sent]


async def test_a_hole_is_a_few_bare_binding_requests(nat, udp):
    nat.punch("anna", *PHONE, now=0)
    assert await punched(udp) == [PHONE] * REPEATS
    assert {(bytes(message)[:4], len(bytes(message))) for message, _ in udp.sent} == {(b"\0\1\0\0", 20)}


async def test_no_hole_leads_to_the_operators_own_networks(nat, udp):
    private = ("127.0.0.1", "10.1.2.3", "172.20.0.1", "192.168.1.1", "100.64.0.1", "169.254.1.1", "198.18.0.1")
    special = ("0.0.0.0", "224.0.0.251", "255.255.255.255", "::1", "::ffff:10.0.0.1", "010.0.0.1", "localhost", "")
    for host in (*private, *special, OUTSIDE[0], MAPPED[0], ANNOUNCED, "192.0.2.77"):
        nat.punch("anna", host, 50_000, now=0)
    for port in (0, 53, 1023, 65_536):
        nat.punch("anna", PHONE[0], port, now=0)
    assert await punched(udp) == []


async def test_holes_are_limited_for_each_person_and_for_all(nat, udp):
    for _ in range(50):
        nat.punch("anna", *PHONE, now=0)
    assert len(await punched(udp)) == HOLES_FOR_A_PERSON.burst * REPEATS
    for number in range(500):
        nat.punch(f"watcher {number}", *PHONE, now=0)
    assert len(await punched(udp)) == HOLES_FOR_EVERYONE.burst * REPEATS


async def test_without_a_stun_server_nothing_is_sent(nat, udp):
    nat.share(None, MAPPED)
    for each in (nat, NatTraversal(udp, ())):
        each.punch("anna", *PHONE, now=0)
    assert await punched(udp) == []


async def test_an_answer_to_another_request_is_not_believed(nat):
    nat.take_response(answer_to(stun.Message(stun.Method.BINDING, stun.Class.REQUEST), PHONE))
    assert nat.reflexive == OUTSIDE


async def test_the_relay_asks_from_its_media_port_and_offers_what_it_is_told(relay):
    notices, loop = [], asyncio.get_running_loop()
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        server.setblocking(False)
        relay.share(stun_url=f"stun:127.0.0.1:{server.getsockname()[1]}", mapped=None, free_tunnel=False)
        request, source = await loop.sock_recvfrom(server, 100)
        assert source[1] == relay.port
        server.sendto(bytes(answer_to(stun.parse_message(request), ("127.0.0.9", 40_000))), source)
    relay.plan("table", plan_for("anna"))
    line = relay.line("table", "anna", notices.append)
    await until(lambda: " 127.0.0.9 40000 typ srflx" in str(notices), doing=line.dial)
