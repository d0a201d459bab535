"""What a viewer on a WebSocket is sent when packets are lost, the link is late or the tunnel is full."""

import pytest
from aiortc.rtp import RtcpPsfbPacket
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shelter.media.records import Kind, Record
from shelter.media.relay import rtp, sdp
from shelter.media.relay.ice_server import TICK
from shelter.media.relay.transcode import FRAME_SAMPLES
from shelter.media.relay.tunnel_budget import TunnelBudget
from shelter.media.upload_budget import TUNNEL_KBPS
from tests.media.guests import CAMERA_SSRC, plan_for
from tests.media.socket_guests import DELTA, KEYFRAME, SocketSeat

NAMES = [f"player {number}" for number in range(12)]


def seated(clear_table, count, tunnel=None, **traits):
    table = clear_table(plan_for(*NAMES[:count], speaker=0))
    table.room.peers.clear()
    table.room.route(table.now)
    return table, [SocketSeat(table, name, tunnel, **traits) for name in NAMES[:count]]


def send_packet(seat, sequence, payload, *, last=True):
    seat._send(sdp.VP8 | rtp.MARKER * last, CAMERA_SSRC, payload, sequence=sequence)


def test_a_frame_waits_for_its_repair_but_not_for_long(clear_table):
    table = clear_table(plan_for("anna", "boris"))
    anna, boris = table.seats[0], SocketSeat(table, "boris")
    send_packet(anna, 1, b"\x10\x00a", last=False)
    send_packet(anna, 3, b"\x00c")
    assert boris.seen(0) == []
    send_packet(anna, 2, b"\x00b", last=False)
    assert boris.seen(0) == [b"\x00abc"]

    asked = len(anna.told(RtcpPsfbPacket))
    for sequence in range(5, 15):
        table.wait(TICK)
        boris.catch_up()
        send_packet(anna, sequence, b"\x10\x01after a hole")
    assert len(anna.told(RtcpPsfbPacket)) > asked
    send_packet(anna, 15, b"\x10\x00fresh")
    assert boris.seen(0) == [b"\x00abc", b"\x00fresh"]


def test_late_video_is_dropped_until_a_keyframe_while_sound_goes_on(clear_table):
    table, (anna, boris) = seated(clear_table, 2)
    anna.show(KEYFRAME)
    table.wait(0.6)
    anna.show(DELTA)
    anna.say()
    assert (boris.seen(0), boris.heard(0)) == ([KEYFRAME], [b"hello"])

    boris.catch_up()
    anna.records.clear()
    anna.show(DELTA)
    assert Record(Kind.KEYFRAME) in anna.records
    anna.show(KEYFRAME)
    anna.show(DELTA)
    assert boris.seen(0) == [KEYFRAME, KEYFRAME, DELTA]


def test_a_link_that_stays_late_loses_thumbnails_first_and_wins_them_back(clear_table):
    table, (*others, viewer) = seated(clear_table, 5)

    def shown_after(seconds, *, keeping_up):
        for _ in range(round(seconds / TICK)):
            for each in others:
                each.show()
                each.catch_up()
            if keeping_up:
                viewer.catch_up()
            table.wait(TICK)
        return [slot for slot, leg in enumerate(viewer.peer.video_legs) if leg.stream]

    assert shown_after(1.5, keeping_up=False) == [0, 1]
    assert shown_after(4, keeping_up=False) == []
    assert viewer.peer.shortfall == "poor-link"
    assert shown_after(40, keeping_up=True) == [0, 1, 2, 3]


@pytest.mark.parametrize(("players", "small"), [(3, False), (12, True)])
@pytest.mark.parametrize("greed", [1, 3])
def test_a_free_tunnel_keeps_to_its_rate_with_sound_and_the_speaker_for_everyone(clear_table, players, small, greed):
    tunnel = TunnelBudget()
    tunnel.kbps = TUNNEL_KBPS
    tunnel.refill(1)
    table, seats = seated(clear_table, players, tunnel)
    tunnel.share_among([seat.peer for seat in seats])
    table.room.route(table.now)
    assert seats[0].peer.roster.small_speaker == small

    seconds, uploaded = 20, 0
    for _ in range(round(seconds / TICK)):
        for slot, seat in enumerate(seats):
            frame = KEYFRAME + bytes(round(125 * TICK * (600 if slot == 0 and not small else 80 * greed)))
            uploaded += len(frame)
            seat.show(frame)
        seats[0].say(bytes(400))
        for seat in seats:
            seat.catch_up()
        tunnel.refill(TICK)
        table.wait(TICK)
    assert (uploaded + sum(seat.received for seat in seats)) / 125 <= TUNNEL_KBPS * (seconds + 1)
    assert {len(seat.heard(0)) for seat in seats[1:]} == {seconds / TICK}
    if greed == 1:
        assert {len(seat.seen(0)) for seat in seats[1:]} == {seconds / TICK}


@pytest.mark.parametrize(
    ("plays", "behind", "voices"),
    [(Kind.OPUS, 0, 6), (Kind.OPUS, 0.5, 3), (Kind.OPUS, 1.5, 0), (Kind.PCM, 0, 3), (Kind.PCM, 0.5, 1)],
)
def test_a_listener_who_is_behind_or_has_no_webcodecs_gets_only_the_loudest_voices(clear_table, plays, behind, voices):
    table, (*talkers, listener) = seated(clear_table, 7, plays=plays)
    table.wait(behind)
    for _ in range(10):
        listener.records.clear()
        for slot, each in enumerate(talkers):
            each.say(bytes(FRAME_SAMPLES), level=10 + 5 * slot)
    assert {record.slot for record in listener.records} == set(range(voices))


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck), max_examples=50)
@given(
    st.lists(
        st.builds(
            Record, st.integers(0, 7), st.integers(0, 255), st.integers(0, 255), st.integers(0, 2**32 - 1), st.binary()
        )
    )
)
def test_no_record_makes_the_relay_raise_or_lets_a_sender_pass_for_another(clear_table, records):
    table = clear_table(plan_for("anna", "boris", "vera"))
    anna, boris = SocketSeat(table, "anna"), SocketSeat(table, "boris", plays=Kind.PCM)
    for record in records:
        anna.send(record)
    assert {record.slot for record in boris.records} == {0}
