"""What a page may say about its call. Nothing in a signal names a person or a room: the line already knows both."""

import time
from collections.abc import Callable
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from shelter.media.client import Line
from shelter.media.plan import SLOTS
from shelter.rate_limit import Limiter, Rate

MAX_ANSWER_LENGTH = 64_000
SIGNALS = Rate(burst=60, per_second=15)
# Each dial makes the relay generate a certificate.
DIAL_WEIGHT = 15
# The connection that carries the call, and one that is still trying.
MAX_KEPT = 2

Slots = Annotated[tuple[Annotated[int, Meta(ge=0, lt=SLOTS)], ...], Meta(max_length=SLOTS)]


class Dial(Struct, tag=True):
    take_over: bool
    socket: bool = False
    keep: Annotated[tuple[int, ...], Meta(max_length=MAX_KEPT)] = ()


class Answer(Struct, tag=True):
    peer: int
    sdp: Annotated[str, Meta(max_length=MAX_ANSWER_LENGTH, pattern=r"^[\x00-\x7f]*$")]


class Punch(Struct, tag=True):
    peer: int
    host: Annotated[str, Meta(pattern=r"^[0-9.]{7,15}$")]
    port: Annotated[int, Meta(ge=0, le=0xFFFF)]


class Want(Struct, tag=True):
    slots: Slots
    small: Slots = ()


class Publish(Struct, tag=True):
    microphone: bool
    camera: bool


class HangUp(Struct, tag=True):
    pass


Signal = Dial | Answer | Punch | Want | Publish | HangUp


class Signals:
    """Passes a page's signals to its line. Our own script sends no bad or hurried one, so those get no reply."""

    def __init__(self, line: Line, clock: Callable[[], float] = time.monotonic) -> None:
        self._line = line
        self._clock = clock
        self._limiter = Limiter(SIGNALS)

    def take(self, message: object) -> Signal | None:
        """The signal, if it was accepted."""
        if not self._spend(1):
            return None
        try:
            signal: Signal = msgspec.convert(message, Signal)
        except (msgspec.ValidationError, UnicodeError):
            return None
        match signal:
            case Dial():
                if not self._spend(DIAL_WEIGHT - 1):
                    return None
                self._line.dial(take_over=signal.take_over, socket=signal.socket, keep=signal.keep)
            case Answer():
                self._line.answer(signal.peer, signal.sdp)
            case Punch():
                self._line.punch(signal.peer, signal.host, signal.port)
            case Want():
                self._line.want(signal.slots, signal.small)
            case Publish():
                self._line.publish(microphone=signal.microphone, camera=signal.camera)
            case HangUp():
                self._line.hang_up()
        return signal

    def _spend(self, weight: int) -> bool:
        return self._limiter.take("", self._clock(), weight)
