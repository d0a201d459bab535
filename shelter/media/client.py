"""The app's side of the call: it gives each table a relay, and each page a line to it."""

import asyncio
import dataclasses
import itertools
import logging
import time
from collections.abc import Callable, Collection, Iterable

from shelter.media import messages
from shelter.media.config import RelayConfig
from shelter.media.plan import RoomPlan
from shelter.media.records import Kind, Record
from shelter.media.relay_pool import RelayPool
from shelter.media.relay_process import RelayProcess
from shelter.media.upload_budget import UploadBudget, least_kbps

log = logging.getLogger(__name__)


class Relay:
    """All the relay processes, as one."""

    def __init__(self, config: RelayConfig) -> None:
        self.config = config
        self._pool = RelayPool(config, self._hear, self._lose)
        self._upload = UploadBudget(config.upload_mbps)
        self._tickets: dict[int, str] = {}
        self._plans: dict[str, RoomPlan] = {}
        self._homes: dict[str, RelayProcess] = {}
        self._turned_away: set[str] = set()
        self._lines: dict[int, Line] = {}
        self._holders: dict[tuple[str, str], Line] = {}
        self._peer_ids = itertools.count(1)

    @property
    def port(self) -> int:
        """The port in use: the system's choice, once started, where the configuration says 0."""
        return self._pool.port

    @property
    def processes(self) -> list[RelayProcess]:
        """Those that are running, the oldest first."""
        return [process for process in self._pool.processes if process.alive]

    @property
    def alive(self) -> bool:
        return bool(self.processes)

    @property
    def pid(self) -> int | None:
        return next((process.pid for process in self.processes), None)

    @property
    def stun_url(self) -> str | None:
        return self._pool.sharing.stun_url if self._pool.sharing else None

    def strains(self) -> list[str]:
        """For `/healthz`."""
        strains = {"calls full": self._turned_away, "pictures reduced": self._upload.reduced_tables}
        return [strain for strain, holds in strains.items() if holds]

    def gauges(self) -> list[tuple[str, str, float]]:
        loads = [process.load.measured for process in self.processes]
        return [
            ("relays", "Relay processes running", len(loads)),
            ("relays_max", "The most relay processes that may run", self._pool.most),
            ("relay_load", "The busiest relay's share of a core", max(loads, default=0)),
            ("calls", "Tables with a call", sum(not self._plans[room].trial for room in self._homes)),
            ("calls_waiting", "Tables whose call the server has no room for", len(self._turned_away)),
            ("calls_reduced", "Tables whose pictures are reduced to fit the upload", self._upload.reduced_tables),
            ("upload_bits_per_second", "What all calls send", 1000 * self._upload.sent_kbps),
            ("upload_max_bits_per_second", "What they may, by the line or --upload-mbps", 1000 * self._upload.kbps),
        ]

    async def start(self) -> None:
        """Start a relay and keep one running. Raises OSError if it cannot listen."""
        await self._pool.start()

    async def stop(self) -> None:
        await self._pool.stop()
        for room in list(self._homes):
            self._evict(room)

    def share(self, *, stun_url: str | None, mapped: tuple[str, int] | None, free_tunnel: bool) -> None:
        """Say that the server is shared. Each call replaces the last, and a restarted relay is told again.

        `stun_url` (`stun:HOST[:PORT]`) is where the relay learns its outside address; with None it contacts nobody and
        punches no holes. `mapped` is the outside IP address and port that a router forwards to `self.port`.
        `free_tunnel` means that pages come through someone else's bandwidth, so calls on their sockets keep modest.
        """
        self._pool.share(messages.Share(stun_url, mapped))
        self._upload.free_tunnel = free_tunnel
        self._allow(self._upload.share())

    def plan(self, room: str, plan: RoomPlan | None) -> None:
        """Say who belongs in a room, or close it with None."""
        if plan == self._plans.get(room):
            return
        if plan is None:
            del self._plans[room]
        else:
            plan = self._plans[room] = dataclasses.replace(plan, slots=dict(plan.slots))
        self._send(room, messages.SetPlan(room, plan))
        if plan is None:
            self._turned_away.discard(room)
            self._evict(room)

    def line(self, room: str, person: str, notify: Callable[[messages.Notice], None]) -> "Line":
        return Line(self, room, person, notify)

    async def open_pipe(self, ticket: str) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """The relay's end of a WebSocket's records. Raises OSError unless a line holds this ticket, unused."""
        peer = next((peer for peer, each in self._tickets.items() if each == ticket), None)
        if peer is None:
            raise PermissionError("no such ticket")
        del self._tickets[peer]
        home = self._homes.get(self._lines[peer]._room)
        if not home or not home.listening:
            raise ConnectionError("the call has ended")
        reader, writer = await asyncio.open_connection("127.0.0.1", home.listening.socket_port)
        writer.write(bytes(Record(Kind.TICKET, body=ticket.encode())))
        return reader, writer

    def _admit(self, room: str, person: str) -> messages.Ending | None:
        """Why not, or None. A room gets its relay at the first dial, and keeps it until it is closed."""
        plan = self._plans.get(room)
        if not plan or not plan.admits(person):
            return "refused"
        if room in self._homes:
            return None
        home = self._pool.choose(plan, self._plans) if plan.trial or self._upload.has_room_for(plan) else None
        if not home:
            if not self._turned_away:
                log.warning("The server has no room for another call. Tables play without it until there is.")
            self._turned_away.add(room)
            return "full"
        self._turned_away.discard(room)
        self._homes[room] = home
        home.rooms.add(room)
        home.send(messages.SetPlan(room, plan))
        if not plan.trial:
            self._allow(self._upload.open(room))
        return None

    def _evict(self, room: str) -> None:
        if home := self._homes.pop(room, None):
            home.rooms.remove(room)
            self._upload.close(room)

    def _allow(self, shares: list[messages.Allow]) -> None:
        for share in shares:
            self._send(share.room, share)

    def _hear(self, report: messages.Report) -> None:
        if isinstance(report, messages.Beat):
            waiting = min((least_kbps(self._plans[room]) for room in self._turned_away), default=0)
            self._allow(self._upload.note(report.rooms, waiting, time.monotonic()))
        elif isinstance(report, messages.Notice) and (line := self._lines.get(report.peer)):
            line._hear(report)

    def _lose(self, rooms: set[str]) -> None:
        for room in list(rooms):
            self._evict(room)
        # A line whose room has just been closed may have been waiting for this relay's last word.
        for peer in [peer for peer, line in self._lines.items() if line._room not in self._homes]:
            self._hear(messages.Ended(peer, "lost"))

    def _send(self, room: str, command: messages.Command) -> None:
        if home := self._homes.get(room):
            home.send(command)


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
        if refusal := relay._admit(self._room, self._person):
            self._notify(messages.Ended(peer, refusal))
            return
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
        self._send(messages.Dial(peer, self._room, self._person, socket))
        self._send(messages.Want(peer, *self._wanted))
        self._send(messages.Publish(peer, *self._devices))

    def answer(self, peer: int, sdp: str) -> None:
        if peer in self._peers:
            self._send(messages.Answer(peer, sdp))

    def punch(self, peer: int, host: str, port: int) -> None:
        if peer in self._peers:
            self._send(messages.Punch(peer, host, port))

    def want(self, slots: Iterable[int], small: Iterable[int] = ()) -> None:
        self._wanted = (tuple(slots), tuple(small))
        for peer in self._peers:
            self._send(messages.Want(peer, *self._wanted))

    def publish(self, *, microphone: bool, camera: bool) -> None:
        self._devices = (microphone, camera)
        for peer in self._peers:
            self._send(messages.Publish(peer, microphone, camera))

    def hang_up(self) -> None:
        for peer in list(self._peers):
            self._end(peer)

    def _send(self, command: messages.Command) -> None:
        self._relay._send(self._room, command)

    def _end(self, peer: int) -> None:
        relay = self._relay
        self._send(messages.HangUp(peer))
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
