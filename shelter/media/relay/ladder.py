"""What a viewer could be sent, as steps from the most needed to the least. Any budget buys the first few of them."""

import math
from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from shelter.media.qualities import BASE_FRAMES_SHARE, SPEAKER, THUMBNAIL
from shelter.media.relay.participant import Participant
from shelter.media.relay.stream import Stream

# A browser short of upload stops its larger layer without a word, and may start it again for only a moment.
SILENT_AFTER = 0.6
TRUSTED_AFTER = 2.0


class Rung(NamedTuple):
    """One way to receive a sender's picture."""

    stream: Stream
    large: bool
    base_frames_only: bool
    kbps: int


class Priority(IntEnum):
    SPEAKER = 0
    THUMBNAIL = 1
    LARGER_THUMBNAIL = 2


class Step(NamedTuple):
    priority: Priority
    slot: int
    rung: Rung
    kbps: int
    """Beyond the step before it for the same slot, which it replaces."""


Ladder = Sequence[Step]


def rungs_of(sender: Participant, *, speaking: bool, now: float) -> list[Rung]:
    """The cheapest first."""
    smaller, larger = SPEAKER if speaking else THUMBNAIL
    if not sender.layered:
        return [Rung(sender.video, False, False, _cost(sender.video, larger.kbps))]
    latest = max(layer.newest[5] for layer in sender.layers)
    for layer in sender.layers:
        if layer.ssrc is not None and latest - layer.newest[5] > SILENT_AFTER:
            layer.silent_at = now
    flowing = [layer for layer in sender.layers if layer.ssrc is not None and layer.silent_at != now]
    trusted = [layer for layer in flowing if now - layer.silent_at > TRUSTED_AFTER] or flowing
    rungs = []
    for layer in trusted:
        large = layer is not sender.video
        kbps = _cost(layer, (larger if large else smaller).kbps)
        if speaking:
            rungs.append(Rung(layer, large, True, round(kbps * BASE_FRAMES_SHARE)))
        rungs.append(Rung(layer, large, False, kbps))
    return rungs


def ladder_for(
    viewer: Participant, slots: Sequence[int], rungs: Mapping[int, Sequence[Rung]], speaker: int | None
) -> Ladder:
    steps = []
    for slot in slots:
        fitting = [rung for rung in rungs[slot] if viewer.takes_base_frames or not rung.base_frames_only]
        if slot in viewer.drawn_small:
            fitting = [rung for rung in fitting if rung.large == fitting[0].large]
        paid = 0
        for rung in fitting:
            priority = Priority.LARGER_THUMBNAIL if paid else Priority.THUMBNAIL
            steps.append(Step(Priority.SPEAKER if slot == speaker else priority, slot, rung, max(0, rung.kbps - paid)))
            paid = max(paid, rung.kbps)
    return sorted(steps, key=lambda step: step.priority)


def cost_of(ladder: Ladder) -> int:
    return sum(step.kbps for step in ladder)


def within(ladder: Ladder, kbps: float) -> Ladder:
    for count, step in enumerate(ladder):
        kbps -= step.kbps
        if kbps < 0:
            return ladder[:count]
    return ladder


def spend(
    ladders: Mapping[Participant, Ladder], kbps: float, favoured: Collection[Participant] = ()
) -> dict[Participant, Ladder]:
    """What one budget buys: a step at a time for everyone in turn. The `favoured` take all of a priority first."""
    if kbps == math.inf or sum(map(cost_of, ladders.values())) <= kbps:
        return dict(ladders)
    turns = [
        ((priority, viewer not in favoured, place), viewer, step)
        for viewer, ladder in ladders.items()
        for priority in Priority
        for place, step in enumerate(step for step in ladder if step.priority == priority)
    ]
    bought = dict.fromkeys(ladders, 0)
    for _, viewer, step in sorted(turns, key=lambda turn: turn[0]):
        kbps -= step.kbps
        if kbps < 0:
            break
        bought[viewer] += 1
    return {viewer: ladder[: bought[viewer]] for viewer, ladder in ladders.items()}


def _cost(stream: Stream, asked_kbps: int) -> int:
    """A picture counts as what was asked of it, so that a pause in its motion moves nobody, unless it is far above."""
    halves = 2 * stream.kbps / asked_kbps
    return asked_kbps if halves < 3 else asked_kbps * math.ceil(halves) // 2
