"""The time, and timers. Tests pass in their own."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

DAY = 86_400
TICK = 1.0
LONGEST_STEP = 4.0


class Timer(Protocol):
    def cancel(self) -> None: ...


class Time(Protocol):
    def now(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer: ...


class RealTime:
    """The wall clock. It is read every second, so a longer step means sleep, a stopped process or a clock reset."""

    def __init__(self) -> None:
        self._read_at: float | None = None
        self._listeners: list[Callable[[float], None]] = []

    def on_jump(self, listener: Callable[[float], None]) -> None:
        """`listener` gets the last time read before the jump, and is called before anyone learns the new one."""
        self._listeners.append(listener)

    def now(self) -> float:
        now, before = time.time(), self._read_at
        if before is not None:
            self._read_at = now
            if not before - TICK < now < before + LONGEST_STEP:
                for listener in self._listeners:
                    listener(before)
        return now

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        if self._read_at is None:
            self._read_at = time.time()
            self._tick()
        return asyncio.get_running_loop().call_later(max(0.0, when - self.now()), callback)

    def _tick(self) -> None:
        asyncio.get_running_loop().call_later(TICK, self._tick)
        self.now()


class Throttle:
    """Acts at once, unless it has within `seconds`. All that is requested meanwhile is then done once, at their end."""

    def __init__(self, time: Time, seconds: float, act: Callable[[], None]) -> None:
        self._time, self._seconds, self._act = time, seconds, act
        self._is_resting = self._is_wanted = False

    def request(self) -> None:
        self._is_wanted = True
        if not self._is_resting:
            self._wake()

    def _wake(self) -> None:
        self._is_resting, self._is_wanted = self._is_wanted, False
        if self._is_resting:
            self._time.call_at(self._time.now() + self._seconds, self._wake)
            self._act()
