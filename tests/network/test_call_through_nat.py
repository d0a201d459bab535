"""The call's routes through real NAT and firewalls, with the server on a laptop at home."""

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.browser.callers import ONLY_UDP, PLAIN_MICROPHONE, give_floor, meet
from harness.browser.friends import Evening
from harness.browser.route_probe import blocking, hears, is_on, see_and_hear_each_other, sees
from harness.network.call_networks import STUN_URL, open_internet

pytestmark = pytest.mark.root

USUAL_NAT, SYMMETRIC_NAT = False, True


@pytest.fixture
def internet(tmp_path):
    with sync_playwright() as playwright, open_internet(playwright, tmp_path) as internet:
        yield internet
    assert "Traceback" not in internet.server.output


def test_with_no_mapping_a_hole_is_punched_and_a_symmetric_nat_takes_the_socket_until_there_is_one(internet):
    server, port = internet.server, internet.server.process.media_port
    server.share_call(STUN_URL, None, True)
    friend, phone = internet.callers(USUAL_NAT, SYMMETRIC_NAT)
    Evening(server, [friend, phone], call=True)
    is_on(friend, "udp")
    is_on(phone, "socket")
    see_and_hear_each_other(friend, phone)

    internet.home.forward(port)
    server.share_call(STUN_URL, (internet.home.outside, port), True)
    is_on(phone, "udp")
    see_and_hear_each_other(friend, phone)


def test_an_office_with_only_443_takes_the_socket_and_each_better_route_as_it_opens(internet):
    server, port = internet.server, internet.server.process.media_port
    internet.home.forward(port)
    server.share_call(None, (internet.home.outside, port))
    friend, clerk = internet.callers(USUAL_NAT, USUAL_NAT)
    friend.context.add_init_script(ONLY_UDP)
    clerk.home.pass_only_tcp(443)
    Evening(server, [friend, clerk], call=True)
    for route, change in (
        ("socket", lambda: None),
        ("tcp", lambda: clerk.home.pass_only_tcp(443, port)),
        ("udp", clerk.home.pass_everything),
        ("socket", lambda: clerk.home.pass_only_tcp(443)),
    ):
        change()
        is_on(clerk, route)
        see_and_hear_each_other(friend, clerk)
    assert friend.statistics.dials == 1


def test_an_unshared_relay_sends_nothing_out_of_the_home(internet):
    internet.home.router.run(
        "nft add counter ip home udp_out",
        "nft add rule ip home passing iifname lan meta l4proto udp counter name udp_out",
    )
    friend, other = internet.callers(USUAL_NAT, USUAL_NAT)
    Evening(internet.server, [friend, other], call=True)
    is_on(friend, "socket")
    see_and_hear_each_other(friend, other)
    internet.home.router.run("sh -c 'nft list counter ip home udp_out | grep -q \"packets 0 \"'")


def test_on_a_narrow_socket_the_video_gives_way_to_the_sound_and_the_game(town):
    server = town.serve()
    speaker, narrow = town.callers(2)
    narrow.context.add_init_script(blocking() + PLAIN_MICROPHONE)
    narrow.link.block_udp()
    narrow.link.block_tcp(server.process.media_port)
    evening = meet(server, [speaker, narrow]).start()
    give_floor(evening, speaker)
    sees(narrow, speaker, width=640)

    narrow.link.limit_download(250)
    sees(narrow, speaker, width=320)
    narrow.link.limit_download(110)
    narrow.is_told("poor-link")
    hears(narrow)
    evening.change(speaker, "resume")
    evening.caught_up(narrow)
    expect(narrow["call"]).to_have_attribute("data-route", "socket")
