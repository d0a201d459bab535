"""The real relay process, through its client and over real ICE, DTLS and SRTP."""

import asyncio
import random
import re
import socket

import pytest
from aioice import stun

from harness.waiting import until
from shelter.media.messages import Ended, Offer, Roster
from shelter.media.relay import sdp
from shelter.media.relay.peer import MAX_SOURCES
from tests.media.guests import KEYFRAME, MICROPHONE_SSRC, plan_for, rtp_packet


@pytest.fixture
async def pair(relay, guest):
    relay.plan("table", plan_for("anna", "boris"))
    return await guest("anna").join(), await guest("boris").join()


@pytest.fixture
def stranger(relay):
    """A socket of the test's own that has shaken no hands."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.connect(("127.0.0.1", relay.port))
        udp.setblocking(False)
        yield udp


async def talk(sender, slot, listener, words):
    await until(lambda: words in listener.heard(slot), doing=lambda: sender.say(words))


def check(offer, password=None):
    username, right_password = re.search(r"ice-ufrag:(\w+)\s+a=ice-pwd:(\w+)", offer.sdp).groups()
    request = stun.Message(stun.Method.BINDING, stun.Class.REQUEST, attributes={"USERNAME": f"{username}:me"})
    request.add_message_integrity((password or right_password).encode())
    return request


async def reply_to(udp):
    return await asyncio.wait_for(asyncio.get_running_loop().sock_recv(udp, 2000), 30)


async def test_players_hear_and_see_each_other_but_not_themselves(pair):
    anna, boris = pair
    await until(lambda: boris.heard(0) and anna.seen(1), doing=lambda: (anna.say(b"hi"), boris.show()))
    assert (boris.heard(0)[0], anna.seen(1)[0]) == (b"hi", KEYFRAME)
    assert not anna.heard(0) and not boris.seen(1)


@pytest.mark.parametrize(("person", "room"), [("stranger", "table"), ("anna", "no such table")])
async def test_someone_outside_the_plan_gets_no_offer(relay, guest, person, room):
    relay.plan("table", plan_for("anna"))
    outsider = guest(person, room)
    outsider.line.dial()
    assert (await until(lambda: outsider.last(Ended))).reason == "refused"
    assert not outsider.last(Offer)


@pytest.mark.parametrize("plan", [plan_for("anna"), None])
async def test_someone_whom_a_new_plan_omits_is_dropped(relay, pair, plan):
    _, boris = pair
    relay.plan("table", plan)
    assert (await until(lambda: boris.last(Ended))).reason == "refused"
    await until(lambda: boris.connection.connectionState == "closed")


async def test_nothing_crosses_from_one_table_to_another(relay, guest, pair):
    anna, boris = pair
    relay.plan("other", plan_for("anna", "boris"))
    other_anna, other_boris = await guest("anna", "other").join(), await guest("boris", "other").join()
    for words in (b"first", b"second"):
        await talk(anna, 0, boris, b"here " + words)
        await talk(other_anna, 0, other_boris, b"there " + words)
    assert set(boris.heard(0)) == {b"here first", b"here second"}
    assert set(other_boris.heard(0)) == {b"there first", b"there second"}


async def test_a_certificate_other_than_the_one_named_is_refused(relay, guest):
    relay.plan("table", plan_for("anna"))
    anna = guest("anna")
    await anna.answer(lambda answer: re.sub(r"(fingerprint:\S+) \S+", r"\1 " + ":".join(["AA"] * 32), answer))
    assert (await until(lambda: anna.last(Ended))).reason == "lost"
    assert not anna.last(Roster)


async def test_an_answer_that_is_not_one_ends_the_attempt(relay, guest):
    relay.plan("table", plan_for("anna"))
    anna = guest("anna")
    anna.line.dial()
    anna.line.answer((await until(lambda: anna.last(Offer))).peer, "nonsense")
    assert (await until(lambda: anna.last(Ended))).reason == "lost"


async def test_a_check_is_answered_only_with_the_right_password(pair, stranger):
    offer = pair[0].last(Offer)
    wrong, right = check(offer, "guess"), check(offer)
    stranger.send(bytes(wrong))
    stranger.send(bytes(right))
    assert stun.parse_message(await reply_to(stranger)).transaction_id == right.transaction_id


async def test_the_call_follows_a_browser_to_a_new_address(pair, stranger):
    anna, boris = pair
    stranger.send(bytes(check(anna.last(Offer))))
    await reply_to(stranger)
    stranger.send(anna.seal(rtp_packet(sdp.OPUS, 1, 0, MICROPHONE_SSRC, b"moved")))
    await until(lambda: boris.heard(0) == [b"moved"])
    boris.say()
    while (datagram := await reply_to(stranger))[1] != sdp.OPUS:
        pass
    assert int.from_bytes(datagram[8:12]) == sdp.audio_ssrc(1)


async def test_forged_replayed_and_random_packets_are_dropped(pair, stranger):
    anna, boris = pair
    await talk(anna, 0, boris, b"before")
    genuine = anna.seal(rtp_packet(sdp.OPUS, 3000, 0, MICROPHONE_SSRC, b"once"))
    anna.send_datagram(genuine)
    anna.send_datagram(genuine)
    anna.send_datagram(rtp_packet(sdp.OPUS, 3001, 0, MICROPHONE_SSRC, b"in the clear" + bytes(16)))
    stranger.send(anna.seal(rtp_packet(sdp.OPUS, 3002, 0, MICROPHONE_SSRC, b"from elsewhere")))
    dice = random.Random(1)
    request = bytes(check(anna.last(Offer), "guess"))
    for _ in range(150):
        mangled = bytearray(dice.choice([genuine, request]))
        mangled[dice.randrange(len(mangled))] ^= dice.randrange(1, 256)
        noise = bytes([dice.choice([0, 1, 22, 128, 144, 255])]) + dice.randbytes(dice.choice([0, 11, 19, 200, 1600]))
        for datagram in (bytes(mangled), noise):
            stranger.send(datagram)
            anna.send_datagram(datagram)
        await asyncio.sleep(0)
    anna.skip_to(3003)
    await talk(anna, 0, boris, b"after")
    assert set(boris.heard(0)) == {b"before", b"once", b"after"}
    assert boris.heard(0).count(b"once") == 1


async def test_a_browser_cannot_make_the_relay_keep_state_for_endless_sources(pair):
    anna, boris = pair
    await talk(anna, 0, boris, b"before")
    for ssrc in range(100, 100 + MAX_SOURCES):
        anna.send_datagram(anna.seal(rtp_packet(0, 1, 0, ssrc, b"")))
    for words in (b"after", b"later"):
        anna.show()
        await talk(anna, 0, boris, words)
    assert not boris.seen(0)


async def test_a_second_tab_takes_the_call_and_the_first_does_not_take_it_back_unasked(guest, pair):
    first_tab, boris = pair
    second_tab = await guest("anna").join()
    assert first_tab.last(Ended).reason == "elsewhere"
    first_tab.notices.clear()
    first_tab.line.dial(take_over=False)
    await talk(second_tab, 0, boris, b"still here")
    assert [notice.reason for notice in first_tab.notices] == ["elsewhere"]
