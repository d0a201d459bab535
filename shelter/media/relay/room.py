"""Who hears and sees whom at one table. A leg is only ever attached here, and only to a stream of the same room."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from shelter.media.messages import Notice, Roster, Shortage, Shortfall
from shelter.media.plan import SLOTS, RoomPlan
from shelter.media.relay.participant import Participant
from shelter.media.relay.stream import SPEAKER_CAP, THUMBNAIL_CAP

# What each takes on a viewer's link, headers included, in kbit/s.
SOUND_KBPS, THUMBNAIL_KBPS, SPEAKER_KBPS = 120, 100, 700

# Eleven noisy rooms make more sound than a link with no room for video can carry.
VOICES_ON_A_STARVED_LINK = 3
# In decibels: how much louder a voice must be to displace one that is being heard.
INCUMBENCY = 6


class Share(NamedTuple):
    """What one spectator gets of the table's budget for them."""

    shortfall: Shortfall | None
    thumbnails: int


class Room:
    def __init__(self, plan: RoomPlan, spectator_kbps: int, notify: Callable[[Notice], None]) -> None:
        self.plan = plan
        self.peers: dict[str, Participant] = {}
        """The connection that carries each person's call, in the order of arrival."""
        self._spectator_kbps = spectator_kbps
        self._notify = notify
        self._senders: dict[int, Participant] = {}
        self._small_speaker = False
        self._spectator_shares: dict[Participant, Share] = {}

    def route(self, now: float) -> None:
        """Bring every leg in line with the plan. It changes only what differs, so it may be called at any time."""
        slots = {peer: self.plan.slot_of(peer.person) for peer in self.peers.values()}
        self._senders = {slot: peer for peer, slot in slots.items() if slot is not None}
        self._spectator_shares = self._share_among([peer for peer, slot in slots.items() if slot is None])
        self._small_speaker = any(THUMBNAIL_KBPS <= peer.tunnel_share < SPEAKER_KBPS for peer in self._senders.values())
        present = tuple(sorted(self._senders))
        microphones = tuple(slot for slot in present if self._senders[slot].microphone_on)
        cameras = tuple(slot for slot in present if self._senders[slot].camera_on)
        for peer, slot in slots.items():
            speaking = slot is not None and slot == self.plan.speaker
            peer.video.cap_kbps = SPEAKER_CAP if speaking and not self._small_speaker else THUMBNAIL_CAP
            self.route_to(peer, now)
            if (roster := Roster(peer.id, present, microphones, cameras, self._small_speaker)) != peer.roster:
                peer.roster = roster
                self._notify(roster)

    def route_to(self, viewer: Participant, now: float) -> None:
        others = {slot: peer for slot, peer in self._senders.items() if peer is not viewer}
        speaker = self.plan.speaker
        wanted = [slot for slot in viewer.wanted if slot in others and others[slot].camera_on]
        wanted.sort(key=lambda slot: slot != speaker)
        shortfall = None
        if share := self._spectator_shares.get(viewer):
            shortfall = share.shortfall
            wanted = [] if shortfall else wanted[: share.thumbnails + (speaker in wanted)]
        costs = [SPEAKER_KBPS if slot == speaker and not self._small_speaker else THUMBNAIL_KBPS for slot in wanted]
        allowed = sum(total <= viewer.tunnel_share for total in accumulate(costs))
        shown = wanted[: viewer.downlink.fit(costs[:allowed])]
        heard = [] if shortfall == "no-room-for-sound" else self._voices_for(viewer, others)
        for slot in range(SLOTS):
            viewer.audio_legs[slot].follow(others[slot].audio if slot in heard else None, now)
            viewer.video_legs[slot].follow(others[slot].video if slot in shown else None, now)
        if len(shown) < len(wanted):
            shortfall = "poor-link" if len(shown) < allowed else "narrow-tunnel"
        if shortfall != viewer.shortfall:
            viewer.shortfall = shortfall
            self._notify(Shortage(viewer.id, shortfall))

    def tick(self, now: float, elapsed: float) -> None:
        for peer in self.peers.values():
            budget = peer.downlink.budget
            peer.tick(now, elapsed)
            if peer.downlink.budget != budget or budget == 0:
                self.route_to(peer, now)
        # Spectators' shares follow the rates that the senders really have.
        if self._spectator_shares and self._share_among(list(self._spectator_shares)) != self._spectator_shares:
            self.route(now)

    def _voices_for(self, viewer: Participant, others: dict[int, Participant]) -> list[int]:
        voices = [slot for slot in others if slot in self.plan.heard]
        if viewer.downlink.budget > 0:
            return voices

        def claim(slot: int) -> tuple[bool, float]:
            playing = viewer.audio_legs[slot].stream is not None
            return slot == self.plan.speaker, others[slot].audio.loudness + INCUMBENCY * playing

        return sorted(voices, key=claim, reverse=True)[:VOICES_ON_A_STARVED_LINK]

    def _share_among(self, spectators: list[Participant]) -> dict[Participant, Share]:
        """Sound for as many as the budget allows, then the speaker's picture, then thumbnails for shared screens.

        Shared screens come first, and then the earliest arrivals.
        """
        voices = sum(peer.audio.kbps for slot, peer in self._senders.items() if slot in self.plan.heard)
        rates = {slot: peer.video.kbps for slot, peer in self._senders.items()}
        sound = max(SOUND_KBPS, voices)
        picture = max(SPEAKER_KBPS, 0 if self.plan.speaker is None else rates.pop(self.plan.speaker, 0))
        thumbnail = max(THUMBNAIL_KBPS, sum(rates.values()) / max(1, len(rates)))
        hearing = min(len(spectators), int(self._spectator_kbps // sound))
        seeing = min(hearing, int((self._spectator_kbps - hearing * sound) // picture))
        spare = int((self._spectator_kbps - hearing * sound - seeing * picture) // thumbnail)
        shares = {}
        for rank, peer in enumerate(sorted(spectators, key=lambda peer: peer.person not in self.plan.screens)):
            if rank >= seeing:
                shares[peer] = Share("no-room-for-sound" if rank >= hearing else "no-room-for-video", 0)
            else:
                shares[peer] = Share(None, min(spare, len(rates)) if peer.person in self.plan.screens else 0)
                spare -= shares[peer].thumbnails
        return shares
