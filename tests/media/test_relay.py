"""The real relay process, through its client and over real ICE, DTLS and SRTP."""

from tests.media.guests import KEYFRAME, plan_for, until


async def test_players_hear_and_see_each_other_but_not_themselves(relay, guest):
    relay.plan("table", plan_for("anna", "boris"))
    anna, boris = await guest("anna").join(), await guest("boris").join()
    await until(lambda: boris.heard(0) and anna.seen(1), doing=lambda: (anna.say(b"hi"), boris.show()))
    assert (boris.heard(0)[0], anna.seen(1)[0]) == (b"hi", KEYFRAME)
    assert not anna.heard(0) and not boris.seen(1)
