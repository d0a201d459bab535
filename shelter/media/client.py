"""The app's side of the relay: it keeps the process running, and gives each page a line to it."""

import asyncio
import contextlib
import dataclasses
import itertools
import logging
import subprocess
import sys
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

import msgspec

from shelter.media import messages
from shelter.media.config import RelayConfig
from shelter.media.plan import RoomPlan
from shelter.media.records import Kind, Record

log = logging.getLogger(__name__)

START_TIMEOUT = 60.0
STOP_TIMEOUT = 2.0
FROZEN_AFTER = 8 * messages.BEAT_GAP
RESTART_DELAYS = (0.0, 0.5, 1.0, 2.0, 5.0)
# A relay that ran this long before it died is restarted at once; one that keeps dying waits longer each time.
STEADY_AFTER = 30.0
MAX_UNREAD_BYTES = 8 << 20

_reports: msgspec.json.Decoder[messages.Report] = msgspec.json.Decoder(messages.Report)


class Relay:
    def __init__(self, config: RelayConfig) -> None:
        self.config = config
        self.port = config.port
        """The port in use: the system's choice, once started, where the configuration says 0."""
        self._process: asyncio.subprocess.Process | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._sharing: messages.Share | None = None
        self._socket_port = 0
        self._tickets: dict[int, str] = {}
        self._plans: dict[str, RoomPlan] = {}
        self._lines: dict[int, Line] = {}
        self._holders: dict[tuple[str, str], Line] = {}
        self._peer_ids = itertools.count(1)

    @property
    def alive(self) -> bool:
        return self._process is not None and self._process.returncode is None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    @property
    def stun_url(self) -> str | None:
        return self._sharing.stun_url if self._sharing else None

    async def start(self) -> None:
        """Start the relay and keep it running. Raises OSError if it cannot listen."""
        self._supervisor = asyncio.create_task(self._supervise(await self._spawn()), name="relay supervisor")

    async def stop(self) -> None:
        if supervisor := self._supervisor:
            self._supervisor = None
            supervisor.cancel()
            await asyncio.wait([supervisor])
        if process := self._process:
            self._process = None
            await _end(process, patience=STOP_TIMEOUT)

    def share(self, *, stun_url: str | None, mapped: tuple[str, int] | None, free_tunnel: bool) -> None:
        """Say that the server is shared. Each call replaces the last, and a restarted relay is told again.

        `stun_url` (`stun:HOST[:PORT]`) is where the relay learns its outside address; with None it contacts nobody and
        punches no holes. `mapped` is the outside IP address and port that a router forwards to `self.port`.
        `free_tunnel` means that pages come through someone else's bandwidth, so calls on their sockets keep modest.
        """
        self._sharing = messages.Share(stun_url, mapped, free_tunnel)
        self._send(self._sharing)

    def plan(self, room: str, plan: RoomPlan | None) -> None:
        """Say who belongs in a room, or close it with None."""
        if plan == self._plans.get(room):
            return
        if plan is None:
            del self._plans[room]
        else:
            plan = self._plans[room] = dataclasses.replace(plan, slots=dict(plan.slots))
        self._send(messages.SetPlan(room, plan))

    def line(self, room: str, person: str, notify: Callable[[messages.Notice], None]) -> "Line":
        return Line(self, room, person, notify)

    async def open_pipe(self, ticket: str) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """The relay's end of a WebSocket's records. Raises OSError unless a line holds this ticket, unused."""
        peer = next((peer for peer, each in self._tickets.items() if each == ticket), None)
        if peer is None:
            raise PermissionError("no such ticket")
        del self._tickets[peer]
        reader, writer = await asyncio.open_connection("127.0.0.1", self._socket_port)
        writer.write(bytes(Record(Kind.TICKET, body=ticket.encode())))
        return reader, writer

    async def _spawn(self) -> asyncio.subprocess.Process:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "shelter.media.relay"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # `-m` imports from the working directory first, which must hold this very copy of the package.
            cwd=Path(__file__).parents[2],
            # Out of the terminal's reach: Ctrl-C stops the app, and the app stops the relay.
            start_new_session=True,
        )
        try:
            config = self.config
            _write(process, messages.Listen(config.host, self.port, config.announce, config.spectator_kbps))
            match await _read(process, START_TIMEOUT):
                case messages.Listening(port, socket_port):
                    self.port, self._socket_port = port, socket_port
                case messages.CannotListen(errno, reason):
                    raise OSError(errno, reason)
                case _:
                    raise OSError("the relay process did not start")
        except BaseException:
            await _end(process, patience=0)
            raise
        self._process = process
        if self._sharing:
            self._send(self._sharing)
        for room, plan in self._plans.items():
            self._send(messages.SetPlan(room, plan))
        return process

    async def _supervise(self, process: asyncio.subprocess.Process) -> None:
        clock = asyncio.get_running_loop().time
        failures = 0
        while True:
            started = clock()
            while report := await _read(process, FROZEN_AFTER):
                if isinstance(report, messages.Notice) and (line := self._lines.get(report.peer)):
                    line._hear(report)
            self._process = None
            await _end(process, patience=0)
            log.warning("The call's relay stopped (exit code %s); starting it again", process.returncode)
            if clock() - started > STEADY_AFTER:
                failures = 0
            while not self.alive:
                await asyncio.sleep(RESTART_DELAYS[min(failures, len(RESTART_DELAYS) - 1)])
                failures += 1
                try:
                    process = await self._spawn()
                except OSError as error:
                    log.warning("The call's relay cannot start: %s", error)
            for peer, line in list(self._lines.items()):
                line._hear(messages.Ended(peer, "lost"))

    def _send(self, command: messages.Command) -> None:
        if self._process:
            _write(self._process, command)


class Line:
    """One page's connections: the one that carries its call, and those that try other routes.

    A person holds one line in a room at a time.
    """

    def __init__(self, relay: Relay, room: str, person: str, notify: Callable[[messages.Notice], None]) -> None:
        self._relay = relay
        self._room = room
        self._person = person
        self._notify = notify
        self._peers: list[int] = []
        self._wanted: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
        self._devices = (True, True)

    def dial(self, *, take_over: bool = True, socket: bool = False, keep: Collection[int] = ()) -> None:
        """Ask for an `Offer`, or a `Ticket` for a socket, and end all earlier connections but those to `keep`.

        A redial that nobody asked for passes `take_over=False`, so two tabs never fight.
        """
        relay = self._relay
        peer = next(relay._peer_ids)
        holder = relay._holders.get((self._room, self._person))
        if holder and holder is not self:
            if not take_over:
                self._notify(messages.Ended(peer, "elsewhere"))
                return
            holder.hang_up()
            holder._notify(messages.Ended(peer, "elsewhere"))
        for earlier in [each for each in self._peers if each not in keep]:
            self._end(earlier)
        self._peers.append(peer)
        relay._lines[peer] = relay._holders[self._room, self._person] = self
        relay._send(messages.Dial(peer, self._room, self._person, socket))
        relay._send(messages.Want(peer, *self._wanted))
        relay._send(messages.Publish(peer, *self._devices))

    def answer(self, peer: int, sdp: str) -> None:
        if peer in self._peers:
            self._relay._send(messages.Answer(peer, sdp))

    def punch(self, peer: int, host: str, port: int) -> None:
        if peer in self._peers:
            self._relay._send(messages.Punch(peer, host, port))

    def want(self, slots: Iterable[int], small: Iterable[int] = ()) -> None:
        self._wanted = (tuple(slots), tuple(small))
        for peer in self._peers:
            self._relay._send(messages.Want(peer, *self._wanted))

    def publish(self, *, microphone: bool, camera: bool) -> None:
        self._devices = (microphone, camera)
        for peer in self._peers:
            self._relay._send(messages.Publish(peer, microphone, camera))

    def hang_up(self) -> None:
        for peer in list(self._peers):
            self._end(peer)

    def _end(self, peer: int) -> None:
        relay = self._relay
        relay._send(messages.HangUp(peer))
        relay._tickets.pop(peer, None)
        del relay._lines[peer]
        self._peers.remove(peer)
        if not self._peers:
            del relay._holders[self._room, self._person]

    def _hear(self, notice: messages.Notice) -> None:
        if isinstance(notice, messages.Ticket):
            self._relay._tickets[notice.peer] = notice.ticket
        elif isinstance(notice, messages.Ended) and notice.peer in self._peers:
            self._end(notice.peer)
        try:
            self._notify(notice)
        except Exception:
            # One page's fault must not stop the supervisor, which serves every table.
            log.exception("A page failed to take a notice from the relay")


def _write(process: asyncio.subprocess.Process, message: messages.Message) -> None:
    pipe = process.stdin
    if pipe is None or pipe.is_closing():
        return
    if pipe.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
        # The relay exits when its pipe closes, and its successor is told every plan afresh.
        pipe.transport.abort()
    else:
        pipe.write(msgspec.json.encode(message) + b"\n")


async def _read(process: asyncio.subprocess.Process, patience: float) -> messages.Report | None:
    """The next report, or None from a relay that is dead, frozen or talking nonsense."""
    assert process.stdout
    try:
        async with asyncio.timeout(patience):
            return _reports.decode(await process.stdout.readline())
    except (OSError, ValueError, msgspec.DecodeError):
        return None


async def _end(process: asyncio.subprocess.Process, patience: float) -> None:
    assert process.stdin
    process.stdin.close()
    try:
        await asyncio.wait_for(process.wait(), patience)
    except TimeoutError:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
