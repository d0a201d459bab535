"""Passes a first packet, or a new TCP connection, to the relay that it is for. Linux only.

A relay's ICE usernames and STUN transactions begin with its tag, and the tag names its Unix socket, so relays need no
list of each other and none is in charge.
"""

# Checked for Windows too, which imports this and never makes a `Handover`.
# mypy: disable-error-code="attr-defined"

import asyncio
import contextlib
import os
import secrets
import socket
import struct
from typing import Protocol

import msgspec

from shelter.media.relay.batch_send import Address

TAG_BYTES = 4
MAX_MESSAGE = 16_384

_CREDENTIALS, _DESCRIPTOR = struct.Struct("iII"), struct.Struct("i")


class Datagram(msgspec.Struct, tag=True):
    data: bytes
    source: Address


class Connection(msgspec.Struct, tag=True):
    """Comes with the connection's descriptor."""

    already_read: bytes


class Claimed(msgspec.Struct, tag=True):
    """The answer to a datagram that proved its password: this address is no longer any other relay's."""

    source: Address


Message = Datagram | Connection | Claimed


class Receiver(Protocol):
    def take_passed_datagram(self, data: bytes, source: Address) -> bool:
        """Whether the source is now this relay's."""

    def take_passed_connection(self, connection: socket.socket, already_read: bytes) -> None: ...

    def untie(self, path: Address) -> None: ...


class Handover:
    def __init__(self, port: int, receiver: Receiver) -> None:
        self.tag = secrets.token_bytes(TAG_BYTES)
        self._port, self._receiver = port, receiver
        self._decoder: msgspec.msgpack.Decoder[Message] = msgspec.msgpack.Decoder(Message)
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        self._socket.setblocking(False)
        self._socket.bind(self._name(self.tag))
        asyncio.get_running_loop().add_reader(self._socket.fileno(), self._read)

    def pass_datagram(self, tag: bytes, data: bytes, source: Address) -> None:
        self._send(self._name(tag), Datagram(data, source))

    def pass_connection(self, tag: bytes, descriptor: int, already_read: bytes) -> None:
        rights = (socket.SOL_SOCKET, socket.SCM_RIGHTS, _DESCRIPTOR.pack(descriptor))
        self._send(self._name(tag), Connection(already_read), rights)

    def _name(self, tag: bytes) -> bytes:
        # An abstract name, which ends with its process and leaves no file.
        return f"\0shelter-relay-{self._port}-{tag.hex()}".encode()

    def _send(self, name: bytes, message: Message, *notes: tuple[int, int, bytes]) -> None:
        # There is no such relay, or it is behind. A browser asks again.
        with contextlib.suppress(OSError):
            self._socket.sendmsg([msgspec.msgpack.encode(message)], notes, 0, name)

    def _read(self) -> None:
        room = socket.CMSG_SPACE(_CREDENTIALS.size) + socket.CMSG_LEN(_DESCRIPTOR.size)
        try:
            data, notes, flags, sender = self._socket.recvmsg(MAX_MESSAGE, room)
        except OSError:
            return
        noted = {kind: value for _, kind, value in notes}
        descriptor = _DESCRIPTOR.unpack(noted[socket.SCM_RIGHTS])[0] if noted.get(socket.SCM_RIGHTS) else None
        # Every user of the machine can write to an abstract name.
        trusted = _CREDENTIALS.unpack(noted[socket.SCM_CREDENTIALS])[1] == os.getuid()
        match self._decoder.decode(data) if trusted and not flags & socket.MSG_TRUNC else None:
            case Connection(already_read) if descriptor is not None:
                self._receiver.take_passed_connection(socket.socket(fileno=descriptor), already_read)
                return
            case Datagram(datagram, source) if self._receiver.take_passed_datagram(datagram, source):
                self._send(sender, Claimed(source))
            case Claimed(source):
                self._receiver.untie(source)
        if descriptor is not None:
            os.close(descriptor)
