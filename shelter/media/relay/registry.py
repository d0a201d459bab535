"""The rooms and every connection to them. A person may be trying several routes, and one of them carries their call."""

from collections.abc import Callable, Iterator

from shelter.media import messages
from shelter.media.plan import SLOTS, RoomPlan
from shelter.media.relay.participant import Participant
from shelter.media.relay.room import Room
from shelter.media.relay.room_upload import RoomUpload

CONNECT_TIMEOUT = 30.0
SILENCE_TIMEOUT = 20.0
MAX_WATCHERS = 100


class Registry:
    def __init__(self, spectator_kbps: int, report: Callable[[messages.Report], None]) -> None:
        self.rooms: dict[str, Room] = {}
        self.uploads: dict[str, RoomUpload] = {}
        self.peers: dict[int, Participant] = {}
        self._spectator_kbps = spectator_kbps
        self._report = report
        self._cleanups: dict[Participant, Callable[[], None]] = {}

    def set_plan(self, name: str, plan: RoomPlan | None, now: float) -> None:
        for peer in self._dialled_to(name):
            if not plan or not plan.admits(peer.person):
                self.drop(peer, "refused", now)
        if plan is None:
            self.rooms.pop(name, None)
            self.uploads.pop(name, None)
        elif room := self.rooms.get(name):
            room.plan = plan
            room.route(now)
        else:
            self.rooms[name] = Room(plan, self._spectator_kbps, self._report)
            self.uploads[name] = RoomUpload(name, self.rooms[name], self._report)

    def admits(self, name: str, person: str) -> bool:
        room = self.rooms.get(name)
        if not room or not room.plan.admits(person):
            return False
        watching = {peer.person for peer in self._dialled_to(name)} & room.plan.watchers - {person}
        return room.plan.slot_of(person) is not None or len(watching) < MAX_WATCHERS

    def add(self, peer: Participant, cleanup: Callable[[], None]) -> None:
        self.peers[peer.id] = peer
        self._cleanups[peer] = cleanup

    def carrier(self, peer: Participant) -> Participant | None:
        """The connection that carries the call of this one's person."""
        return self.rooms[peer.room].peers.get(peer.person)

    def connect(self, peer: Participant, now: float) -> None:
        """From now on this one carries the call. The one that did is kept until now, so that moving leaves no gap."""
        room, earlier = self.rooms[peer.room], self.carrier(peer)
        peer.heard_at = now
        room.peers[peer.person] = peer
        if earlier:
            self.drop(earlier, "replaced", now)
        room.route(now)

    def want(self, peer: Participant, tiles: messages.Want, now: float) -> None:
        peer.wanted = tuple(dict.fromkeys(slot for slot in tiles.slots if 0 <= slot < SLOTS))
        peer.drawn_small = frozenset(tiles.small)
        if self.carrier(peer) is peer:
            self.rooms[peer.room].route_to(peer, now)

    def publish(self, peer: Participant, devices: messages.Publish, now: float) -> None:
        peer.microphone_on, peer.camera_on = devices.microphone, devices.camera
        self.rooms[peer.room].route(now)

    def drop(self, peer: Participant, reason: messages.Ending, now: float) -> None:
        if self.peers.pop(peer.id, None) is None:
            return
        peer.stop_receiving(now)
        if self.carrier(peer) is peer:
            room = self.rooms[peer.room]
            del room.peers[peer.person]
            room.route(now)
        self._cleanups.pop(peer)()
        self._report(messages.Ended(peer.id, reason))

    def tick(self, now: float, elapsed: float) -> Iterator[None]:
        """It yields after each small step, so that waiting packets can be forwarded. Anything may change meanwhile."""
        for peer in list(self.peers.values()):
            if peer.id in self.peers:
                peer.tick(now, elapsed)
                yield
        for name, room in list(self.rooms.items()):
            if self.rooms.get(name) is room:
                self.uploads[name].tick(now, elapsed)
                room.tick(now)
                yield

    def usages(self, elapsed: float) -> dict[str, messages.Usage]:
        return {
            name: upload.report(elapsed) for name, upload in self.uploads.items() if not self.rooms[name].plan.trial
        }

    def sweep(self, now: float) -> None:
        for peer in list(self.peers.values()):
            deadline = peer.heard_at + SILENCE_TIMEOUT if peer.connected else peer.dialled_at + CONNECT_TIMEOUT
            if now > deadline or peer.closed:
                self.drop(peer, "lost", now)

    def _dialled_to(self, room: str) -> list[Participant]:
        return [peer for peer in self.peers.values() if peer.room == room]
