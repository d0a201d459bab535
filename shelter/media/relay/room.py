"""Who hears and sees whom at one table. A leg is only ever attached here, and only to a stream of the same room."""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

from shelter.media.messages import Notice, Roster, Shortage, Shortfall
from shelter.media.plan import RoomPlan
from shelter.media.qualities import SPEAKER, THUMBNAIL, USUAL_VOICES, VOICE_KBPS
from shelter.media.relay.ladder import Ladder, Priority, Rung, cost_of, ladder_for, rungs_of, spend, within
from shelter.media.relay.participant import Participant
from shelter.media.relay.stream import SPEAKER_CAP, THUMBNAIL_CAP
from shelter.media.relay.voices import SoundReserve, drowned

# What a sender without layers takes on a viewer's link.
THUMBNAIL_KBPS, SPEAKER_KBPS = THUMBNAIL[-1].kbps, SPEAKER[-1].kbps

# Between looks at which layers flow, and how many voices.
SURVEY_GAP = 0.15


class Demand(NamedTuple):
    """What a room would send with no budget and no narrow link, in kbit/s. Each includes those before it."""

    voices: float
    least_speaker: float
    speaker: float
    thumbnails: float


class Grant(NamedTuple):
    """What the budgets that a viewer shares with others leave to them."""

    steps: Ladder
    voices: float
    """How many at once."""
    shortfall: Shortfall | None


class Room:
    def __init__(self, plan: RoomPlan, spectator_kbps: int, notify: Callable[[Notice], None]) -> None:
        self.plan = plan
        self.peers: dict[str, Participant] = {}
        """The connection that carries each person's call, in the order of arrival."""
        self.reduced = False
        """Whether the budget withholds anything."""
        self._budget = math.inf
        self._spectator_kbps = spectator_kbps
        self._notify = notify
        self._senders: dict[int, Participant] = {}
        self._spectators: list[Participant] = []
        self._small_speaker = False
        self._sound = SoundReserve()
        self._surveyed_at = -math.inf
        self._rungs: dict[int, list[Rung]] = {}
        self._ladders: dict[Participant, Ladder] = {}
        self._offers: dict[Participant, Grant] = {}
        self._grants: dict[Participant, Grant] = {}
        self._attached: dict[Participant, tuple[float, float]] = {}
        """The link's budget when each viewer's legs were last attached, and the voices that they get at once."""

    def route(self, now: float) -> None:
        """Bring every leg in line with the plan. It changes only what differs, so it may be called at any time."""
        slots = {peer: self.plan.slot_of(peer.person) for peer in self.peers.values()}
        self._senders = {slot: peer for peer, slot in slots.items() if slot is not None}
        self._spectators = [peer for peer, slot in slots.items() if slot is None]
        self._spectators.sort(key=lambda peer: peer.person not in self.plan.screens)
        self._small_speaker = self._needs_small_speaker()
        present = tuple(sorted(self._senders))
        microphones = tuple(slot for slot in present if self._senders[slot].microphone_on)
        cameras = tuple(slot for slot in present if self._senders[slot].camera_on)
        for peer, slot in slots.items():
            for layer in peer.layers:
                layer.limit(SPEAKER_CAP if self._sends_large(slot) else THUMBNAIL_CAP)
            if (roster := Roster(peer.id, present, microphones, cameras, self._small_speaker)) != peer.roster:
                peer.roster = roster
                self._notify(roster)
        self._rungs = self._find_rungs(now)
        self._ladders = {peer: self._ladder_for(peer) for peer in slots}
        self._attached = {}
        self._distribute(now, slots)

    def route_to(self, viewer: Participant, now: float) -> None:
        self._ladders[viewer] = self._ladder_for(viewer)
        self._distribute(now, [viewer])

    def set_budget(self, kbps: float, now: float) -> None:
        """All that the room may send. It goes to voices, then the speaker a layer at a time, then thumbnails."""
        if kbps != self._budget:
            self._budget = kbps
            self._review(now)

    def demand(self) -> Demand:
        voices = least = speaker = thumbnails = 0.0
        for offer in self._offers.values():
            voices += self._sound.kbps * bool(offer.voices)
            large = [step for step in offer.steps if step.priority == Priority.SPEAKER]
            thumbnails += cost_of(offer.steps) - cost_of(large)
            if large and not self._senders[large[0].slot].layered:
                least, speaker = least + THUMBNAIL_KBPS, speaker + max(SPEAKER_KBPS, cost_of(large))
            else:
                least, speaker = least + cost_of(large[:1]), speaker + cost_of(large)
        return Demand(voices, voices + least, voices + speaker, voices + speaker + thumbnails)

    def tick(self, now: float) -> None:
        """Call it after its peers' ticks."""
        if now - self._surveyed_at > SURVEY_GAP:
            self._surveyed_at = now
            if self._find_rungs(now) != self._rungs:
                self.route(now)
            heard = (peer.audio.kbps for slot, peer in self._senders.items() if slot in self.plan.heard)
            if self._sound.follow(sum(heard), now):
                self._review(now)
        for viewer, (budget, voices) in self._attached.items():
            if viewer.downlink.budget != budget:
                self._attach(viewer, now)
            elif voices < math.inf:
                self._attach_voices(viewer, voices, now)

    def _review(self, now: float) -> None:
        if self._needs_small_speaker() != self._small_speaker:
            self.route(now)
        else:
            self._distribute(now)

    def _needs_small_speaker(self) -> bool:
        """A speaker without layers sends a thumbnail, where a shared budget would leave some players no picture."""
        speaker = None if self.plan.speaker is None else self._senders.get(self.plan.speaker)
        if speaker and speaker.layered:
            return False
        each = (self._budget - self._sound.kbps * len(self._senders)) / max(1, len(self._senders) - 1)
        shares = (min(each, peer.tunnel_share) for peer in self._senders.values())
        return any(THUMBNAIL_KBPS <= share < SPEAKER_KBPS for share in shares)

    def _sends_large(self, slot: int | None) -> bool:
        return slot is not None and slot == self.plan.speaker and not self._small_speaker

    def _find_rungs(self, now: float) -> dict[int, list[Rung]]:
        cameras = ((slot, peer) for slot, peer in self._senders.items() if peer.camera_on)
        return {slot: rungs_of(peer, speaking=self._sends_large(slot), now=now) for slot, peer in cameras}

    def _ladder_for(self, viewer: Participant) -> Ladder:
        slots = [slot for slot in viewer.wanted if slot in self._rungs and self._senders[slot] is not viewer]
        if viewer in self._spectators and viewer.person not in self.plan.screens:
            slots = [slot for slot in slots if slot == self.plan.speaker]
        return ladder_for(viewer, slots, self._rungs, self.plan.speaker)

    def _distribute(self, now: float, changed: Collection[Participant] = ()) -> None:
        """Spend the budgets, and attach the legs of those whose part differs or who have `changed`."""
        self._offers = offers = self._make_offers()
        listeners = max(1, sum(bool(offer.voices) for offer in offers.values()))
        spare = self._budget - listeners * self._sound.kbps
        voices = math.inf if spare >= 0 else max(1, self._budget // (listeners * VOICE_KBPS))
        bought = spend({viewer: offer.steps for viewer, offer in offers.items()}, spare)
        before, self._grants = self._grants, {}
        for viewer, (steps, heard, shortfall) in offers.items():
            shortfall = "server-line" if _lacks_a_picture(bought[viewer], steps) else shortfall
            self._grants[viewer] = Grant(bought[viewer], min(heard, voices), shortfall)
            if viewer in changed or self._grants[viewer] != before.get(viewer):
                self._attach(viewer, now)
        self.reduced = self._grants != offers

    def _make_offers(self) -> dict[Participant, Grant]:
        """What a free tunnel and the spectators' own budget allow. Shared screens come first, then the earliest."""
        offers = {}
        for viewer in (*self._senders.values(), *self._spectators):
            steps = within(self._ladders[viewer], viewer.tunnel_share)
            narrow = _lacks_a_picture(steps, self._ladders[viewer])
            offers[viewer] = Grant(steps, math.inf, "narrow-tunnel" if narrow else None)
        hearing = self._spectators[: self._spectator_kbps // self._sound.kbps]
        screens = [peer for peer in hearing if peer.person in self.plan.screens]
        spare = self._spectator_kbps - len(hearing) * self._sound.kbps
        for viewer, steps in spend({peer: offers[peer].steps for peer in hearing}, spare, screens).items():
            blind = offers[viewer].steps and not steps
            offers[viewer] = Grant(steps, math.inf, "no-room-for-video" if blind else offers[viewer].shortfall)
        for viewer in self._spectators[len(hearing) :]:
            offers[viewer] = Grant([], 0, "no-room-for-sound")
        return offers

    def _attach(self, viewer: Participant, now: float) -> None:
        granted, voices, shortfall = self._grants[viewer]
        carried = granted[: viewer.downlink.fit([step.kbps for step in granted])]
        shown = {step.slot: step.rung for step in carried}
        for slot, leg in enumerate(viewer.video_legs):
            if rung := shown.get(slot):
                leg.base_frames_only = rung.base_frames_only
                (leg.switch if leg.stream in self._senders[slot].layers else leg.follow)(rung.stream, now)
            elif leg.stream:
                leg.follow(None, now)
        # Twenty noisy rooms make more sound than a link that is short of room for video can carry.
        if len(carried) < len(granted) or viewer.downlink.budget == 0:
            voices = min(voices, USUAL_VOICES)
        self._attached[viewer] = (viewer.downlink.budget, voices)
        self._attach_voices(viewer, voices, now)
        if _lacks_a_picture(carried, granted):
            shortfall = "poor-link"
        if shortfall != viewer.shortfall:
            viewer.shortfall = shortfall
            self._notify(Shortage(viewer.id, shortfall))

    def _attach_voices(self, viewer: Participant, at_once: float, now: float) -> None:
        heard = self.plan.heard if at_once else ()
        voices = {slot: peer.audio for slot, peer in self._senders.items() if slot in heard and peer is not viewer}
        playing = [slot for slot in voices if viewer.audio_legs[slot].stream]
        for slot in drowned(voices, at_once, self.plan.speaker, playing):
            del voices[slot]
        for slot, leg in enumerate(viewer.audio_legs):
            if leg.stream is not voices.get(slot):
                leg.follow(voices.get(slot), now)


def _lacks_a_picture(given: Ladder, wanted: Ladder) -> bool:
    return len(given) < len(wanted) and {step.slot for step in given} != {step.slot for step in wanted}
