"""Tables of phones behind one server's line, on a false clock. Rooms, viewers' budgets and the app's part are real."""

import math
import random
from collections import deque
from dataclasses import dataclass, field, replace

from shelter.media import messages
from shelter.media.qualities import HEADER_BYTES, SPEAKER, THUMBNAIL
from shelter.media.relay import sdp
from shelter.media.relay.report_filter import ONE_RECEIPT_IN
from shelter.media.relay.room_upload import RoomUpload
from shelter.media.relay.twcc import Receipt
from shelter.media.upload_budget import UploadBudget
from tests.media.clear_table import ClearTable
from tests.media.guests import plan_for
from tests.media.layered_camera import PACKETS_IN_A_FRAME, Encoder

STEP, STEPS_A_TICK, STEPS_A_BEAT = 0.05, 2, 10
ONE_WAY, TALKERS, THUMBNAILS, KEYFRAME_IN_FRAMES = 0.03, 3, 4, 6


@dataclass
class Pipe:
    kbps: float = math.inf
    buffer_seconds: float = 1.0
    loss: float = 0.0
    free_at: float = 0.0

    def carry(self, size, now, dice):
        """When it comes out, or None."""
        if now is None or self.free_at - now > self.buffer_seconds or (self.loss and dice.random() < self.loss):
            return None
        self.free_at = max(self.free_at, now) + size / 125 / self.kbps
        return self.free_at


@dataclass
class Outcome:
    kbps: float = 0
    worst_queue: float = 0
    sound_lost: int = 0
    speaker_withheld: bool = False
    pictures: list = field(default_factory=list)
    """What each viewer was sent, whenever it changed."""


class Phone:
    def __init__(self, seat, slot, host):
        self.seat, self.peer, self.slot, self.pipe = seat, seat.peer, slot, Pipe()
        self.peer.srtp.address = (host, 50_000)
        self.encoders, self.flying = [Encoder(0), Encoder(1)], deque()
        self.effort, self.speaker, self.receipts = 1.0, None, 0

    def follow(self, speaker, seats):
        if self.slot in (speaker, self.speaker):
            for encoder in self.encoders:
                encoder.keyframe_due = True
        self.speaker = speaker
        others = [(self.slot + step) % seats for step in range(1, seats)]
        thumbnails = [other for other in others if other != speaker][:THUMBNAILS]
        self.peer.drawn_small = frozenset(thumbnails)
        self.seat.want(*{speaker} - {self.slot}, *thumbnails)

    @property
    def pictures(self):
        return [(slot, leg.stream, leg.base_frames_only) for slot, leg in enumerate(self.peer.video_legs) if leg.stream]

    @property
    def sees_speaker(self):
        return self.slot == self.speaker or self.peer.video_legs[self.speaker].stream is not None

    def send(self, step, now):
        if self.slot < TALKERS:
            self.seat.say(bytes(160))
        speaks = self.slot == self.speaker
        gap = 1 if speaks else 2
        if (step + self.slot) % gap:
            return
        asked = {packet[8:12] for packet in self.peer.srtp.control if packet[:2] == b"\x81\xce"}
        self.peer.srtp.control.clear()
        for encoder, quality in zip(self.encoders, SPEAKER if speaks else THUMBNAIL, strict=True):
            encoder.keyframe_due |= encoder.ssrc.to_bytes(4) in asked
            weight = KEYFRAME_IN_FRAMES if encoder.keyframe_due else 1.2 if encoder.phase % 2 else 0.8
            size = self.effort * weight * quality.kbps * 125 * STEP * gap / PACKETS_IN_A_FRAME - HEADER_BYTES - 12
            for packet in encoder.encode(step):
                self.peer.take_media(packet + bytes(round(size)), now)

    def acknowledge(self, now):
        count, came = 0, []
        for place, (number, arrival) in enumerate(self.flying, 1):
            if arrival is not None:
                if arrival + 2 * ONE_WAY > now:
                    break
                count = place
                came.append((number, arrival))
        for _ in range(count):
            self.flying.popleft()
        self.receipts += bool(came)
        if came and not (self.peer.downlink.is_calm(now) and self.receipts % ONE_RECEIPT_IN):
            self.peer.downlink.note(Receipt(count, count - len(came), *came[-1]), now)


class SimulatedServer:
    def __init__(self, *seats, ceiling_mbps=None, host=lambda number: f"8.0.0.{number}"):
        """Nothing is sent to these addresses. They only tell viewers' networks apart."""
        self.line, self.budget = Pipe(), UploadBudget(ceiling_mbps)
        self.tables, self.uploads, self.phones = [], {}, []
        self._dice, self._step, self._now = random.Random(1), 0, 100.0
        for number, count in enumerate(seats):
            table, name = ClearTable(plan_for(*map(str, range(count)), speaker=0)), str(number)
            table.phones = [Phone(seat, slot, host(20 * number + slot)) for slot, seat in enumerate(table.seats)]
            self.tables.append(table)
            self.phones += table.phones
            self.uploads[name] = RoomUpload(name, table.room, table.notices.append)
            self._obey(self.budget.open(name))
        self.give_floor(0)

    def give_floor(self, speaker):
        for table in self.tables:
            table.follow(replace(table.room.plan, speaker=speaker))
            for phone in table.phones:
                phone.follow(speaker, len(table.phones))

    def run(self, seconds):
        outcome = Outcome()
        for _ in range(round(seconds / STEP)):
            self._step += 1
            self._now += STEP
            for table in self.tables:
                table.now = self._now
            for phone in self.phones:
                phone.send(self._step, self._now)
                phone.acknowledge(self._now)
            if self._step % STEPS_A_TICK == 0:
                self._tick(outcome)
            self._carry(outcome, seconds)
        return outcome

    def told(self, table=0):
        notices = self.tables[table].notices
        return [each.limit for each in notices if isinstance(each, messages.Reduced) and each.peer == 0]

    def _tick(self, outcome):
        for table, upload in zip(self.tables, self.uploads.values(), strict=True):
            upload.tick(self._now, STEP * STEPS_A_TICK)
            table.tick()
        if self._step % STEPS_A_BEAT == 0:
            usages = {name: upload.report(STEP * STEPS_A_BEAT) for name, upload in self.uploads.items()}
            self._obey(self.budget.note(usages, 0, self._now))
        outcome.speaker_withheld |= not all(phone.sees_speaker for phone in self.phones)
        if [pictures := [phone.pictures for phone in self.phones]] != outcome.pictures[-1:]:
            outcome.pictures.append(pictures)

    def _obey(self, shares):
        for share in shares:
            self.uploads[share.room].allow(share, self._now)

    def _carry(self, outcome, seconds):
        """The step's packets leave evenly over it, each viewer's in their own order."""
        turns = [phone for phone in self.phones for _ in phone.peer.srtp.media]
        self._dice.shuffle(turns)
        for place, phone in enumerate(turns):
            packet, now = phone.peer.srtp.media.pop(0), self._now + STEP * place / len(turns) / 2
            is_sound = packet[1] & 0x7F == sdp.OPUS
            size = len(packet) + HEADER_BYTES - (12 if is_sound else 20)
            arrival = phone.pipe.carry(size, self.line.carry(size, now, self._dice), self._dice)
            outcome.kbps += size / 125 / seconds
            if is_sound:
                outcome.sound_lost += arrival is None
            else:
                phone.flying.append((int.from_bytes(packet[17:19]), arrival))
        outcome.worst_queue = max(outcome.worst_queue, self.line.free_at - self._now)
