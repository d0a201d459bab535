"""The media port and everyone on it: the app's commands admit peers, and ICE ties addresses to them."""

import asyncio
import socket
import struct
import sys
from collections.abc import Callable, Coroutine
from time import perf_counter, process_time
from typing import Any

from aioice import stun

from shelter.media import messages
from shelter.media.relay import sdp
from shelter.media.relay.batch_send import Address, Outbox
from shelter.media.relay.handover import TAG_BYTES, Handover
from shelter.media.relay.ice_tcp import Path, TcpPath, TcpPaths
from shelter.media.relay.media_port import ConnectedSockets
from shelter.media.relay.nat_traversal import NatTraversal
from shelter.media.relay.peer import Peer
from shelter.media.relay.registry import Registry
from shelter.media.relay.socket_server import SocketServer
from shelter.media.relay.srtp_transport import MAX_DATAGRAM

TICK = 0.1
LONGEST_STEP = 0.00025
"""Seconds of a tick's work, after which the packets that have come meanwhile go first."""
SWEEP_GAP = 2.0
MAX_ADDRESSES = 8


class IceServer(asyncio.DatagramProtocol):
    def __init__(self, udp: socket.socket, listen: messages.Listen, report: Callable[[messages.Report], None]) -> None:
        self._udp = udp
        self._outbox = Outbox(udp)
        self._announce = [each for each in listen.announce if udp.family == socket.AF_INET6 or ":" not in each]
        self._report = report
        self._registry = Registry(listen.spectator_kbps, report)
        self._by_username: dict[str, Peer] = {}
        self._by_address: dict[Path, Peer] = {}
        self._handshakes: dict[Peer, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._place = listen.place
        shared = listen.place != "alone"
        self._handover = Handover(udp.getsockname()[1], self) if shared else None
        self._connected = ConnectedSockets(udp, self.datagram_received) if shared else None
        self._tag = self._handover.tag if self._handover else b""
        self._nat = NatTraversal(udp, listen.announce, self._tag)
        self._tcp = TcpPaths(self.datagram_received, self._by_address)
        self._tcp_server: asyncio.Server | None = None
        self._sockets = SocketServer(self._registry, self._outbox.flush)

    async def listen(self) -> messages.Listening:
        host, port = self._udp.getsockname()[:2]
        await asyncio.get_running_loop().create_datagram_endpoint(lambda: self, sock=self._udp)
        # libuv sets this on a socket that it is given, and any program could then take the port.
        self._udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
        try:
            self._tcp_server = await self._tcp.listen(host, port, self._place)
        except OSError as error:
            print(f"The call goes without TCP on port {port}: {error.strerror}", file=sys.stderr)
        return messages.Listening(port, await self._sockets.listen())

    def datagram_received(self, data: bytes, addr: Path) -> None:
        if not 12 <= len(data) <= MAX_DATAGRAM:
            return
        # The first byte tells the protocols apart (RFC 7983).
        first = data[0]
        if first <= 1:
            self._take_stun(data, addr)
        elif peer := self._by_address.get(addr):
            if 128 <= first <= 191:
                peer.receive(data, addr, perf_counter())
                if self._outbox.filled:
                    self._outbox.flush()
            elif 20 <= first <= 63 and peer.may_send_control():
                if not peer.srtp.secure:
                    peer.srtp.aim(addr)
                peer.srtp.receive_handshake(data)

    def take_passed_datagram(self, data: bytes, source: Address) -> bool:
        self._take_stun(data, source)
        return source in self._by_address

    def take_passed_connection(self, connection: socket.socket, already_read: bytes) -> None:
        self._run(self._tcp.adopt(connection, already_read))

    def untie(self, path: Path) -> None:
        if holder := self._by_address.pop(path, None):
            holder.addresses.remove(path)
            if self._connected and not isinstance(path, TcpPath):
                self._connected.release(path)

    def obey(self, command: messages.Command) -> None:
        now, registry = perf_counter(), self._registry
        if isinstance(command, messages.Share):
            self._nat.share(command.stun_url, command.mapped)
        elif isinstance(command, messages.SetPlan):
            registry.set_plan(command.room, command.plan, now)
        elif isinstance(command, messages.Allow):
            registry.uploads[command.room].allow(command, now)
        elif isinstance(command, messages.Dial):
            if registry.admits(command.room, command.person):
                self._report(self._sockets.admit(command, now) if command.socket else self._admit(command, now))
            else:
                self._report(messages.Ended(command.peer, "refused"))
        elif peer := registry.peers.get(command.peer):
            match command:
                case messages.Answer() if isinstance(peer, Peer) and peer not in self._handshakes:
                    self._handshakes[peer] = self._run(self._connect(peer, command.sdp))
                case messages.Punch() if isinstance(peer, Peer):
                    self._nat.punch(peer.person, command.host, command.port, now)
                case messages.Want():
                    registry.want(peer, command, now)
                case messages.Publish():
                    registry.publish(peer, command, now)
                case messages.HangUp():
                    registry.drop(peer, "lost", now)

    async def keep_time(self) -> None:
        ticked_at = beat_at = swept_at = perf_counter()
        cpu_at_beat = process_time()
        while True:
            await asyncio.sleep(TICK)
            now = perf_counter()
            await self._tick(now, now - ticked_at)
            ticked_at = now
            if now - beat_at >= (messages.BUSY_BEAT_GAP if self._registry.peers else messages.BEAT_GAP):
                cpu = process_time()
                self._report(messages.Beat(now - beat_at, cpu - cpu_at_beat, self._registry.usages(now - beat_at)))
                beat_at, cpu_at_beat = now, cpu
            if now - swept_at >= SWEEP_GAP:
                swept_at = now
                self.sweep(now)

    def sweep(self, now: float) -> None:
        self._registry.sweep(now)
        self._tcp.sweep(now)

    async def _tick(self, now: float, elapsed: float) -> None:
        began = now
        for _ in self._registry.tick(now, elapsed):
            if self._outbox.filled:
                self._outbox.flush()
            if perf_counter() - began > LONGEST_STEP:
                await asyncio.sleep(0)
                began = perf_counter()
        if self._connected:
            calm = (path for path, peer in self._by_address.items() if peer.downlink.is_calm(now))
            self._connected.thin_receipts({path for path in calm if not isinstance(path, TcpPath)})

    def _admit(self, dial: messages.Dial, now: float) -> messages.Offer:
        peer = Peer(dial.peer, dial.room, dial.person, self._outbox, now)
        peer.username = self._tag.hex() + peer.username
        self._by_username[peer.username] = peer
        self._registry.add(peer, lambda: self._forget(peer))
        port = self._udp.getsockname()[1]
        addresses = [*((host, port) for host in self._announce), *filter(None, [self._nat.mapped])]
        candidates = sdp.candidates(addresses, self._nat.reflexive, tcp=self._tcp_server is not None)
        return messages.Offer(peer.id, sdp.offer(peer.username, peer.password, peer.srtp.fingerprint, candidates))

    async def _connect(self, peer: Peer, answer: str) -> None:
        if fingerprint := sdp.fingerprint(answer):
            await peer.srtp.shake_hands(*fingerprint)
        if peer.srtp.secure:
            self._registry.connect(peer, perf_counter())
        else:
            self._registry.drop(peer, "lost", perf_counter())

    def _forget(self, peer: Peer) -> None:
        del self._by_username[peer.username]
        for address in list(peer.addresses):
            self.untie(address)
        if handshake := self._handshakes.pop(peer, None):
            handshake.cancel()
        self._run(peer.srtp.close())

    def _take_stun(self, data: bytes, path: Path) -> None:
        try:
            message = stun.parse_message(data)
        except (ValueError, struct.error):
            return
        if self._handover and (tag := _addressee(message)) != self._tag:
            if not isinstance(path, TcpPath):
                self._handover.pass_datagram(tag, data, path)
            elif path not in self._by_address:
                self._handover.pass_connection(tag, path.descriptor, path.already_read(data))
                path.close()
        elif (message.message_method, message.message_class) == (stun.Method.BINDING, stun.Class.REQUEST):
            self._answer_check(message, path)
        elif message.message_class == stun.Class.RESPONSE:
            self._nat.take_response(message)

    def _answer_check(self, request: stun.Message, path: Path) -> None:
        """ICE-lite (RFC 8445): the relay answers checks, and only to someone who holds a peer's password."""
        peer = self._by_username.get(request.attributes.get("USERNAME", "").partition(":")[0])
        if not peer or not request.check_message_integrity(peer.password.encode()) or not peer.may_send_control():
            return
        try:
            self._tie(path, peer)
        except OSError:
            # Unanswered, the browser takes another route.
            return
        peer.heard_at = perf_counter()
        if not peer.srtp.address or "USE-CANDIDATE" in request.attributes:
            peer.srtp.aim(path)
        host, port = (path.remote if isinstance(path, TcpPath) else path)[:2]
        response = stun.Message(stun.Method.BINDING, stun.Class.RESPONSE, request.transaction_id)
        # A socket for both families sees an IPv4 browser under a mapped address that the browser does not know.
        response.attributes["XOR-MAPPED-ADDRESS"] = (host.removeprefix("::ffff:"), port)
        response.add_message_integrity(peer.password.encode())
        peer.srtp.send_on(path, bytes(response))

    def _tie(self, path: Path, peer: Peer) -> None:
        if self._connected and not isinstance(path, TcpPath):
            self._connected.claim(path)
        if holder := self._by_address.get(path):
            holder.addresses.remove(path)
        self._by_address[path] = peer
        peer.addresses.append(path)
        if len(peer.addresses) > MAX_ADDRESSES:
            self.untie(next(each for each in peer.addresses if each != peer.srtp.address))

    def _run(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _addressee(message: stun.Message) -> bytes:
    """The tag of the relay that gave out this username, or asked this question."""
    if message.message_class != stun.Class.REQUEST:
        return message.transaction_id[:TAG_BYTES]
    try:
        return bytes.fromhex(message.attributes.get("USERNAME", "")[: 2 * TAG_BYTES])
    except ValueError:
        return b""
