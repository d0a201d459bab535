"""One viewer's numbers for a picture: sequence, timestamp, picture id and TL0PICIDX.

They run on unbroken across a change of layer and over frames that are left out, since a browser would wait for
whatever seemed to be missing. Each change opens a span, and late packets and repairs are looked up in those.
"""

from collections import deque
from typing import NamedTuple

from shelter.media.relay import rtp, vp8
from shelter.media.relay.rtp import Packet
from shelter.media.relay.stream import HISTORY, Stream

ALL_LAYERS = 3
# Leaving out every second frame opens ten a second, and repairs reach two seconds back.
MAX_SPANS = 64


class Span(NamedTuple):
    stream: Stream
    first_index: int
    index_shift: int
    time_shift: int
    picture_shift: int
    base_shift: int
    top_layer: int
    """The highest temporal layer that passes."""


class Renumbering:
    def __init__(self) -> None:
        self._spans: deque[Span] = deque(maxlen=MAX_SPANS)
        self._first_index = 0
        self._next_picture = self._next_base = 0
        self._left_out: int | None = None

    @property
    def plain_shifts(self) -> tuple[int, int, int, int] | None:
        """While no frame is left out, these are all that a packet in order needs, and `apply` may be passed by."""
        span = self._spans[-1]
        return span[2:6] if span.top_layer == ALL_LAYERS else None

    @property
    def newest_sent(self) -> int:
        span = self._spans[-1]
        return span.stream.newest[0] + span.index_shift

    def start(self, stream: Stream, keyframe: Packet, index_shift: int, time_shift: int) -> None:
        index, numbers = keyframe[0], vp8.numbers(keyframe[4]) or vp8.Numbers(0)
        shifts = (index_shift, time_shift, self._next_picture - numbers.picture, self._next_base - numbers.base)
        self._spans.append(Span(stream, index, *shifts, ALL_LAYERS))
        self._first_index, self._left_out = index, None

    def stop(self) -> None:
        span = self._spans[-1]
        newest = span.stream.newest[0]
        for index in range(newest, max(self._first_index - 1, newest - HISTORY), -1):
            if (packet := span.stream.recall(index)) and (numbers := _numbers(packet)):
                self._next_picture = numbers.picture + span.picture_shift + 1
                self._next_base = numbers.base + span.base_shift + 1
                return

    def forget(self) -> None:
        self._spans.clear()

    def apply(self, packet: Packet, base_frames_only: bool) -> Packet | None:
        """The packet as the viewer is to get it, if at all."""
        index = packet[0]
        if packet is not self._spans[-1].stream.newest:
            spans = reversed(self._spans) if index >= self._first_index else ()
            span = next((span for span in spans if span.first_index <= index), None)
            return span and _in_its_place(span, packet)
        if (base_frames_only or self._spans[-1].top_layer < ALL_LAYERS) and self._leaves_out(packet, base_frames_only):
            return None
        return _shifted(self._spans[-1], packet)

    def recall(self, sent: int) -> Packet | None:
        """The packet that the viewer knows by this index."""
        span = next((span for span in reversed(self._spans) if span.first_index + span.index_shift <= sent), None)
        packet = span and span.stream.recall(sent - span.index_shift)
        return _in_its_place(span, packet) if span and packet else None

    def _leaves_out(self, packet: Packet, base_frames_only: bool) -> bool:
        index, body, span = packet[0], packet[4], self._spans[-1]
        if not (numbers := _numbers(packet)):
            return False
        top = span.top_layer
        if vp8.starts_frame(body):
            if base_frames_only:
                top = 0
            elif rtp.starts_keyframe(body):
                top = ALL_LAYERS
            elif numbers.sync and numbers.layer == top + 1:
                top += 1
        if numbers.layer > top:
            picture_shift = span.picture_shift - (numbers.picture != self._left_out)
            self._left_out = numbers.picture
            shifted = span._replace(index_shift=span.index_shift - 1, picture_shift=picture_shift)
            self._open(shifted._replace(first_index=index + 1, top_layer=top), index)
        elif top != span.top_layer:
            self._open(span._replace(first_index=index, top_layer=top), index)
        return numbers.layer > top

    def _open(self, span: Span, index: int) -> None:
        if self._spans[-1].first_index == index:
            self._spans.pop()
        self._spans.append(span)


def _numbers(packet: Packet) -> vp8.Numbers | None:
    return vp8.numbers(rtp.unpadded(packet[1], packet[4]))


def _shifted(span: Span, packet: Packet) -> Packet:
    index, first, second, timestamp, body, now = packet
    _, _, index_shift, time_shift, picture_shift, base_shift, _ = span
    body = vp8.renumbered(body, picture_shift, base_shift)
    return index + index_shift, first, second, (timestamp + time_shift) & 0xFFFFFFFF, body, now


def _in_its_place(span: Span, packet: Packet) -> Packet:
    """A number was kept for a missing packet before its layer was known. If that is left out, padding takes it."""
    index, first, second, timestamp, body, now = _shifted(span, packet)
    if (numbers := _numbers(packet)) and numbers.layer > span.top_layer:
        first, second, body = first | rtp.PADDED, second & ~rtp.MARKER, b"\1"
    return index, first, second, timestamp, body, now
