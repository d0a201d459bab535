"""What all the watchers in one language are sent: each change, encoded and compressed once.

Nothing is queued for anyone. Whoever has missed a change, or has just come, is sent the whole page as it is now.
"""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

HEARTBEAT_SECONDS = 15
"""A page cannot see the socket's own pings, and takes a long silence for a dead link."""


class Frame(NamedTuple):
    """The page at one moment."""

    now: float
    parts: Mapping[str, str]
    """HTML, by the `data-part` that it fills."""
    data: Mapping[str, object]
    """What the page's script draws: the clock, the captions and the poll's totals."""
    log: list[str]
    """HTML, a line each."""


class Channel:
    def __init__(self) -> None:
        self.version = 0
        self._frame = Frame(0, {}, {}, [])
        self._change = b""
        self._whole: bytes | None = None

    def publish(self, frame: Frame) -> None:
        last = self._frame
        if frame._replace(now=last.now) == last and abs(frame.now - last.now) < HEARTBEAT_SECONDS:
            return
        self._frame = frame
        kept = len(last.log) if frame.log[: len(last.log)] == last.log else 0
        parts, data = _changed(last.parts, frame.parts), _changed(last.data, frame.data)
        self._change = _encoded(now=frame.now, parts=parts, data=data, log=[kept, "".join(frame.log[kept:])])
        self._whole = None
        self.version += 1

    def since(self, version: int | None) -> bytes:
        """The one message that brings a page up to date. None is a page that has had nothing."""
        if version == self.version - 1:
            return self._change
        if self._whole is None:
            self._whole = _encoded(parts=self._frame.parts, data=self._frame.data, log=[0, "".join(self._frame.log)])
        return self._whole


def _changed(before: Mapping[str, object], after: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in after.items() if name not in before or before[name] != value}


def _encoded(**message: object) -> bytes:
    return zlib.compress(msgspec.json.encode(message), level=3)
