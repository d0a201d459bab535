"""A viewer's budget, against a simulated link whose receipts pass through the real feedback format."""

import math
import random
from collections import deque
from itertools import pairwise

import pytest

from shelter.media.qualities import BASE_FRAMES_SHARE, SOUND_KBPS, SPEAKER, THUMBNAIL
from shelter.media.relay.downlink import Downlink
from shelter.media.relay.leg import PADDING_PACKET_BYTES
from shelter.media.relay.report_filter import ONE_RECEIPT_IN
from shelter.media.relay.twcc import TwccReporter, read_receipt

# The speaker's rungs in kbit/s and frames a second, from none.
RUNGS = [(0, 1)] + [
    (round(layer.kbps * share), layer.max_framerate // every)
    for layer in SPEAKER
    for share, every in ((BASE_FRAMES_SHARE, 2), (1, 1))
]
WHOLE_SPEAKER = len(RUNGS) - 1
PHONE = [higher[0] - lower[0] for lower, higher in pairwise(RUNGS)] + [THUMBNAIL[0].kbps] * 4
EVERYTHING = len(PHONE)
KEYFRAME_SECONDS = 0.35
STEPS_A_SECOND, STEPS_A_TICK = 120, 12


class Link:
    """A queue before a narrow pipe. It carries three voices, and the frames and keyframes of what the budget buys."""

    def __init__(self, *, buffer_seconds=1.0, loss=0.0, jitter=0.0, effort=1.0, sent=0, one_in=ONE_RECEIPT_IN):
        self.downlink = Downlink(lambda: SOUND_KBPS)
        self.downlink.sent = sent
        self.buffer_seconds, self.loss, self.jitter, self.effort = buffer_seconds, loss, jitter, effort
        self.step = self.now = self.free_at = self.arrived_at = self.worst_queue = self.rung = 0
        self.kbps, self.receipts, self.one_in = math.inf, 0, one_in
        self.flying = deque()
        self.arrivals = TwccReporter()
        self.random = random.Random(1)

    def run(self, seconds, kbps=math.inf, stalled=False):
        """The numbers of steps sent, in turn."""
        counts = []
        self.kbps, self.worst_queue = kbps, 0
        for _ in range(round(seconds * STEPS_A_SECOND)):
            if self.step % STEPS_A_TICK == 0 or not counts:
                count = self._tick(stalled)
                counts += [count] * (counts[-1:] != [count])
            self._play(count)
            self.step += 1
            self.now = self.step / STEPS_A_SECOND
        return counts

    def _tick(self, stalled):
        while self.flying and self.flying[0][1] <= self.now - 0.03 and not stalled:
            number, arrival = self.flying.popleft()
            self.arrivals.seen[number] = arrival + 5000
        if (feedback := self.arrivals.report(1)) and (receipt := read_receipt(feedback)):
            # A browser sends two receipts in a tick.
            self.receipts += 2
            if self.receipts % self.one_in == 0 or not self.downlink.is_calm(self.now):
                self.downlink.note(receipt, self.now)
        for _ in range(round(self.downlink.tick(self.now, STEPS_A_TICK / STEPS_A_SECOND) / PADDING_PACKET_BYTES)):
            self._send(PADDING_PACKET_BYTES)
        return self.downlink.fit(PHONE)

    def _play(self, count):
        before, self.rung = self.rung, min(count, WHOLE_SPEAKER)
        if self.rung and (self.rung + 1) // 2 != (before + 1) // 2:
            self._send_frame(SPEAKER[(self.rung - 1) // 2].kbps * KEYFRAME_SECONDS)
        kbps, fps = RUNGS[self.rung]
        if self.step % (STEPS_A_SECOND // fps) == 0:
            self._send_frame(kbps / fps)
        if self.step % (STEPS_A_SECOND // THUMBNAIL[0].max_framerate) < count - WHOLE_SPEAKER:
            self._send_frame(THUMBNAIL[0].kbps / THUMBNAIL[0].max_framerate)
        if self.step % 5 == 0:
            self._queue(SOUND_KBPS * 125 * 5 / STEPS_A_SECOND)

    def _send_frame(self, kbits):
        size = kbits * 125 * self.effort * self.random.uniform(0.7, 1.3)
        for _ in range(packets := math.ceil(size / 1200)):
            self._send(round(size / packets))

    def _send(self, size):
        number = self.downlink.number(size, self.now)
        if self._queue(size) and self.random.random() >= self.loss:
            self.arrived_at = max(self.arrived_at, self.free_at + 0.03 + self.random.uniform(0, self.jitter))
            self.flying.append((number, self.arrived_at))

    def _queue(self, size):
        queue = max(0, self.free_at - self.now)
        self.worst_queue = max(self.worst_queue, queue)
        if queue <= self.buffer_seconds:
            self.free_at = self.now + queue + size / 125 / self.kbps
        return queue <= self.buffer_seconds


def speaker_rungs(counts):
    rungs = [min(count, WHOLE_SPEAKER) for count in counts]
    return rungs[:1] + [later for earlier, later in pairwise(rungs) if later != earlier]


@pytest.mark.parametrize(("loss", "jitter"), [(0, 0), (0.05, 0), (0.02, 0.15)])
def test_a_wide_link_keeps_all_its_video_through_random_loss_jitter_and_the_wrap_of_its_numbers(loss, jitter):
    assert Link(loss=loss, jitter=jitter, sent=60_000).run(120, kbps=5000) == [EVERYTHING]


@pytest.mark.parametrize("calm_for", [5, 5.1, 5.2, 5.3])
def test_the_receipts_that_were_skipped_do_not_count_towards_a_silence(calm_for):
    link = Link()
    counts = link.run(calm_for, kbps=20_000) + link.run(1.9, kbps=20_000, stalled=True) + link.run(3, kbps=20_000)
    assert set(counts) == {EVERYTHING}


def test_a_passing_stall_costs_no_video():
    link = Link()
    counts = link.run(5, kbps=3000) + link.run(0.7, kbps=3000, stalled=True) + link.run(5, kbps=3000)
    link.free_at = link.now + 0.7
    assert set(counts + link.run(5, kbps=3000)) == {EVERYTHING}


@pytest.mark.parametrize(
    "traits", [{}, {"buffer_seconds": 0.2}, {"jitter": 0.04, "loss": 0.01}, {"effort": 0.7}], ids=str
)
@pytest.mark.parametrize("wide_at_first", [0, 3])
@pytest.mark.parametrize("kbps", [300, 400, 500, 650, 800])
def test_for_a_minute_on_a_narrow_link_the_speaker_never_stops_and_switches_twice_at_most(kbps, wide_at_first, traits):
    link = Link(**traits)
    link.run(wide_at_first)
    rungs = speaker_rungs(link.run(60, kbps))
    assert min(rungs) > 0 and len(rungs) <= 3
    assert all(rate + SOUND_KBPS > 0.7 * kbps for rate, _ in RUNGS[rungs[-1] + 1 :]), "a better rung would have fitted"
    link.run(15, kbps)
    assert link.worst_queue < 0.5


@pytest.mark.parametrize("buffer_seconds", [0.05, 2])
def test_a_narrow_link_loses_a_little_then_everything_and_gets_it_back_in_order(buffer_seconds):
    link = Link(buffer_seconds=buffer_seconds)
    link.run(3)
    assert 0 < link.run(15, kbps=0.8 * (sum(PHONE) + SOUND_KBPS))[-1] < EVERYTHING
    assert link.run(8, kbps=130)[-1] == 0
    back = link.run(30)
    assert back == sorted(back) and back[-1] == EVERYTHING


@pytest.mark.parametrize("buffer_seconds", [0.05, 10])
def test_a_link_that_collapses_is_left_to_the_sound_within_three_seconds(buffer_seconds):
    link = Link(buffer_seconds=buffer_seconds)
    link.run(3)
    assert link.run(3, kbps=150)[-1] == 0


def seconds_until_cut(link, calm_for, kbps):
    link.run(calm_for, kbps=20_000)
    assert link.downlink.is_calm(link.now)
    narrowed = link.now
    while link.downlink.budget == math.inf:
        link.run(0.1, kbps)
    return link.now - narrowed


@pytest.mark.parametrize("kbps", [150, 300, 500])
@pytest.mark.parametrize("calm_for", [5, 5.1, 5.2, 5.3])
def test_skipping_a_calm_links_receipts_puts_off_its_cut_by_half_a_second_at_most(calm_for, kbps):
    assert seconds_until_cut(Link(), calm_for, kbps) <= seconds_until_cut(Link(one_in=1), calm_for, kbps) + 0.501


@pytest.mark.parametrize("traits", [{"loss": 0.03}, {"jitter": 0.1}], ids=str)
def test_a_lossy_or_jittery_link_is_never_taken_for_calm(traits):
    link = Link(**traits)
    for _ in range(200):
        link.run(0.1, kbps=20_000)
        assert not link.downlink.is_calm(link.now)


def test_probing_a_narrow_link_sends_no_video_and_builds_no_long_queue():
    link = Link()
    link.run(3)
    link.run(15, kbps=150)
    assert link.run(120, kbps=150) == [0]
    assert 0 < link.worst_queue < 0.5


def test_a_link_that_is_forgiven_gets_everything_at_once():
    link = Link()
    link.run(5, kbps=300)
    assert link.downlink.narrowed_at > 0
    link.downlink.forgive()
    assert link.run(5) == [EVERYTHING]


def test_a_link_that_stops_answering_is_sent_no_video():
    link = Link()
    link.run(3)
    assert link.run(12, stalled=True)[-1] == 0


def test_a_viewer_that_never_sends_receipts_is_not_cut():
    assert Link().run(20, stalled=True) == [EVERYTHING]
