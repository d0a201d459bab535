"""How much the server's own line carries, judged by what all the viewers report at once.

A queue or a loss that nearly everyone sees is ours, and what arrives meanwhile is the line's rate. More is won by a
probe of padding that stops at the first sign of a queue, since trying real video would make the pictures come and go.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from shelter.media.messages import Link

HEADROOM = 0.85
"""The calls' share of the line. The rest is for the game's pages, keyframes and repairs."""
LEAST_KBPS = 300

# Two friends may well be on bad links at once.
FEWEST_WITNESSES = 3
FULL_QUEUE, FULL_LOSS = 0.08, 0.08
# One report of a full line may be a keyframe, or a stall of the server's Wi-Fi.
CONFIRM_WITHIN = 3.0
SETTLE = 1.5
STANDING_QUEUE_PATIENCE = 6.0
ONE_MORE_VOICE = 1.25
FIRST_RUSH_READS = 0.7
"""Of the true rate, at worst."""

PROBE_QUEUE, PROBE_LOSS = 0.04, 0.03
# For each report. Most probes fail near the known rate, so they begin gently.
PROBE_GROWTH = (*[1.04] * 6, 1.12)
LONGEST_PROBE = 20.0
WORTHWHILE_GAIN = 1.1
SHORTEST_WAIT, LONGEST_WAIT = 6.0, 48.0


class Traffic(NamedTuple):
    """Of all calls since the last report, in kbit/s."""

    sent: float
    delivered: float
    least: float
    """Voices, and the smallest picture of each speaker."""
    wanted: float
    links: list[Link]
    padding: float = 0
    """Of what was sent. It may be less than was asked for."""


@dataclass
class Probe:
    started: float
    kbps: float
    rates: list[float]
    """What was sent in each report that showed no queue."""


class LineEstimator:
    def __init__(self) -> None:
        self.capacity = math.inf
        """In kbit/s."""
        self.padding = 0.0
        self._full: deque[tuple[float, bool, Traffic]] = deque()
        self._cut_at = self._calm_at = self._probe_at = -math.inf
        self._wait = SHORTEST_WAIT
        self._usual_loss = 0.0
        self._probe: Probe | None = None
        self._won = 0.0
        """What a probe has proved. It waits for the probe's queue to drain: larger pictures start with keyframes."""
        self._was_full = False

    def note(self, traffic: Traffic, ceiling: float, now: float) -> bool:
        """Returns whether viewers may be taking our full line for their own. No probe sends more than `ceiling`."""
        queue = _shared(traffic.links, lambda link: link.queue)
        loss = _shared(traffic.links, lambda link: link.loss)
        goal, before = min(ceiling, traffic.wanted / HEADROOM), self.capacity
        full = queue > FULL_QUEUE or loss > FULL_LOSS
        if self._probe:
            clear = queue <= PROBE_QUEUE and loss <= self._usual_loss + PROBE_LOSS
            if not clear and traffic.delivered < 0.95 * self.capacity:
                # The traffic was steady, so this measure is truer than one from the first rush.
                self.capacity = max(traffic.delivered, 0.9 * self.capacity, min(self.capacity, _floor(traffic)))
            self._continue_probe(self._probe, traffic, goal, clear, now)
        elif full:
            self._note_full(traffic, queue > FULL_QUEUE, now)
        else:
            self._calm_at = now
            self._usual_loss += (loss - self._usual_loss) / 8
            self.capacity, self._won = max(self.capacity, self._won), 0
            if self.capacity < goal and now >= self._probe_at and queue <= PROBE_QUEUE:
                self._probe = Probe(now, self.capacity, [])
                self.padding = max(0, self.capacity - traffic.sent)
        # Viewers' own cuts are the last defence, so they stand while ours have not begun to help.
        passing = self._was_full and (not full or traffic.delivered > traffic.sent)
        self._was_full = full
        return self.capacity < before or (passing and self.capacity < math.inf)

    def _note_full(self, traffic: Traffic, queued: bool, now: float) -> None:
        if now - self._cut_at < SETTLE:
            return
        self._full.append((now, queued, traffic))
        while now - self._full[0][0] > CONFIRM_WITHIN:
            self._full.popleft()
        if len(self._full) < 2:
            return
        reports = [report for _, _, report in self._full]
        # A line that has a queue, or loses much, is not idle. Otherwise it may be, since viewers cut their share too.
        busy = [each.delivered for _, had_queue, each in self._full if had_queue or each.delivered < 0.8 * each.sent]
        delivered = min(busy) if busy else max(report.delivered for report in reports)
        passed = sum(report.delivered for report in reports) / max(1, sum(report.sent for report in reports))
        standing = now - max(self._calm_at, self._cut_at) > STANDING_QUEUE_PATIENCE
        # A queue that is draining at about the known rate needs no further cut.
        if passed > 1 and delivered > 0.9 * self.capacity and not standing:
            return
        # Random loss, or another program's queue, would not lessen without the speaker's picture.
        overflowing = passed < (0.95 if queued else 0.8)
        floor = _floor(traffic)
        # A measure from the first rush reads low, since viewers cut their own shares meanwhile. So the floor is tried.
        if overflowing and (self.capacity < 1.05 * floor or delivered < FIRST_RUSH_READS * floor):
            floor = LEAST_KBPS
        self.capacity, self._won = min(self.capacity, max(delivered, floor)), 0
        self._full.clear()
        self._cut_at, self._probe_at = now, now + self._wait

    def _continue_probe(self, probe: Probe, traffic: Traffic, goal: float, clear: bool, now: float) -> None:
        if clear:
            probe.rates.append(traffic.sent)
        # A queue takes two reports to show, so the last rates are not yet proved.
        proved = max(map(min, probe.rates, probe.rates[1:], probe.rates[2:]), default=0)
        if clear and proved < 0.95 * goal and now - probe.started < LONGEST_PROBE:
            probe.kbps = min(goal, probe.kbps * PROBE_GROWTH[min(len(probe.rates), len(PROBE_GROWTH)) - 1])
            self.padding = max(0, probe.kbps - (traffic.sent - traffic.padding))
            return
        if proved >= 0.95 * goal or proved >= WORTHWHILE_GAIN * self.capacity:
            self._won, self._wait = math.inf if proved >= 0.95 * goal else proved, SHORTEST_WAIT
        else:
            self._wait = min(LONGEST_WAIT, 2 * self._wait)
        self._probe, self.padding = None, 0
        self._cut_at, self._probe_at = now, now + self._wait


def _floor(traffic: Traffic) -> float:
    """The line that keeps every speaker's smallest picture, even as one more person joins in the talk."""
    return ONE_MORE_VOICE * traffic.least / HEADROOM


def _shared(links: Iterable[Link], trouble: Callable[[Link], float]) -> float:
    """The most that three quarters of the witnesses see: of them all, or of those beyond the server's own network."""
    near: list[float] = []
    far: dict[str, float] = {}
    for link in links:
        if link.network:
            # Friends in one flat share its line, and are one witness.
            far[link.network] = min(trouble(link), far.get(link.network, math.inf))
        else:
            near.append(trouble(link))
    groups = (sorted(far.values()), sorted([*near, *far.values()]))
    return max((group[len(group) // 4] for group in groups if len(group) >= FEWEST_WITNESSES), default=0)
