"""The server's three ports, taken before anything slow begins, so that a busy one is reported at once."""

import errno
import os
import socket
import sys
from contextlib import suppress

from shelter.serving.errors import StartError

TRIES_FOR_BOTH = 5


def listen(host: str, port: int, flag: str) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=_family(host), dualstack_ipv6=host == "::")
    except OSError as error:
        raise port_error(error, host, f"TCP port {port}", flag) from None
    # Connections inherit it. asyncio's own loop would not set it here, and a call on a WebSocket would lag.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def free_media_port(host: str, port: int) -> int:
    """The relay binds this port in its own process; here it is only tried, and 0 is turned into a real one."""
    for _ in range(0 if port else TRIES_FOR_BOTH):
        # Calls take the same number over TCP, where far more are in use.
        with suppress(OSError), socket.create_server((host, 0), family=_family(host)) as tcp:
            return _try_udp(host, tcp.getsockname()[1])
    try:
        return _try_udp(host, port)
    except OSError as error:
        raise port_error(error, host, f"UDP port {port}", "--media-port") from None


def port_error(error: OSError, host: str, port: str, flag: str) -> StartError:
    match error.errno:
        case errno.EADDRINUSE:
            return StartError(f"{port} is already in use. Stop the program that has it, or choose another with {flag}.")
        case errno.EACCES if sys.platform == "win32":
            return StartError(f"Windows keeps {port} for Hyper-V or for another program. Choose another with {flag}.")
        case errno.EACCES:
            return StartError(
                f"This user may not open {port}. Choose a port above 1023 with {flag}, or grant the right to low "
                "ports (docs/deploying.md shows how)."
            )
        case errno.EADDRNOTAVAIL:
            return StartError(
                f"{host} is not an address of this machine. Leave out --host and --media-host to listen on all of "
                "them; the outside address of a server behind NAT goes in --public-ip."
            )
    reason = os.strerror(error.errno) if error.errno else error
    return StartError(f"Cannot open {port} on {host} ({reason}). Check --host and {flag}.")


def _try_udp(host: str, port: int) -> int:
    with socket.socket(_family(host), socket.SOCK_DGRAM) as probe:
        probe.bind((host, port))
        return int(probe.getsockname()[1])


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET
