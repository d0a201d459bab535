"""How far behind a viewer on a WebSocket is, and how much video their link carries.

Proxies and tunnels buffer without limit, so only the browser's own receipts tell how long the queue is.
"""

import math
from collections import deque
from collections.abc import Sequence
from itertools import accumulate

# In seconds beyond the link's shortest round trip. A receipt may itself be held back for 0.14.
LATE_FOR_VIDEO = 0.3
LATE_FOR_SOUND = 1.0
LONGEST_ROUND_TRIP = 1.0
# The shortest trip is forgotten slowly, in seconds a second, since routes change.
BASELINE_CREEP = 0.005

# One keyframe, or one stall of the radio, is late by itself. A link is too narrow if it stays late, or is late again.
LATE_PATIENCE = 0.5
LATE_AGAIN_WITHIN = 5.0
SHORTEST_WAIT, LONGEST_WAIT = 3.0, 24.0
CALM_AFTER = 45.0
RAISE_KBPS = 200


class SocketDownlink:
    def __init__(self) -> None:
        self.budget = math.inf
        """In kbit/s."""
        self._costs: Sequence[int] = ()
        self.sent_bytes = self.received_bytes = 0
        self.queue = 0.0
        """In seconds, at the last receipt."""
        self._unanswered: deque[tuple[int, float]] = deque()
        self._round_trip = LONGEST_ROUND_TRIP
        self._dropped_at = self._strike_at = self.narrowed_at = self._raise_at = -math.inf
        self._wait = SHORTEST_WAIT
        self._too_narrow = False

    def fit(self, costs: Sequence[int]) -> int:
        """How many videos to send, of those wanted. `costs` are in kbit/s, the most important first."""
        self._costs = costs
        return len(self._carried())

    def note_sent(self, size: int, now: float) -> None:
        self.sent_bytes += size
        self._unanswered.append((self.sent_bytes, now))

    def note_receipt(self, count: int, now: float) -> None:
        received = self.sent_bytes - ((self.sent_bytes - count) & 0xFFFFFFFF)
        while self._unanswered and self._unanswered[0][0] <= received:
            self.received_bytes, sent_at = self._unanswered.popleft()
            self._round_trip = min(self._round_trip, now - sent_at)
            self.queue = now - sent_at - self._round_trip

    def forgive(self) -> None:
        """What narrowed was not this viewer's link."""
        self.budget, self._too_narrow, self.narrowed_at, self._strike_at = math.inf, False, -math.inf, -math.inf

    def lag(self, now: float) -> float:
        return now - self._unanswered[0][1] - self._round_trip if self._unanswered else 0.0

    def note_dropped_frame(self, now: float) -> None:
        self._dropped_at = now
        if now - self.narrowed_at < 2 * LATE_PATIENCE:
            return
        if now - self._strike_at > LATE_AGAIN_WITHIN:
            self._strike_at = now
        elif now - self._strike_at > LATE_PATIENCE:
            self._too_narrow = True

    def tick(self, now: float, elapsed: float) -> None:
        self._round_trip = min(LONGEST_ROUND_TRIP, self._round_trip + BASELINE_CREEP * elapsed)
        calm = now - self._dropped_at > SHORTEST_WAIT and self.lag(now) < LATE_FOR_VIDEO
        if self._too_narrow:
            self._cut(now)
        elif self.budget < math.inf and now >= self._raise_at and calm:
            carried = self._carried()
            lacking = self._costs[len(carried) :]
            self.budget = sum(carried) + max(lacking[0], RAISE_KBPS) if lacking else math.inf
            self._raise_at = now + SHORTEST_WAIT

    def _carried(self) -> Sequence[int]:
        return self._costs[: sum(total <= self.budget for total in accumulate(self._costs))]

    def _cut(self, now: float) -> None:
        carried = self._carried()
        self.budget = carried[0] + sum(carried[1:]) // 2 if len(carried) > 1 else 0
        self._wait = SHORTEST_WAIT if now - self.narrowed_at > CALM_AFTER else min(LONGEST_WAIT, self._wait * 2)
        self.narrowed_at, self._raise_at, self._too_narrow = now, now + self._wait, False
