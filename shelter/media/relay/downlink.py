"""How much video one viewer's link carries.

While a queue stands, packets arrive at the link's own pace, so one measurement finds the layer that fits. More is won
by a probe of padding, which stops at the first sign of a queue: trying real video instead would make the picture come
and go, and cost everyone a keyframe at every try.
"""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from shelter.media.qualities import SOUND_KBPS
from shelter.media.relay.twcc import Receipt

SEND_TIMES = 2048

# Shares of a link: what a step up may fill, what a step down aims at, and what calls for one. The gaps between them
# keep a layer that only just fits from coming and going.
ROOMY, HEADROOM, FULL = 0.78, 0.85, 0.95

# Random loss below this is repaired, and sending less would not lessen it.
HEAVY_LOSS = 0.18
HEAVY_LOSS_PACKETS = 60
# A link that is only a little too narrow loses less, but for long. That never costs the last picture.
STEADY_LOSS = 0.09
STEADY_LOSS_PACKETS = 400
# In seconds of queue: the link has no idle moment; it is worth measuring; it must not last.
BUSY_QUEUE, GROWING_QUEUE, LONG_QUEUE = 0.1, 0.25, 0.35
SHORTEST_MEASUREMENT, LONGEST_MEASUREMENT = 0.25, 2.0
SILENCE = 2.0
# The shortest trip is forgotten slowly, in seconds a second, since clocks drift and routes change.
BASELINE_CREEP = 0.005

PROBE_QUEUE = 0.15
PROBE_RAMP, PROBE_LENGTH = 0.7, 2.2
PROBE_GROWTH = 3
SHORTEST_WAIT, LONGEST_WAIT = 2.0, 12.0
CALM_AFTER = 30.0

# A link that has shown this much queue, any loss, or this long a gap in its receipts is watched closely for a while.
UNEASY_QUEUE, UNEASY_GAP, WATCH_FOR = 0.04, 1.0, 2.0


class Sample(NamedTuple):
    """The last packet that a receipt names, with the totals up to it."""

    sent_at: float
    arrival: float
    queue: float
    sent_bytes: int
    reported: int
    lost: int


@dataclass
class Probe:
    step: int
    started: float
    carried: int
    sent_bytes: float
    """What the link should have been sent by now, video and padding together."""
    reported: int
    lost: int


class Downlink:
    def __init__(self, sound_kbps: Callable[[], float] = lambda: 0) -> None:
        """Receipts cover only video, so the sound that shares the link has to be told."""
        self.budget = math.inf
        """In kbit/s."""
        self.sent = self.sent_bytes = 0
        self.send_times = memoryview(bytearray(8 * SEND_TIMES)).cast("d")
        self.send_totals = memoryview(bytearray(8 * SEND_TIMES)).cast("q")
        """When each of the last packets was sent, and `sent_bytes` with it."""
        self.queue = 0.0
        self.reported = self.lost = 0
        self.arrived_bytes = 0.0
        self.receipt_at = self.narrowed_at = -math.inf
        self._sound_kbps = sound_kbps
        self._costs: Sequence[int] = ()
        self._acknowledged = self._acknowledged_bytes = self._judge_after = 0
        self._watch_until = -math.inf
        self._unanswered_since: float | None = None
        self._baseline = math.inf
        self._loss = self._steady_loss = 0.0
        self._samples: deque[Sample] = deque(maxlen=100)
        self._probe: Probe | None = None
        self._stride = 0
        self._wait = SHORTEST_WAIT
        self._next_probe = -math.inf

    def number(self, size: int, now: float) -> int:
        """The transport sequence number of a packet that is about to take `size` bytes of the link."""
        self.sent += 1
        self.sent_bytes += size
        self.send_times[self.sent % SEND_TIMES], self.send_totals[self.sent % SEND_TIMES] = now, self.sent_bytes
        return self.sent & 0xFFFF

    def fit(self, costs: Sequence[int]) -> int:
        """How many steps to send, of those wanted. `costs` are in kbit/s, the most important first."""
        self._costs = costs
        return len(self._carried())

    def watch(self, now: float) -> None:
        """Something may be wrong with the link, or soon will be."""
        self._watch_until = now + WATCH_FOR

    def is_calm(self, now: float) -> bool:
        """While it is, a few receipts a second tell as much as all of them."""
        return self.budget == math.inf and now > self._watch_until and now - self.receipt_at < UNEASY_GAP

    def forgive(self) -> None:
        """What narrowed was not this viewer's link."""
        self.budget, self._probe, self._wait = math.inf, None, SHORTEST_WAIT
        self._start_afresh()

    def note(self, receipt: Receipt, now: float) -> None:
        sent, lost, last_number, arrival = receipt
        number = self.sent - ((self.sent - last_number) & 0xFFFF)
        if number <= self._acknowledged or number <= self.sent - SEND_TIMES:
            return
        sent_bytes = self.send_totals[number % SEND_TIMES]
        self.arrived_bytes += (sent_bytes - self._acknowledged_bytes) * (1 - lost / sent)
        self._acknowledged, self._acknowledged_bytes = number, sent_bytes
        was_overdue, self._unanswered_since, self.receipt_at = now - self.receipt_at >= UNEASY_GAP, None, now
        self.reported += sent
        self.lost += lost
        sent_at = self.send_times[number % SEND_TIMES]
        trip = arrival - sent_at
        # No queue holds a packet for 30 s: the viewer's clock has wrapped or jumped.
        if not 0 <= trip - self._baseline <= 30:
            self._baseline = trip
        self.queue = trip - self._baseline
        if lost or was_overdue or self.queue > UNEASY_QUEUE:
            self.watch(now)
        if number - sent < self._judge_after:
            return
        if lost or self._steady_loss:
            self._loss += (lost / sent - self._loss) * min(1, sent / HEAVY_LOSS_PACKETS)
            self._steady_loss += (lost / sent - self._steady_loss) * min(1, sent / STEADY_LOSS_PACKETS)
        if lost or self.queue > BUSY_QUEUE or self._loss > STEADY_LOSS / 2:
            self._samples.append(Sample(sent_at, arrival, self.queue, sent_bytes, self.reported, self.lost))
        elif self._samples:
            self._samples.clear()

    def tick(self, now: float, elapsed: float) -> float:
        """Adjust the budget, and return the bytes of padding to send."""
        self._baseline += BASELINE_CREEP * elapsed
        if self._probe:
            return self._continue_probe(self._probe, now, elapsed)
        # A browser's last receipt may be lost, so a packet or two unanswered mean nothing.
        is_unanswered = self._acknowledged and self.sent > self._acknowledged + 10 and not self.is_calm(now)
        if self._unanswered_since is None and is_unanswered:
            self._unanswered_since = now
        if self._unanswered_since is not None and now - self._unanswered_since > SILENCE:
            self._cut(0, now)
        elif self._samples and (capacity := self._narrowed_to()) is not None:
            self._cut(capacity, now)
        elif self.budget < math.inf and now >= self._next_probe and not self._is_busy(now):
            self._start_probe(now)
        return 0

    def _carried(self) -> Sequence[int]:
        return self._costs[: sum(total <= self.budget for total in accumulate(self._costs))]

    def _is_busy(self, now: float) -> bool:
        return self.queue > BUSY_QUEUE and now - self.receipt_at < SILENCE

    def _narrowed_to(self) -> float | None:
        """The link's rate in kbit/s, if it is too low for what is being sent."""
        last, carried = self._samples[-1], self._carried()
        recent = [sample for sample in self._samples if last.arrival - sample.arrival <= LONGEST_MEASUREMENT]
        if self._loss > HEAVY_LOSS and _lasts(recent, SHORTEST_MEASUREMENT):
            return self._rate(recent)
        if self._steady_loss > STEADY_LOSS and len(carried) > 1 and _lasts(recent, SHORTEST_MEASUREMENT):
            return max(self._rate(recent), (carried[0] + SOUND_KBPS + 1) / HEADROOM)
        idle = [place for place, sample in enumerate(recent) if sample.queue <= BUSY_QUEUE]
        busy = recent[idle[-1] + 1 :] if idle else recent
        if last.queue < GROWING_QUEUE or not _lasts(busy, SHORTEST_MEASUREMENT):
            return None
        queues, rate = [sample.queue for sample in busy], self._rate(busy)
        # A keyframe, or a stall of the radio, makes a queue that passes by itself.
        growing = queues[-1] > queues[0] + 0.05 and all(earlier < later for earlier, later in pairwise(queues[-3:]))
        stuck = _lasts(busy, 0.8 * LONGEST_MEASUREMENT) and min(queues) > LONG_QUEUE and queues[-1] > queues[0] - 0.03
        return rate if stuck or (growing and sum(carried) + self._sound_kbps() > FULL * rate) else None

    def _rate(self, samples: Sequence[Sample]) -> float:
        first, last = samples[0], samples[-1]
        kbits = (last.sent_bytes - first.sent_bytes) / 125 + self._sound_kbps() * (last.sent_at - first.sent_at)
        return (
            kbits * (1 - (last.lost - first.lost) / (last.reported - first.reported)) / (last.arrival - first.arrival)
        )

    def _cut(self, capacity: float, now: float) -> None:
        if carried := self._carried():
            self.budget = max(0, min(HEADROOM * capacity - SOUND_KBPS, sum(carried) - 1))
            self._wait = SHORTEST_WAIT if now - self.narrowed_at > CALM_AFTER else min(LONGEST_WAIT, self._wait * 2)
            self.narrowed_at, self._next_probe, self._stride = now, now + self._wait, 0
        self._start_afresh()

    def _start_probe(self, now: float) -> None:
        carried = self._carried()
        if lacking := list(accumulate(self._costs[len(carried) :])):
            step = max(total for total in lacking if total <= max(lacking[0], self._stride))
            self._probe = Probe(step, now, sum(carried), self.sent_bytes, self.reported, self.lost)
            self._start_afresh()

    def _continue_probe(self, probe: Probe, now: float, elapsed: float) -> float:
        age, reported, lost = now - probe.started, self.reported - probe.reported, self.lost - probe.lost
        answered = reported > 0 and self.send_times[self._acknowledged % SEND_TIMES] > now - 1
        if (answered and self.queue > PROBE_QUEUE) or lost > 4 + reported * STEADY_LOSS or (age > 1 and not answered):
            # A long stride that fails says nothing of a short one.
            self._wait = SHORTEST_WAIT if self._stride else min(LONGEST_WAIT, self._wait * 2)
            self._next_probe, self._stride = now + self._wait, 0
        elif age < PROBE_LENGTH:
            goal = (probe.carried + probe.step + SOUND_KBPS) / ROOMY - self._sound_kbps()
            probe.sent_bytes += (probe.carried + (goal - probe.carried) * min(1, age / PROBE_RAMP)) * 125 * elapsed
            return max(0, min(probe.sent_bytes - self.sent_bytes, goal * 125 * 0.2))
        else:
            self.budget, self._stride = max(self.budget, probe.carried + probe.step), probe.step * PROBE_GROWTH
            # The new layer's keyframe passes first.
            self._next_probe = now + 1
        self._probe = None
        self._start_afresh()
        return 0

    def _start_afresh(self) -> None:
        """What was sent before a change says nothing about the link after it."""
        self._judge_after = self.sent
        self._loss = self._steady_loss = 0.0
        self._unanswered_since = None
        self._samples.clear()


def _lasts(samples: Sequence[Sample], seconds: float) -> bool:
    return len(samples) >= 3 and samples[-1].arrival - samples[0].arrival >= seconds
