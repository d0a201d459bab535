"""The WebSocket route through the real relay, beside peers on real SRTP."""

import array
import math
import os

import av
import pytest

from harness.waiting import until
from shelter.media import messages
from shelter.media.records import MAX_BODY, Kind, Record
from shelter.media.relay import rtp, sdp
from shelter.media.relay.socket_server import RECORDS
from shelter.media.relay.transcode import FRAME_SAMPLES, RATE
from tests.media import guests
from tests.media.guests import plan_for
from tests.media.socket_guests import KEYFRAME, SocketGuest


@pytest.fixture
async def on_socket(relay):
    made = []

    def make(person, room="table", **traits):
        notices = []
        made.append(SocketGuest(relay, relay.line(room, person, notices.append), notices, **traits))
        return made[-1]

    yield make
    for each in made:
        each.line.hang_up()
        await each.reading


def small_speaker(guest):
    return next((each.small_speaker for each in reversed(guest.notices) if isinstance(each, messages.Roster)), None)


def ending(guest):
    return next((each.reason for each in guest.notices if isinstance(each, messages.Ended)), None)


async def test_sound_and_pictures_cross_between_a_socket_and_rtp_unchanged(relay, guest, on_socket):
    relay.plan("table", plan_for("anna", "boris"))
    anna, boris = await guest("anna").join(), await on_socket("boris").join()
    frame = KEYFRAME + os.urandom(3000)
    await until(lambda: anna.heard(1) and len(anna.seen(1)) >= 3, doing=lambda: (boris.say(), boris.show(frame)))
    assert anna.heard(1)[0] == b"hello"
    assert b"".join(each[rtp.vp8_descriptor_size(each) :] for each in anna.seen(1)[:3]) == frame
    assert [packet.marker for packet in anna.received[sdp.video_ssrc(1)][:3]] == [0, 0, 1]

    def talk():
        anna.say(b"hi")
        anna._send_next(sdp.VP8 | rtp.MARKER, guests.CAMERA_SSRC, guests.KEYFRAME + b"face")

    await until(lambda: boris.heard(0) and boris.seen(0), doing=talk)
    assert (boris.heard(0)[0], boris.seen(0)[0]) == (b"hi", b"\x00face")


async def test_the_plan_decides_who_is_heard_whatever_slot_a_socket_names(relay, guest, on_socket):
    relay.plan("table", plan_for("anna", "boris", "vera", "gleb", watchers=["watcher"], heard=[0, 2]))
    relay.plan("other", plan_for("stranger"))
    anna, boris, vera, watcher = [await on_socket(name).join() for name in ("anna", "boris", "vera", "watcher")]
    stranger, gleb = await on_socket("stranger", "other").join(), await guest("gleb").join()

    def all_talk():
        for each in (boris, watcher, stranger):
            each.say(b"forbidden", slot=0)
        gleb.say(b"forbidden")
        anna.say()

    await until(lambda: min(len(each.heard(0)) for each in (vera, watcher, gleb)) > 10, doing=all_talk)
    assert {record.body for each in (vera, watcher) for record in each.records if record.body} == {b"hello"}
    assert {body for slot in range(4) for body in gleb.heard(slot)} == {b"hello"}
    assert not any(record.body for record in (*stranger.records, *anna.records))

    relay.plan("table", plan_for("anna", "boris", heard=[1]))
    await until(lambda: anna.heard(1) and ending(vera) == "refused" and vera.reading.done(), doing=boris.say)


async def test_a_tone_in_pcm_reaches_others_as_opus_and_as_pcm(relay, on_socket):
    relay.plan("table", plan_for("old", "older", "new"))
    old, older = [await on_socket(name, plays=Kind.PCM).join() for name in ("old", "older")]
    new = await on_socket("new").join()
    square_wave = bytes([0xA0] * 16 + [0x20] * 16) * (FRAME_SAMPLES // 32)
    await until(lambda: len(older.heard(0)) > 10 and new.heard(0), doing=lambda: old.say(square_wave))
    assert max(map(len, new.heard(0))) < FRAME_SAMPLES / 2

    decoder = av.CodecContext.create("pcm_mulaw", "r")
    decoder.sample_rate, decoder.layout = RATE, "mono"
    [sent], [came] = (decoder.decode(av.Packet(each)) for each in (square_wave, older.heard(0)[10]))
    sent, came = (array.array("h", bytes(each.planes[0]))[: each.samples] for each in (sent, came))
    assert math.dist(came, [0] * len(came)) == pytest.approx(math.dist(sent, [0] * len(sent)), rel=0.3)


async def test_a_free_tunnel_is_shared_among_the_sockets_of_all_tables(relay, on_socket):
    crowd = []
    for table in ("one", "other"):
        relay.plan(table, plan_for(*"abcd", speaker=0))
        crowd += [await on_socket(name, table).join() for name in "abcd"]
    for free_tunnel in (True, False):
        relay.share(stun_url=None, mapped=None, free_tunnel=free_tunnel)
        await until(lambda small=free_tunnel: all(small_speaker(each) == small for each in crowd))


async def test_a_ticket_is_good_once_and_dies_with_its_line(relay, on_socket):
    relay.plan("table", plan_for("anna"))
    anna = await on_socket("anna").join()
    used = anna.ticket
    anna.line.dial(socket=True, keep=[used.peer])
    [unused] = await until(lambda: [each for each in anna.notices if isinstance(each, messages.Ticket)][1:])
    anna.line.hang_up()
    for ticket in (used.ticket, unused.ticket, "", "guess"):
        with pytest.raises(PermissionError):
            await relay.open_pipe(ticket)


async def test_webrtc_takes_over_from_a_socket_and_a_socket_never_from_webrtc(relay, guest, on_socket):
    relay.plan("table", plan_for("anna", "boris"))
    anna, boris = guest("anna"), await on_socket("boris").join()
    socket = await SocketGuest(relay, anna.line, anna.notices).join()
    await anna.join(keep=[socket.ticket.peer])
    await until(lambda: ending(anna) == "replaced" and socket.reading.done())

    await socket.open(keep=[anna.last(messages.Offer).peer])
    await until(lambda: ending(anna) == "lost" and socket.reading.done())
    await until(lambda: boris.heard(0), doing=anna.say)


@pytest.mark.parametrize(
    "excess",
    [bytes(Record(Kind.PICTURE, body=bytes(MAX_BODY + 1))), bytes(Record(Kind.RECEIPT)) * 2 * RECORDS.burst],
    ids=["size", "rate"],
)
async def test_a_socket_past_a_limit_is_closed(relay, on_socket, excess):
    relay.plan("table", plan_for("anna"))
    anna = await on_socket("anna").join()
    anna.writer.write(excess)
    await until(lambda: ending(anna) == "lost")
