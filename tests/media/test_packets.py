"""The packet formats that the relay reads and writes itself: examples, round trips and fuzzing."""

import struct

import pytest
from aiortc.rtp import RtcpPacket, RtpPacket
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shelter.media.relay import rtcp, rtp, sdp, vp8
from shelter.media.relay.twcc import TwccReporter, read_receipt
from tests.media.guests import CAMERA_SSRC, DELTA, KEYFRAME, MICROPHONE_SSRC, plan_for

fuzz = settings(
    derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
uint16 = st.integers(0, 0xFFFF)
near_zero = st.integers(-4, 140).map(lambda number: number & 0xFFFF)
extensions = st.builds(
    lambda words, data: b"\xbe\xde" + struct.pack("!H", words) + data,
    st.integers(0, 3),
    st.lists(st.sampled_from([0, 0x10, 0x31, 0x3F, 0xFF]), max_size=12).map(bytes),
)
# A keyframe, and frames of the upper temporal layer with and without its sync bit.
LAYERED = [bytes.fromhex(each) for each in ("90e0 8001 01 00 00", "90e0 8002 01 60 01", "90e0 8004 02 40 01")]
media_packets = st.builds(
    lambda *fields: struct.pack("!BBHII", *fields[:5]) + b"".join(fields[5:]),
    st.sampled_from([0x80, 0x90, 0xA0, 0xB0]) | st.integers(0x80, 0xBF),
    st.sampled_from([sdp.OPUS, sdp.VP8, sdp.RTX, sdp.VP8 | 0x80, 0]),
    near_zero | uint16,
    st.integers(0, 2**32 - 1),
    st.sampled_from([CAMERA_SSRC, MICROPHONE_SSRC]),
    st.just(b"") | extensions,
    st.sampled_from([b"", KEYFRAME, DELTA, *LAYERED]) | near_zero.map(lambda number: number.to_bytes(2) + KEYFRAME),
    st.binary(max_size=8),
)
control_packets = st.builds(
    lambda head, ssrc, body: head + struct.pack("!HII", 2 + len(body) // 4, ssrc, ssrc) + body,
    st.sampled_from([b"\x80\xc8", b"\x81\xc9", b"\x81\xcd", b"\x8f\xcd", b"\x81\xce"]),
    st.sampled_from([CAMERA_SSRC, sdp.audio_ssrc(0), sdp.video_ssrc(0), sdp.video_ssrc(1)]),
    st.lists(near_zero | uint16, max_size=16).map(lambda words: struct.pack(f"!{len(words)}H", *words)),
)


@pytest.mark.parametrize(
    ("payload", "expected"),
    [
        ("10 00", True),
        ("10 01", False),
        ("00 00", False),
        ("11 00", False),
        ("90 80 05 00", True),
        ("90 80 81 01 00", True),
        ("90 80 80 00 01", False),
        ("90 e0 81 01 01 01 00", True),
        ("90 e0 81 01 01 01", False),
    ],
)
def test_a_keyframe_is_found_behind_every_form_of_descriptor(payload, expected):
    assert rtp.starts_keyframe(bytes.fromhex(payload)) is expected


def test_an_extension_is_found_behind_sources_padding_and_other_extensions():
    packet = bytes.fromhex("9160 0001 00000000 00000001 0000000a bede0002 107f 00 31abcd 0000") + b"body"
    assert rtp.split(packet, 3) == (len(packet) - 4, b"\xab\xcd")
    assert rtp.split(packet, 5) == (len(packet) - 4, b"")
    assert rtp.split(packet[:24], 3) is None


def test_a_voice_keeps_its_level_and_loses_every_other_extension(clear_table):
    table = clear_table(plan_for("anna", "boris"))
    anna, boris = table.seats
    anna.peer.take_media(bytes.fromhex("906f 0001 00000000 0000000b bede0002 22010203 109e 0000") + b"hi", table.now)
    assert boris.peer.srtp.media[0][12:] == bytes.fromhex("bede0001 109e 0000") + b"hi"


@pytest.mark.parametrize("trailer", [14, 20])
def test_a_lone_report_is_known_unopened_and_one_with_a_request_behind_it_is_not(trailer):
    report, request = rtcp.receiver_report(5, 0, 0, 0, 0, 0), rtcp.feedback(rtcp.PICTURE_LOSS, 5)
    kinds = [rtcp.only_kind(compound + bytes(trailer)) for compound in (report, request, report + request)]
    assert kinds == [rtcp.RECEIVER_REPORT, rtcp.PICTURE_LOSS, None]


def test_feedback_in_every_kind_of_chunk_is_summed_up():
    # A run of 3 received, a one-bit vector of 14 with 2 received, and a two-bit vector with a negative delta.
    body = bytes.fromhex("fffe 0014 000001 00  2003 a001 d200  04 04 04 08 08 10 fffc")
    assert read_receipt(rtcp.feedback(rtcp.TRANSPORT_FEEDBACK, 1, body)) == (20, 13, 17, (256 + 40) / 4000)


@fuzz
@given(uint16, st.dictionaries(st.integers(1, 300), st.floats(0, 3), max_size=40))
def test_written_feedback_reads_back(base, later):
    arrivals = TwccReporter()
    times = {0: 0.0, **later}
    arrivals.seen = {(base + step) & 0xFFFF: 777 + time for step, time in times.items()}
    ((_, packet),) = rtcp.parts(arrivals.report(1))
    last = max(times)
    expected = (last + 1, last + 1 - len(times), (base + last) & 0xFFFF, pytest.approx(777 + times[last], abs=0.001))
    assert read_receipt(packet) == expected


@fuzz
@given(uint16, st.sets(st.integers(0, 127), min_size=1))
def test_a_nack_means_the_same_to_aiortc(base, steps):
    indexes = sorted(base + step for step in steps)
    lost = [index & 0xFFFF for index in indexes]
    assert RtcpPacket.parse(rtcp.nack(5, indexes))[0].lost == lost
    assert rtcp.nacked(rtcp.nack(5, indexes)) == lost


@fuzz
@given(st.binary(max_size=64) | media_packets | control_packets)
def test_the_readers_stay_inside_any_bytes(data):
    pieces = rtp.split(data, 3)
    assert pieces is None or (12 <= pieces[0] <= len(data) and pieces[1] in data[: pieces[0]])
    assert rtp.starts_keyframe(data) in (True, False)
    assert len(vp8.renumbered(data, 5, 5)) == len(data)
    for kind, part in rtcp.parts(data):
        assert part in data
        if kind == rtcp.NACK:
            assert len(rtcp.nacked(part)) <= rtcp.MAX_NACKED
        if kind == rtcp.TRANSPORT_FEEDBACK and (receipt := read_receipt(part)):
            assert 0 <= receipt.lost < receipt.sent


@fuzz
@given(
    st.lists(
        media_packets | control_packets | st.sampled_from(["wait", "swap", "look away", "thin"]),
        min_size=10,
        max_size=40,
    )
)
def test_whatever_a_player_sends_viewers_get_valid_packets_and_no_nonce_is_used_for_two(clear_table, steps):
    people = ["anna", "boris", "vera"]
    table = clear_table(plan_for(*people))
    anna, boris, vera = table.seats
    for step in steps:
        if step == "wait":
            table.wait(1.1)
        elif step == "swap":
            people.reverse()
            table.follow(plan_for(*people))
        elif step == "thin":
            for leg in boris.peer.video_legs:
                leg.base_frames_only ^= True
        elif step == "look away":
            boris.want(*(() if boris.peer.wanted else range(3)))
        elif 192 <= step[1] <= 223:
            anna.report(step)
            boris.report(step)
        else:
            anna.peer.take_media(step, table.now)
            vera.peer.take_media(step[:-1] + b"\1" if len(step) > 12 else step, table.now)
    sent = {}
    for datagram in boris.peer.srtp.media:
        packet = RtpPacket.parse(datagram)
        assert sent.setdefault((packet.ssrc, packet.sequence_number), datagram) == datagram
    for seat in table.seats:
        assert all(map(RtcpPacket.parse, seat.peer.srtp.control))
