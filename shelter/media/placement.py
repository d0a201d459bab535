"""How many relays a machine runs, and how busy one is going to be."""

import os
import platform
import re
import sys
from collections.abc import Iterable

from shelter.media.plan import RoomPlan

# From this version on, a connected UDP socket is sure to get its own datagrams among others on the same port.
PORT_SHARING_LINUX = (5, 10)
# The share of a core for someone who is not on the call yet, and so not in the measured load.
CALLER_LOAD = 0.01
# A call starts with its host alone, and must have room for those who come.
USUAL_PLAYERS = 8
SMOOTHING_SECONDS = 5.0


def most_relays(wanted: int | None) -> int:
    """None wants one for each core. Only Linux lets processes share a port as `relay/media_port.py` needs."""
    if sys.platform != "linux" or tuple(map(int, re.findall(r"\d+", platform.release())[:2])) < PORT_SHARING_LINUX:
        return 1
    return wanted or len(os.sched_getaffinity(0))


def expected_callers(plan: RoomPlan) -> int:
    return 0 if plan.trial else max(USUAL_PLAYERS, len(plan.slots)) + len(plan.screens)


class CpuLoad:
    """One relay's share of a core."""

    def __init__(self) -> None:
        self.measured = 0.0
        # Smoothed like the load, so that a newcomer leaves the forecast as fast as they enter the measure.
        self._callers = 0.0

    def note(self, cpu_seconds: float, callers: int, elapsed: float) -> None:
        weight = min(1.0, elapsed / SMOOTHING_SECONDS)
        self.measured += (cpu_seconds / elapsed - self.measured) * weight
        self._callers += (callers - self._callers) * weight

    def forecast(self, plans: Iterable[RoomPlan]) -> float:
        """Once these tables have filled."""
        return self.measured + CALLER_LOAD * max(0, sum(map(expected_callers, plans)) - self._callers)
