"""The media port's sockets, which on Linux several relays share.

Each relay has an unconnected socket on the port, and the kernel deals datagrams among those at random. For every
address that has proved a password, its relay adds a connected one, which the kernel prefers (`compute_score` in
net/ipv4/udp.c). So only a browser's first packet can reach the wrong relay, and `handover` passes that on.
"""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Callable

from shelter.media.messages import Place
from shelter.media.relay.batch_send import Address
from shelter.media.relay.report_filter import filter_reports

SOCKET_BUFFER = 2 << 20
READ_BYTES = 2048
MOST_STRAYS = 64


def bind(host: str, port: int, place: Place = "alone") -> socket.socket:
    family, _, _, _, address = socket.getaddrinfo(host or None, port, type=socket.SOCK_DGRAM, flags=socket.AI_PASSIVE)[
        0
    ]
    udp = _bound(family, address, place)
    for option in (socket.SO_RCVBUF, socket.SO_SNDBUF):
        with contextlib.suppress(OSError):
            udp.setsockopt(socket.SOL_SOCKET, option, SOCKET_BUFFER)
    return udp


def listen(host: str, port: int, place: Place) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, dualstack_ipv6=host == "::", reuse_port=place == "joining"
    )
    if place == "first":
        _admit_siblings(listener)
    return listener


class ConnectedSockets:
    """They only receive. Everything is sent from the unconnected socket, in batches."""

    def __init__(self, udp: socket.socket, deliver: Callable[[bytes, Address], None]) -> None:
        self._udp, self._deliver = udp, deliver
        self._sockets: dict[Address, socket.socket] = {}
        self._calm: set[Address] = set()
        if sys.platform == "linux":
            import resource

            _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    def claim(self, address: Address) -> None:
        """Raises OSError."""
        if address in self._sockets:
            return
        connected = _bound(self._udp.family, self._udp.getsockname(), "joining")
        try:
            connected.connect(address)
        except OSError:
            connected.close()
            raise
        self._sockets[address] = connected
        self._filter(address)
        receive, deliver = connected.recv, self._deliver

        def read() -> None:
            try:
                data = receive(READ_BYTES)
            except OSError:
                return
            deliver(data, address)

        # Between binding and connecting, anyone's first packet could come here. Its browser will send it again.
        with contextlib.suppress(OSError):
            for _ in range(MOST_STRAYS):
                receive(READ_BYTES)
        asyncio.get_running_loop().add_reader(connected.fileno(), read)

    def thin_receipts(self, calm: set[Address]) -> None:
        """Let in only a share of the receipts from these addresses, and all from any other."""
        changed, self._calm = calm ^ self._calm, calm
        for address in changed & self._sockets.keys():
            self._filter(address)

    def release(self, address: Address) -> None:
        if connected := self._sockets.pop(address, None):
            asyncio.get_running_loop().remove_reader(connected.fileno())
            connected.close()

    def _filter(self, address: Address) -> None:
        # Where the system allows no filter, the relay only wakes more often.
        with contextlib.suppress(OSError):
            filter_reports(self._sockets[address], every_receipt=address not in self._calm)


def _bound(family: socket.AddressFamily, address: Address, place: Place) -> socket.socket:
    udp = socket.socket(family, socket.SOCK_DGRAM)
    try:
        if family == socket.AF_INET6:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        if place == "joining":
            _admit_siblings(udp)
        udp.bind(address)
    except OSError:
        udp.close()
        raise
    # Only now, or a second server would quietly share the port with the first.
    if place == "first":
        _admit_siblings(udp)
    udp.setblocking(False)
    return udp


def _admit_siblings(port: socket.socket) -> None:
    """Linux lets in only sockets of the same user that ask for it too."""
    if sys.platform == "linux":
        port.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
