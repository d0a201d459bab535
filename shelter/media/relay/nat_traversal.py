"""UDP through a home router that forwards no port: the outside address by STUN, and a hole for each browser.

This is the only place where the relay sends first, and it does nothing until the server is shared. A hole is punched
at an address that a client names, so the packet is a bare binding request, of which the client chooses no byte.
"""

import asyncio
import contextlib
import socket
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import urlsplit

import ifaddr
from aioice import stun

from shelter.media.relay.batch_send import Address
from shelter.rate_limit import Limiter, Rate

STUN_PORT = 3478
# Routers forget an idle UDP mapping after as little as 30 s.
REFRESH_GAP = 20.0
RETRY_GAPS = (0.5, 1.0, 2.0, 4.0)

PUNCH_DELAYS = (0.0, 0.3, 1.0)
HOLES_FOR_A_PERSON = Rate(burst=6, per_second=0.2)
HOLES_FOR_EVERYONE = Rate(burst=100, per_second=4)
LOWEST_PORT = 1024
NOT_THE_INTERNET = [
    IPv4Network(each)
    for each in (
        *("0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12"),
        *("192.0.0.0/24", "192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/3"),
    )
]


class NatTraversal:
    def __init__(self, udp: socket.socket, announced: tuple[str, ...], tag: bytes = b"") -> None:
        """`tag` brings the STUN server's answer back to this relay, among those on the port."""
        self.mapped: tuple[str, int] | None = None
        """The outside address that the router forwards."""
        self.reflexive: tuple[str, int] | None = None
        """The outside address that the STUN server saw."""
        self._udp = udp
        self._announced = announced
        self._tag = tag
        self._stun_url: str | None = None
        self._discovery: asyncio.Task[None] | None = None
        self._transaction = b""
        self._answered = asyncio.Event()
        self._own_networks: list[IPv4Network] = []
        self._personal, self._common = Limiter(HOLES_FOR_A_PERSON), Limiter(HOLES_FOR_EVERYONE)

    def share(self, stun_url: str | None, mapped: tuple[str, int] | None) -> None:
        self.mapped = mapped
        if stun_url == self._stun_url:
            return
        if self._discovery:
            self._discovery.cancel()
        self._stun_url, self.reflexive, self._transaction = stun_url, None, b""
        self._discovery = asyncio.create_task(self._discover(stun_url)) if stun_url else None

    def take_response(self, response: stun.Message) -> None:
        seen = response.attributes.get("XOR-MAPPED-ADDRESS")
        if response.transaction_id == self._transaction and seen and ":" not in seen[0]:
            self.reflexive = seen
            self._answered.set()

    def punch(self, person: str, host: str, port: int, now: float) -> None:
        if self._may_punch(host, port) and self._personal.take(person, now) and self._common.take("", now):
            for delay in PUNCH_DELAYS:
                asyncio.get_running_loop().call_later(delay, self._send, _binding_request(), (host, port))

    def _may_punch(self, host: str, port: int) -> bool:
        try:
            address = IPv4Address(host)
        except ValueError:
            return False
        if not self.reflexive or not LOWEST_PORT <= port <= 0xFFFF:
            return False
        # The router would turn a packet for its own outside address back into the home network.
        own = {self.reflexive[0], *self._announced, *(self.mapped or ())[:1]}
        return host not in own and not any(address in each for each in (*NOT_THE_INTERNET, *self._own_networks))

    async def _discover(self, url: str) -> None:
        while True:
            # The name, the network and the router may all be back by the next turn.
            with contextlib.suppress(OSError, ValueError):
                self._own_networks = await asyncio.to_thread(attached_networks)
                place = urlsplit("//" + url.removeprefix("stun:"))
                found = await asyncio.get_running_loop().getaddrinfo(
                    place.hostname, place.port or STUN_PORT, family=socket.AF_INET, type=socket.SOCK_DGRAM
                )
                await self._ask(found[0][4])
            await asyncio.sleep(REFRESH_GAP)

    async def _ask(self, server: Address) -> None:
        request = _binding_request()
        self._transaction = request.transaction_id = self._tag + request.transaction_id[len(self._tag) :]
        self._answered.clear()
        for gap in RETRY_GAPS:
            self._send(request, server)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._answered.wait(), gap)
                return

    def _send(self, request: stun.Message, address: Address) -> None:
        host = f"::ffff:{address[0]}" if self._udp.family == socket.AF_INET6 else address[0]
        with contextlib.suppress(OSError):
            self._udp.sendto(bytes(request), (host, address[1]))


def attached_networks() -> list[IPv4Network]:
    """A campus or a rented machine has neighbours at public addresses."""
    found = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    return [IPv4Network((ip.ip, ip.network_prefix), strict=False) for ip in found]


def _binding_request() -> stun.Message:
    return stun.Message(stun.Method.BINDING, stun.Class.REQUEST)
