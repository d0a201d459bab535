"""Numbering, repair and keyframes between one sender and its viewers."""

import pytest
from aiortc.rtp import RtcpPsfbPacket, RtcpRrPacket, RtcpRtpfbPacket, RtcpSenderInfo, RtcpSrPacket

from shelter.media.relay import sdp
from shelter.media.relay.peer import REPAIR_BYTES_A_SECOND
from shelter.media.relay.stream import BURST_SECONDS, MAX_GAP, SPEAKER_CAP, THUMBNAIL_CAP
from shelter.media.relay.twcc import TwccReporter
from tests.media.guests import CAMERA_SSRC, DELTA, KEYFRAME, MICROPHONE_SSRC, plan_for
from tests.media.layered_camera import LayeredCamera


@pytest.fixture
def table(clear_table):
    return clear_table(plan_for("anna", "boris", "vera", speaker=0))


def numbers(packets):
    return [packet.sequence_number for packet in packets]


def nack(ssrc, *lost):
    return RtcpRtpfbPacket(fmt=1, ssrc=1, media_ssrc=ssrc, lost=list(lost))


def picture_loss(slot):
    return RtcpPsfbPacket(fmt=1, ssrc=1, media_ssrc=sdp.video_ssrc(slot))


def asked_again(seat):
    return [packet.lost for packet in seat.told(RtcpRtpfbPacket) if packet.fmt == 1]


def test_a_viewer_starts_at_a_keyframe_which_the_relay_asks_for(table):
    anna, boris, _ = table.seats
    anna.show()
    table.wait(0.1)
    assert not boris.seen(0)
    assert [packet.media_ssrc for packet in anna.told(RtcpPsfbPacket)] == [CAMERA_SSRC]
    anna.show_keyframe()
    anna.show()
    assert [packet.payload for packet in boris.seen(0)] == [KEYFRAME, DELTA]


def test_an_unanswered_keyframe_request_is_repeated(table):
    anna = table.seats[0]
    anna.show()
    table.wait(2.5)
    assert len(anna.told(RtcpPsfbPacket)) == 3


def test_a_keyframe_request_that_comes_too_soon_is_put_off_not_lost(table):
    anna, boris, vera = table.seats
    anna.show_keyframe()
    boris.report(picture_loss(0))
    vera.report(picture_loss(0))
    table.wait(0.4)
    assert len(anna.told(RtcpPsfbPacket)) == 1
    table.wait(3)
    assert len(anna.told(RtcpPsfbPacket)) == 2


def test_one_viewer_cannot_keep_a_sender_making_keyframes(table):
    anna, boris, _ = table.seats
    anna.show_keyframe()
    for _ in range(39):
        boris.report(picture_loss(0))
        table.wait(0.1)
    assert len(anna.told(RtcpPsfbPacket)) == 2


def test_a_packet_lost_on_the_way_up_is_asked_for_and_passed_on_once(table):
    anna, boris, _ = table.seats
    anna.show_keyframe()
    anna.lose_pictures(1)
    anna.show()
    assert asked_again(anna) == [[2]]
    anna.resend(2, DELTA + b"late")
    anna.resend(2, DELTA + b"different")
    table.wait(0.5)
    assert asked_again(anna) == [[2]]
    assert numbers(boris.seen(0)) == [1, 3, 2]
    assert (boris.seen(0)[-1].payload, boris.seen(0)[-1].payload_type) == (DELTA + b"late", sdp.VP8)


def test_the_relay_keeps_asking_for_a_second_and_then_gives_up(table):
    anna = table.seats[0]
    anna.show_keyframe()
    anna.lose_pictures(1)
    anna.show()
    table.wait(1.1)
    asked = len(asked_again(anna))
    table.wait(2)
    assert 5 < asked == len(asked_again(anna))


def test_a_keyframe_whose_first_packet_was_repaired_still_starts_a_viewer(table):
    anna, boris, _ = table.seats
    anna.show()
    anna.lose_pictures(1)
    anna.show(b"\x00rest")
    anna.resend(2, KEYFRAME)
    assert [packet.payload for packet in boris.seen(0)] == [KEYFRAME, b"\x00rest"]


def test_a_picture_lost_on_the_way_down_is_resent_to_that_viewer_alone(table):
    anna, boris, vera = table.seats
    anna.show_keyframe(sequence=500)
    anna.show(DELTA + b"this")
    boris.report(nack(sdp.video_ssrc(0), 2, 40))
    assert [packet.payload for packet in boris.received(sdp.repair_ssrc(0))] == [b"\0\2" + DELTA + b"this"]
    assert not vera.received(sdp.repair_ssrc(0))


def test_lost_sound_is_repaired_on_both_legs_with_the_very_same_bytes(table):
    anna, boris, _ = table.seats
    anna.say(sequence=7)
    anna.say(sequence=9)
    assert asked_again(anna) == [[8]]
    boris.report(nack(sdp.audio_ssrc(0), 1))
    first, _, again = boris.peer.srtp.media
    assert again == first


def test_resending_is_capped(table):
    anna, boris, _ = table.seats
    anna.show(KEYFRAME + bytes(1000))
    for _ in range(300):
        boris.report(nack(sdp.video_ssrc(0), 1))
    assert 40 < len(boris.received(sdp.repair_ssrc(0))) <= REPAIR_BYTES_A_SECOND / 1000


def test_what_was_sent_while_a_viewer_was_not_entitled_cannot_be_fetched_as_a_repair(table):
    anna, boris, _ = table.seats
    table.follow(plan_for("anna", "boris", "vera", heard={1, 2}))
    anna.say(b"secret")
    boris.report(nack(sdp.audio_ssrc(0), 0, 1))
    table.follow(plan_for("anna", "boris", "vera"))
    anna.say(b"public")
    boris.report(nack(sdp.audio_ssrc(0), 0))
    assert [packet.payload for packet in boris.heard(0)] == [b"public"]


def test_loss_is_repaired_across_the_wrap_of_the_senders_numbers(table):
    anna, boris, _ = table.seats
    anna.show_keyframe(sequence=65534, timestamp=2**32 - 1)
    anna.lose_pictures(2)
    anna.show(timestamp=2**32 + 5)
    assert asked_again(anna) == [[65535, 0]]
    anna.resend(0)
    anna.resend(65535)
    assert numbers(boris.seen(0)) == [1, 4, 3, 2]
    assert boris.seen(0)[1].timestamp == 5


def test_loss_is_repaired_across_the_wrap_of_the_viewers_numbers(table):
    anna, boris, _ = table.seats
    anna.show_keyframe(sequence=30_000)
    for _ in range(660):
        anna.lose_pictures(99)
        anna.show()
        table.now += 1.1
        anna.peer.tick(table.now, 1.1)
    last = numbers(boris.seen(0))[-1]
    assert last == 66_001 - 65_536
    boris.report(nack(sdp.video_ssrc(0), last))
    assert boris.received(sdp.repair_ssrc(0))[0].payload[:2] == last.to_bytes(2)


def test_a_paused_picture_resumes_with_no_gap_in_its_numbers(table):
    anna, boris, vera = table.seats
    anna.show_keyframe(timestamp=100)
    boris.want()
    anna.show()
    anna.show()
    boris.want(0)
    anna.show()
    anna.show_keyframe(timestamp=900)
    assert [(packet.sequence_number, packet.timestamp) for packet in boris.seen(0)] == [(1, 100), (2, 900)]
    assert numbers(vera.seen(0)) == [1, 2, 3, 4, 5]


def test_a_slot_that_changes_hands_stays_one_stream_on_one_clock(table):
    anna, boris, vera = table.seats
    anna.show_keyframe(sequence=40_000, timestamp=1000)
    table.wait(2)
    table.follow(plan_for("vera", "boris", "anna"))
    vera.show_keyframe(sequence=7, timestamp=555_555)
    before, after = boris.seen(0)
    assert after.sequence_number == before.sequence_number + 1
    assert after.timestamp - before.timestamp == pytest.approx(2 * sdp.VIDEO_RATE, abs=1)


def test_after_an_outage_the_picture_starts_afresh_instead_of_being_repaired(table):
    anna, boris, _ = table.seats
    anna.show_keyframe()
    anna.lose_pictures(MAX_GAP + 1)
    anna.show()
    assert not asked_again(anna) and anna.told(RtcpPsfbPacket)
    anna.show_keyframe()
    assert numbers(boris.seen(0)) == [1, 2]


def test_viewers_get_the_senders_clock_for_sound_and_picture_in_their_own_numbering(table):
    anna, boris, vera = table.seats
    vera.say(timestamp=77)
    vera.show_keyframe(timestamp=88)
    table.follow(plan_for("vera", "boris", "anna"))
    anna.say(timestamp=5000)
    anna.show_keyframe(timestamp=9000)
    for ssrc, timestamp in ((MICROPHONE_SSRC, 5000), (CAMERA_SSRC, 9000)):
        anna.report(RtcpSrPacket(ssrc, RtcpSenderInfo(50 << 32, timestamp, 0, 0)))
    table.wait(1.1)
    reports = {report.ssrc: report.sender_info for report in boris.told(RtcpSrPacket)}
    for packet, rate in ((boris.heard(2)[-1], sdp.AUDIO_RATE), (boris.seen(2)[-1], sdp.VIDEO_RATE)):
        report = reports[packet.ssrc]
        captured = report.ntp_timestamp / 2**32 - (report.rtp_timestamp - packet.timestamp) / rate
        assert captured == pytest.approx(50, abs=0.001)


def test_the_senders_clock_comes_each_second_for_a_new_stream_and_then_seldom(table):
    anna, boris, _ = table.seats
    anna.say()
    table.wait(7.7)
    anna.report(RtcpSrPacket(MICROPHONE_SSRC, RtcpSenderInfo(50 << 32, 0, 0, 0)))
    table.wait(3.3)
    assert len(boris.told(RtcpSrPacket)) == 3
    table.wait(11)
    assert len(boris.told(RtcpSrPacket)) == 5


def test_the_shortcut_of_the_usual_packet_sends_the_same_bytes_as_the_long_way(table):
    anna, boris, vera = table.seats
    vera.peer.srtp.destination = None
    camera = LayeredCamera(anna)
    for _ in range(60):
        anna.hum(30)
        camera.send_frame()
        table.wait(0.1)
    assert boris.peer.video_legs[0].picture_shortcut and boris.peer.audio_legs[0].sound_shortcut
    assert len(boris.peer.srtp.media) > 120 and boris.peer.srtp.media == vera.peer.srtp.media


def test_a_sender_is_told_its_loss(table):
    anna = table.seats[0]
    for sequence in (1, 2, 4):
        anna.say(sequence=sequence)
    table.wait(1.1)
    (block,) = anna.told(RtcpRrPacket)[0].reports
    assert (block.ssrc, block.fraction_lost, block.packets_lost) == (MICROPHONE_SSRC, 64, 1)


@pytest.mark.parametrize(("slot", "cap"), [(0, SPEAKER_CAP), (2, THUMBNAIL_CAP)])
def test_a_flood_of_video_is_capped_and_leaves_the_senders_sound_alone(table, slot, cap):
    sender, boris = table.seats[slot], table.seats[1]
    table.wait(1)
    for _ in range(20):
        for _ in range(100):
            sender.show(KEYFRAME + bytes(1000))
        sender.say()
        table.wait(0.1)
    assert 0 < len(boris.seen(slot)) * 8 <= cap * (2 + BURST_SECONDS)
    assert len(boris.heard(slot)) == 20


def test_a_receipt_waits_for_the_tick_and_a_request_for_repair_does_not(table):
    anna, boris, _ = table.seats
    srtp, arrivals = boris.peer.srtp, TwccReporter()
    srtp.address, srtp.open_rtcp = ("127.0.0.1", 5000), lambda sealed: sealed[:-20]
    anna.show_keyframe()
    arrivals.seen[1] = 7.0
    for packet in (arrivals.report(1), bytes(nack(sdp.video_ssrc(0), 1))):
        boris.peer.receive(packet + bytes(20), srtp.address, table.now)
    assert (boris.peer.downlink.reported, len(boris.received(sdp.repair_ssrc(0)))) == (0, 1)
    table.wait(0.1)
    assert boris.peer.downlink.reported == 1
