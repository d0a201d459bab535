"""Shares the server's upload, and a free tunnel's rate, among the tables of all relays."""

import logging
import math
from collections.abc import Mapping

from shelter.media.line_estimator import HEADROOM, LineEstimator, Traffic
from shelter.media.messages import BUSY_BEAT_GAP, Allow, Limit, Steps, Usage
from shelter.media.plan import RoomPlan
from shelter.media.qualities import SOUND_KBPS, SPEAKER

log = logging.getLogger(__name__)

TUNNEL_KBPS = 4000
"""Both ways, at all tables. A free tunnel is someone else's bandwidth."""
# Of `--upload-mbps`. The rest is for what no budget counts: control packets, keyframes and repairs.
CEILING_SHARE = 0.9
# Senders may exceed the rates asked of them. Each half second's worth over the ceiling takes a tenth off the plan.
OVERRUN_SECONDS, OVERRUN_CUT, DEEPEST_CUT, OVERRUN_MEMORY = 0.5, 0.9, 0.5, 120.0
STALE_AFTER = 2.0
# Shares are rounded down to this, so that a table is not routed again for every small change at another.
GRAIN_KBPS = 20


class UploadBudget:
    def __init__(self, ceiling_mbps: float | None) -> None:
        self.free_tunnel = False
        self.sent_kbps = 0.0
        self._ceiling = math.inf if ceiling_mbps is None else 1000 * ceiling_mbps
        self._line = LineEstimator()
        self._usages: dict[str, tuple[float, Usage]] = {}
        self._allowed: dict[str, Allow] = {}
        self._judged_at = self._overrun_at = -math.inf
        self._overrun, self._ceiling_share = 0.0, CEILING_SHARE

    @property
    def kbps(self) -> float:
        """What all calls may plan to send."""
        return min(self._ceiling_share * self._ceiling, HEADROOM * self._line.capacity)

    @property
    def reduced_tables(self) -> int:
        return sum(usage.reduced for _, usage in self._usages.values())

    def has_room_for(self, plan: RoomPlan) -> bool:
        """The first call is never refused. Another is, if some table would lose voices or its speaker."""
        needed = sum(usage.steps[1] for _, usage in self._usages.values())
        return not needed or needed + least_kbps(plan) <= self.kbps

    def open(self, room: str) -> list[Allow]:
        self._usages[room] = (-math.inf, Usage())
        return self.share()

    def close(self, room: str) -> None:
        self._usages.pop(room, None)
        self._allowed.pop(room, None)
        if not self._usages:
            # The next call may be on another evening, or another network.
            self._line, self.sent_kbps = LineEstimator(), 0

    def note(self, usages: Mapping[str, Usage], waiting_kbps: float, now: float) -> list[Allow]:
        """Take one relay's report. `waiting_kbps` is what the calls that were turned away would need."""
        self._usages |= {room: (now, usage) for room, usage in usages.items() if room in self._usages}
        if not usages or now - self._judged_at < 0.9 * BUSY_BEAT_GAP:
            return []
        self._judged_at = now
        fresh = [usage for at, usage in self._usages.values() if now - at < STALE_AFTER]
        self.sent_kbps = sum(usage.sent for usage in fresh)
        self._hold_to_ceiling(now)
        least = sum(usage.steps[1] for usage in fresh)
        traffic = Traffic(
            sent=self.sent_kbps,
            delivered=sum(usage.delivered for usage in fresh),
            least=least,
            wanted=max(sum(usage.steps[-1] for usage in fresh), least + waiting_kbps),
            padding=sum(usage.padding for usage in fresh),
            links=[link for usage in fresh for link in usage.links],
        )
        was_unknown = self._line.capacity == math.inf
        ours = self._line.note(traffic, CEILING_SHARE * self._ceiling, now)
        if was_unknown and ours:
            log.warning(
                "The server's upload is full at about %.1f Mbit/s; calls keep below it.", self._line.capacity / 1000
            )
        return self.share(forgive=ours)

    def share(self, *, forgive: bool = False) -> list[Allow]:
        """What the relays must be told."""
        usages = {room: usage for room, (_, usage) in self._usages.items()}
        shares = divide(self.kbps, {room: usage.steps for room, usage in usages.items()})
        tunnel_kbps = TUNNEL_KBPS if self.free_tunnel else math.inf
        tunnel_shares = divide(tunnel_kbps, {room: usage.tunnel_steps for room, usage in usages.items()})
        padding_each = self._line.padding / max(1, sum(usage.callers for usage in usages.values()))
        limit, before = self._limit(), self._allowed
        self._allowed = {
            room: Allow(
                room, _round(shares[room]), _round(tunnel_shares[room]), limit, padding_each * usage.callers, forgive
            )
            for room, usage in usages.items()
        }
        return [each for room, each in self._allowed.items() if forgive or each.padding or each != before.get(room)]

    def _hold_to_ceiling(self, now: float) -> None:
        self._overrun = max(0, self._overrun + (self.sent_kbps / self._ceiling - 1) * BUSY_BEAT_GAP)
        if self._overrun > OVERRUN_SECONDS:
            self._ceiling_share = max(DEEPEST_CUT, self._ceiling_share * OVERRUN_CUT)
            self._overrun, self._overrun_at = 0, now
        elif now - self._overrun_at > OVERRUN_MEMORY:
            self._ceiling_share = CEILING_SHARE

    def _limit(self) -> Limit | None:
        if self.kbps == math.inf:
            return None
        if self.kbps < HEADROOM * self._line.capacity:
            return Limit("ceiling", self._ceiling / 1000)
        return Limit("line", round(self._line.capacity / 1000, 1))


def least_kbps(plan: RoomPlan) -> int:
    return len(plan.slots) * (SOUND_KBPS + SPEAKER[0].kbps)


def divide(kbps: float, demands: Mapping[str, Steps]) -> dict[str, float]:
    """No table gets a step until all have the one before. The step that does not fit is split evenly, and a table that
    needs less of it leaves the rest to the others. So is what is left over, for those whose demand is about to grow.
    """
    if kbps == math.inf:
        return dict.fromkeys(demands, math.inf)
    shares = dict.fromkeys(demands, 0.0)
    for step in range(len(Usage().steps)):
        lacking = sorted((max(0, steps[step] - shares[room]), room) for room, steps in demands.items())
        for served, (need, room) in enumerate(lacking):
            given = min(need, kbps / (len(lacking) - served))
            shares[room] += given
            kbps -= given
    return {room: share + kbps / len(shares) for room, share in shares.items()}


def _round(kbps: float) -> int | None:
    return None if kbps == math.inf else int(kbps + 1) // GRAIN_KBPS * GRAIN_KBPS
