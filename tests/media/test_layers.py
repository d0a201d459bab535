"""Which layer each viewer gets, and that a change of layer leaves their stream unbroken."""

import math
import random
from dataclasses import replace
from itertools import groupby, pairwise

import pytest
from aiortc.rtp import RtcpRtpfbPacket

from shelter.media.qualities import BASE_FRAMES_SHARE, SOUND_KBPS, SPEAKER, THUMBNAIL, VOICE_KBPS
from shelter.media.relay import sdp
from shelter.media.relay.ice_server import TICK
from tests.media.guests import plan_for
from tests.media.layered_camera import FPS, LARGER, SMALLER, LayeredCamera, decode
from tests.media.socket_guests import SocketSeat

# What a link must carry for each layer of the speaker, at half its frames and at all.
HALF, WHOLE = ([round(layer.kbps * share) for layer in SPEAKER] for share in (BASE_FRAMES_SHARE, 1))


@pytest.fixture
def filmed(clear_table):
    def make(count, watchers=(), **traits):
        table = clear_table(plan_for(*map(str, range(count)), watchers=watchers, speaker=0), **traits)
        table.cameras = [LayeredCamera(seat) for seat in table.seats[:count]]
        for seat in table.seats:
            seat.peer.downlink.tick = lambda *_: 0
        play(table, 1)
        return table

    return make


def play(table, seconds):
    for _ in range(round(seconds / TICK)):
        for _ in range(round(FPS * TICK)):
            table.now += 1 / FPS
            for camera in table.cameras:
                camera.send_frame()
        table.tick()


def getting(seat, slot=0):
    """The layer of the last few frames, and whether every second one was left out."""
    frames = decode(seat.seen(slot))[-4:]
    [layer], [step] = {frame.layer for frame in frames}, {b.number - a.number for a, b in pairwise(frames)}
    return layer, {1: WHOLE, 2: HALF}[step]


def shown(seat):
    return [slot for slot, leg in enumerate(seat.peer.video_legs) if leg.stream]


def test_each_viewer_gets_the_layer_that_fits_their_link(filmed):
    table = filmed(5)
    rungs = [(layer, frames) for layer in (SMALLER, LARGER) for frames in (HALF, WHOLE)]
    for seat, (layer, frames) in zip(table.seats[1:], rungs, strict=True):
        seat.peer.downlink.budget = frames[layer]
    play(table, 1.5)
    assert [getting(seat) for seat in table.seats[1:]] == rungs
    assert [shown(seat) for seat in table.seats[1:]] == [[0]] * 4


def test_each_viewer_gets_the_layer_that_fits_their_tile_and_is_told_of_no_shortage(filmed):
    table = filmed(4)
    *_, phone, laptop = table.seats
    phone.peer.drawn_small, laptop.peer.drawn_small = {1}, {0}
    table.room.route(table.now)
    play(table, 1.5)
    assert [getting(phone, slot) for slot in (0, 1)] == [(LARGER, WHOLE), (SMALLER, WHOLE)]
    assert [getting(laptop, slot) for slot in (0, 1)] == [(SMALLER, WHOLE), (LARGER, WHOLE)]
    assert phone.shortages() == laptop.shortages() == []


def test_the_old_layer_plays_until_the_new_ones_keyframe_which_only_that_layer_is_asked_for(filmed):
    table = filmed(2)
    viewer, (smaller, larger) = table.seats[1], table.cameras[0].encoders
    before = smaller.keyframes, larger.keyframes
    viewer.peer.downlink.budget = WHOLE[SMALLER]
    play(table, 1)
    frames = decode(viewer.seen(0))
    assert [layer for layer, _ in groupby(frame.layer for frame in frames)][-2:] == [LARGER, SMALLER]
    assert max(b.number - a.number for a, b in pairwise(frames)) == 1
    assert (smaller.keyframes, larger.keyframes) == (before[0] + 1, before[1])


@pytest.mark.parametrize("seed", range(5))
def test_a_viewers_stream_stays_whole_through_any_switches(filmed, seed):
    table, dice = filmed(2), random.Random(seed)
    viewer = table.seats[1]
    for _ in range(60):
        viewer.peer.downlink.budget = dice.choice(HALF + WHOLE)
        play(table, dice.choice([0.1, 0.2, 0.7]))
    frames = decode(viewer.seen(0))
    assert {b.number - a.number for a, b in pairwise(frames)} <= {0, 1, 2}
    assert len(list(groupby(frame.layer for frame in frames))) > 10


@pytest.mark.parametrize("seed", range(5))
def test_packets_lost_on_the_way_up_leave_no_hole_for_a_viewer_who_gets_every_second_frame(filmed, seed):
    table, dice = filmed(2), random.Random(seed)
    viewer, camera = table.seats[1], table.cameras[0]
    viewer.peer.downlink.budget = HALF[LARGER]
    play(table, 1)
    # A frame that is lost whole keeps its picture id, which a browser does not wait for, but `decode` does.
    by_frame = iter([dice.random() < 0.3, False][:: dice.choice([1, -1])] for _ in range(10_000))
    losses = (lost for frame in by_frame for lost in frame)
    camera.loses = lambda: next(losses)
    play(table, 10)
    camera.loses = lambda: False
    play(table, 1)
    assert getting(viewer) == (LARGER, HALF)
    assert any(not packet.payload for packet in viewer.seen(0))


def test_whatever_a_viewer_was_just_sent_is_repaired_alike_across_switches(filmed):
    table = filmed(2)
    viewer = table.seats[1]
    viewer.peer.srtp.media.clear()
    for budget in (HALF[LARGER], WHOLE[SMALLER], HALF[SMALLER], WHOLE[LARGER]):
        viewer.peer.downlink.budget = budget
        play(table, 0.4)
    sent = viewer.seen(0)
    lost = [packet.sequence_number for packet in sent]
    viewer.report(RtcpRtpfbPacket(fmt=1, ssrc=1, media_ssrc=sdp.video_ssrc(0), lost=[*lost, lost[-1] + 1]))
    assert [(each.payload, each.timestamp, each.marker) for each in viewer.received(sdp.repair_ssrc(0))] == [
        (each.sequence_number.to_bytes(2) + each.payload, each.timestamp, each.marker) for each in sent
    ]


def test_a_speaker_whose_upload_holds_only_the_smaller_layer_is_seen_in_that_until_the_larger_has_lasted(filmed):
    table = filmed(2)
    viewer, larger = table.seats[1], table.cameras[0].encoders[LARGER]
    for on, seconds, layer in ((False, 1.2, SMALLER), (True, 1, SMALLER), (False, 1, SMALLER), (True, 3, LARGER)):
        larger.on = on
        play(table, seconds)
        assert getting(viewer) == (layer, WHOLE)


def test_a_viewer_on_a_socket_gets_whole_frames_of_the_layer_that_fits(filmed):
    table = filmed(2)
    del table.cameras[1]
    viewer = SocketSeat(table, "1")
    viewer.peer.downlink.lag = lambda _: 0
    for share, layer in ((math.inf, LARGER), (HALF[LARGER], SMALLER)):
        viewer.peer.tunnel_share = share
        table.room.route(table.now)
        play(table, 1)
        assert [frame[1] for frame in viewer.seen(0)[-FPS // 4 :]] == [layer] * (FPS // 4)
    assert not viewer.peer.roster.small_speaker


def test_a_rooms_budget_goes_to_voices_then_the_speaker_for_everyone_then_thumbnails(filmed):
    table = filmed(4)
    room, viewers = table.room, table.seats[1:]
    demand = room.demand()
    speakers = [3 * HALF[SMALLER], 3 * WHOLE[LARGER]]
    assert [each - 4 * SOUND_KBPS for each in demand] == [0, *speakers, speakers[1] + 9 * THUMBNAIL[LARGER].kbps]
    for budget, speaker, pictures in (
        (demand.speaker + 4 * THUMBNAIL[SMALLER].kbps, (LARGER, WHOLE), 2),
        (demand.voices + 3 * WHOLE[SMALLER], (SMALLER, WHOLE), 1),
        (demand.least_speaker, (SMALLER, HALF), 1),
    ):
        room.set_budget(budget, table.now)
        play(table, 1.5)
        assert [(getting(seat), len(shown(seat))) for seat in viewers] == [(speaker, pictures)] * 3
        assert room.reduced and room.demand() == demand
    room.set_budget(demand.voices, table.now)
    table.seats[0].say()
    assert [(shown(seat), len(seat.heard(0)), seat.shortages()) for seat in viewers] == [([], 1, ["server-line"])] * 3
    room.set_budget(demand.thumbnails, table.now)
    assert not room.reduced and [(len(shown(seat)), seat.shortages()[-1]) for seat in viewers] == [(3, None)] * 3


def test_a_budget_too_small_for_every_voice_keeps_the_speakers(clear_table):
    table = clear_table(plan_for(*"abcd", speaker=0))
    listener = table.seats[1]
    for budget, heard in ((math.inf, [0, 2, 3]), (4 * VOICE_KBPS, [0])):
        table.room.set_budget(budget, table.now)
        for _ in range(30):
            listener.peer.srtp.media.clear()
            for seat in table.seats:
                seat.say(bytes(round(VOICE_KBPS * 125 * TICK)))
            table.wait(TICK)
        assert [slot for slot in range(4) if listener.heard(slot)] == heard


def test_a_speaker_without_layers_is_asked_for_a_thumbnail_when_the_budget_holds_no_more(clear_table):
    table = clear_table(plan_for(*"abcd", speaker=0))
    demand = table.room.demand()
    for budget, small in ((demand.least_speaker, True), (demand.speaker, False)):
        table.room.set_budget(budget, table.now)
        assert table.seats[0].peer.roster.small_speaker == small
        assert [shown(seat) for seat in table.seats[1:]] == [[0]] * 3
        assert table.room.demand() == demand


def test_a_shared_screen_gets_the_larger_layer_and_the_spectators_what_is_left(filmed):
    table = filmed(1, ["guest", "other", "tv"], spectator_kbps=3 * SOUND_KBPS + WHOLE[LARGER] + 2 * WHOLE[SMALLER])
    table.follow(replace(table.room.plan, screens=frozenset({"tv"})))
    play(table, 1.5)
    assert [getting(seat) for seat in table.seats[1:]] == [(SMALLER, WHOLE), (SMALLER, WHOLE), (LARGER, WHOLE)]
