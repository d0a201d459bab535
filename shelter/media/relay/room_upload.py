"""One room's part of the server's upload: it measures what the app needs to share the line, and obeys the share."""

import math
from collections.abc import Callable
from functools import lru_cache
from ipaddress import ip_address

from shelter.media import messages
from shelter.media.relay.ice_tcp import TcpPath
from shelter.media.relay.leg import PADDING_PACKET_BYTES
from shelter.media.relay.peer import Peer
from shelter.media.relay.room import Room
from shelter.media.relay.socket_peer import SocketPeer
from shelter.media.relay.tunnel_budget import TunnelBudget

# An app that has stalled cannot end its probe.
PADDING_LIFETIME = 1.5
RECENT_CUT = 4.0

Viewer = Peer | SocketPeer


class Meter:
    """One viewer's link, from one report to the next."""

    def __init__(self, viewer: Viewer) -> None:
        self.told: messages.Limit | None = None
        self.least_queue = math.inf
        self._viewer = viewer
        self._totals = self._read()
        self._reported = self._lost = 0.0
        self.is_calm = False
        self._taken_as_arrived = 0.0
        """What a calm link was sent in reports that none of its few receipts fell in. Its next one covers that too."""

    def take(self) -> tuple[float, float, messages.Link | None]:
        """The bytes sent and arrived, of those that receipts cover; and the link's state, if any receipt came."""
        before, self._totals = self._totals, self._read()
        sent_bytes, arrived_bytes, reported, lost = (now - then for now, then in zip(self._totals, before, strict=True))
        queue, self.least_queue = self.least_queue, math.inf
        # Half a second holds too few packets to tell a rate of loss.
        self._reported, self._lost = self._reported / 3 + reported, self._lost / 3 + lost
        arrived_bytes = max(0, arrived_bytes - self._taken_as_arrived)
        self._taken_as_arrived = self._taken_as_arrived + sent_bytes if self.is_calm and not reported else 0
        if not reported or (network := self.network) is None:
            return sent_bytes, 0, None
        link = messages.Link(network, min(queue, self._viewer.downlink.queue), self._lost / self._reported)
        return sent_bytes, arrived_bytes, link

    def _read(self) -> tuple[float, float, int, int]:
        """Bytes sent and arrived; then packets reported and lost, where a socket counts each byte as one."""
        if isinstance(self._viewer, Peer):
            downlink = self._viewer.downlink
            return downlink.sent_bytes, downlink.arrived_bytes, downlink.reported, downlink.lost
        socket = self._viewer.downlink
        return socket.sent_bytes, socket.received_bytes, socket.received_bytes, 0

    @property
    def network(self) -> str | None:
        """None on this very machine, where a late packet means only a busy processor."""
        if isinstance(self._viewer, SocketPeer):
            return f"socket {self._viewer.id}"
        path = self._viewer.srtp.address
        return _network_of((path.remote if isinstance(path, TcpPath) else path)[0].removeprefix("::ffff:"))


@lru_cache(maxsize=1024)
def _network_of(host: str) -> str | None:
    address = ip_address(host)
    return None if address.is_loopback else host if address.is_global else ""


class RoomUpload:
    def __init__(self, name: str, room: Room, notify: Callable[[messages.Notice], None]) -> None:
        self.tunnel = TunnelBudget()
        self._room, self._notify = room, notify
        self._allowed = messages.Allow(name)
        self._allowed_at = -math.inf
        self._speaker_when_allowed: int | None = None
        self._meters: dict[Viewer, Meter] = {}
        self._padding_due = self._padded = 0.0
        self._padding_turn = 0

    def allow(self, allowed: messages.Allow, now: float) -> None:
        self._allowed, self._allowed_at, self._speaker_when_allowed = allowed, now, self._room.plan.speaker
        self.tunnel.kbps = math.inf if allowed.tunnel_kbps is None else allowed.tunnel_kbps
        self._room.set_budget(math.inf if allowed.kbps is None else allowed.kbps, now)
        if allowed.forgive:
            for viewer in self._meters:
                # An older cut was for the viewer's own link.
                if viewer.downlink.budget == math.inf or now - viewer.downlink.narrowed_at < RECENT_CUT:
                    viewer.downlink.forgive()

    def tick(self, now: float, elapsed: float) -> None:
        viewers = (peer for peer in self._room.peers.values() if isinstance(peer, Viewer))
        self._meters = {viewer: self._meters.get(viewer) or Meter(viewer) for viewer in viewers}
        for viewer, meter in self._meters.items():
            meter.least_queue = min(meter.least_queue, viewer.downlink.queue)
            meter.is_calm = isinstance(viewer, Peer) and viewer.downlink.is_calm(now)
            # A line that is known to be short is full again at the first keyframe.
            if self._room.reduced and isinstance(viewer, Peer):
                viewer.downlink.watch(now)
        self.tunnel.refill(elapsed)
        if self.tunnel.share_among(self._on_sockets()):
            self._room.route(now)
        # A new speaker's keyframes fill whatever room a probe has left.
        is_current = now - self._allowed_at < PADDING_LIFETIME and self._room.plan.speaker == self._speaker_when_allowed
        if self._allowed.padding and self._meters and is_current:
            self._pad(self._allowed.padding * 125 * min(elapsed, 0.2), now)

    def report(self, elapsed: float) -> messages.Usage:
        limit = self._allowed.limit if self._room.reduced else None
        sent = answered = arrived = 0.0
        links = []
        for viewer, meter in self._meters.items():
            if meter.told != limit:
                meter.told = limit
                self._notify(messages.Reduced(viewer.id, limit))
            sent_bytes, arrived_bytes, link = meter.take()
            sent += sent_bytes / 125 / elapsed
            if isinstance(viewer, Peer):
                sent += sum(leg.stream.kbps for leg in viewer.audio_legs if leg.stream)
            if link:
                links.append(link)
                answered += sent_bytes / 125 / elapsed
                arrived += arrived_bytes / 125 / elapsed
        # What no receipt covers, such as sound, is taken to fare like the rest.
        delivered = arrived + (sent - answered) * (min(1, arrived / answered) if answered else 1)
        voices, least_speaker, speaker, thumbnails = self._room.demand()
        padded, self._padded = self._padded, 0
        return messages.Usage(
            steps=(voices, least_speaker, speaker, thumbnails),
            tunnel_steps=self.tunnel.demand(self._on_sockets(), has_speaker=self._room.plan.speaker is not None),
            callers=len(self._meters),
            sent=sent,
            delivered=delivered,
            links=tuple(links),
            reduced=self._room.reduced,
            padding=padded / 125 / elapsed,
        )

    def _on_sockets(self) -> list[SocketPeer]:
        return [viewer for viewer in self._meters if isinstance(viewer, SocketPeer)]

    def _pad(self, size: float, now: float) -> None:
        """In turns, to those who are beyond the line and whose own link has room."""
        far = [viewer for viewer, meter in self._meters.items() if meter.network] or list(self._meters)
        viewers = [viewer for viewer in far if viewer.downlink.budget == math.inf] or far
        count, self._padding_due = divmod(self._padding_due + size, PADDING_PACKET_BYTES)
        self._padded += count * PADDING_PACKET_BYTES
        for _ in range(int(count)):
            self._padding_turn += 1
            viewer = viewers[self._padding_turn % len(viewers)]
            if isinstance(viewer, Peer):
                viewer.video_legs[0].pad(now)
            else:
                viewer.pad(PADDING_PACKET_BYTES)
