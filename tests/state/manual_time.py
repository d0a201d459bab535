"""A `Time` that moves only when a test moves it."""

from dataclasses import dataclass

START = 1_800_000_000.0


@dataclass(eq=False)
class ManualTimer:
    when: float
    callback: object
    waiting: list

    def cancel(self):
        if self in self.waiting:
            self.waiting.remove(self)


class ManualTime:
    def __init__(self, now=START):
        self._now = now
        self._timers = []

    def now(self):
        return self._now

    def call_at(self, when, callback):
        self._timers.append(timer := ManualTimer(when, callback, self._timers))
        return timer

    def jump(self, seconds):
        """Move on without firing anything, as when the server is down."""
        self._now += seconds

    def fire_next(self, until):
        """Fire the earliest timer due by `until`. With none, move to `until` and return False."""
        timer = min(self._timers, key=lambda timer: timer.when, default=None)
        if timer is None or timer.when > until:
            self._now = max(self._now, until)
            return False
        timer.cancel()
        self._now = max(self._now, timer.when)
        timer.callback()
        return True
