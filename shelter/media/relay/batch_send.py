"""The copies of a packet, sent to all their viewers in one system call where the system has one (Linux's sendmmsg)."""

import contextlib
import ctypes
import functools
import socket
import struct
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

Address = tuple[Any, ...]

PLACES = 64
PLACE_BYTES = 2048

# Linux's sockaddr_in and sockaddr_in6, both at the longer one's size. Only the port and the host are in network order.
_IPV4, _IPV6 = struct.Struct("=H2s4s20x"), struct.Struct("=H2s4x16sI")


class _Vector(ctypes.Structure):
    _fields_ = (("base", ctypes.c_void_p), ("length", ctypes.c_size_t))


class _Header(ctypes.Structure):
    _fields_ = (
        *(("name", ctypes.c_void_p), ("name_length", ctypes.c_uint32)),
        *(("vectors", ctypes.c_void_p), ("vector_count", ctypes.c_size_t)),
        *(("control", ctypes.c_void_p), ("control_length", ctypes.c_size_t), ("flags", ctypes.c_int)),
    )


class _Message(ctypes.Structure):
    _fields_ = (("header", _Header), ("sent", ctypes.c_uint))


class _Datagram(ctypes.Structure):
    _fields_ = (("vector", _Vector), ("name", ctypes.c_char * _IPV6.size), ("data", ctypes.c_char * PLACE_BYTES))


class Place(NamedTuple):
    """Memory for one datagram, which is encrypted where it lies."""

    whole: memoryview
    """The other three, which a `filler` writes in one call."""
    length: memoryview
    """One C int."""
    destination: memoryview
    data: memoryview


@functools.cache
def filler(header: str, body_size: int) -> tuple[Callable[..., None], bytes]:
    """A writer and its `size`, for `header` in the format of `struct`.

    It takes a place's `whole`, 0, `size`, what `pack_address` gives, the header's fields and the body.
    """
    size = struct.pack("i", struct.calcsize(f"!{header}") + body_size)
    return struct.Struct(f"!{_Vector.length.size}s{_IPV6.size}s{header}{body_size}s").pack_into, size


def system_batcher() -> Any:  # noqa: ANN401
    # A place's length is the low half of its vector's, which only a little-endian machine keeps first.
    fits = sys.platform == "linux" and sys.byteorder == "little"
    # The call never waits, so PyDLL spares it the handing over of the GIL.
    return getattr(ctypes.PyDLL(None), "sendmmsg", None) if fits else None


class Outbox:
    """Fill `places[filled]`, add one to `filled`, and flush before it passes `PLACES`."""

    def __init__(self, udp: socket.socket) -> None:
        self.udp, self._descriptor = udp, udp.fileno()
        self.filled = 0
        self.places: list[Place] = []
        self._send_batch = system_batcher()
        self._messages = (_Message * PLACES)()
        self._from = [ctypes.byref(message) for message in self._messages]
        length, name, data = _Vector.length.offset, _Datagram.name.offset, _Datagram.data.offset
        for message in self._messages:
            start = ctypes.addressof(datagram := _Datagram())
            datagram.vector.base = start + data
            message.header = _Header(start + name, _IPV6.size, start, 1)
            memory = memoryview(datagram).cast("B")
            self.places.append(Place(memory[length:], memory[length:name].cast("i"), memory[name:data], memory[data:]))

    def flush(self) -> None:
        """A datagram that the system refuses is lost, as it might be anywhere on its way, and holds up no other."""
        filled, self.filled = self.filled, 0
        if self._send_batch is None:
            for _, length, destination, data in self.places[:filled]:
                with contextlib.suppress(OSError):
                    self.udp.sendto(data[: length[0]], _unpack_address(destination))
            return
        done = 0
        while done < filled:
            sent = self._send_batch(self._descriptor, self._from[done], filled - done, 0)
            done += sent if sent > 0 else 1


def pack_address(address: Address) -> bytes:
    host, port = address[0].partition("%")[0], address[1].to_bytes(2)
    if len(address) == 2:
        return _IPV4.pack(socket.AF_INET, port, socket.inet_pton(socket.AF_INET, host))
    return _IPV6.pack(socket.AF_INET6, port, socket.inet_pton(socket.AF_INET6, host), address[3])


def _unpack_address(packed: memoryview) -> Address:
    family, port, host = _IPV4.unpack(packed)
    if family == socket.AF_INET:
        return socket.inet_ntop(family, host), int.from_bytes(port)
    _, _, host, scope = _IPV6.unpack(packed)
    return socket.inet_ntop(family, host), int.from_bytes(port), 0, scope
