"""Each route of the call in real browsers, on loopback. tests/network has the same behind real firewalls."""

import pytest
from playwright.sync_api import expect

from harness.browser.call_probe import until
from harness.browser.callers import PLAIN_MICROPHONE, SLOW_CAMERA, Company, give_floor, meet
from harness.browser.friends import PHONE, Evening, launch
from harness.browser.route_probe import (
    AUDIBLE,
    WITHOUT_WEBCODECS,
    blocking,
    hears,
    is_on,
    loudest,
    see_and_hear_each_other,
    sees,
)
from harness.server_process import free_port
from shelter.i18n.translator import translator
from tests.serving.neighbours import UNDER_A_PATH, caddy

NOT_LOCALHOST = "shelter.test"
ONLY_PAGES = blocking("udp", "tcp") + PLAIN_MICROPHONE
ANY_ROUTE = blocking() + PLAIN_MICROPHONE


@pytest.fixture(scope="module")
def browser(playwright):
    with launch(playwright, SLOW_CAMERA, f"--host-resolver-rules=MAP {NOT_LOCALHOST} 127.0.0.1") as browser:
        yield browser


@pytest.fixture
def caller(browser):
    with Company(browser) as company:
        yield company


def test_the_call_takes_the_best_route_there_is_and_moves_up_as_better_ones_return(server, caller):
    anna, boris = caller(script=PLAIN_MICROPHONE), caller(script=ONLY_PAGES)
    Evening(server, [anna, boris], call=True)
    is_on(anna, "udp")
    for blocked, route in ((["udp", "tcp"], "socket"), (["udp"], "tcp"), ([], "udp")):
        boris.page.evaluate("blocked => { blockedProtocols = blocked; dispatchEvent(new Event('online')) }", blocked)
        is_on(boris, route)
        see_and_hear_each_other(anna, boris)
    assert anna.statistics.dials == 1


def test_a_browser_without_webcodecs_hears_and_is_heard_on_the_socket(server, caller):
    anna, old = caller(script=ANY_ROUTE), caller(script=ONLY_PAGES + WITHOUT_WEBCODECS)
    Evening(server, [anna, old], call=True)
    is_on(old, "socket")
    hears(anna)
    hears(old)
    expect(old.picture(anna)).to_have_attribute("data-talking", "")
    old.is_told("no-video-here")
    expect(anna.picture(old)).not_to_have_attribute("data-pictured", "")


@pytest.mark.slow
def test_on_the_socket_behind_a_proxy_under_a_path_the_speaker_is_large_and_heard_alone(own_server, caller, tmp_path):
    port = free_port()
    url = f"https://127.0.0.1:{port}/shelter"
    server = own_server("--public-url", url, "--trusted-proxy", "127.0.0.1")
    server.url = url
    with caddy(tmp_path, UNDER_A_PATH, port, server.process.port):
        players = anna, boris = caller(PHONE, script=ONLY_PAGES), caller(script=ONLY_PAGES)
        evening = meet(server, players)
        for each in players:
            is_on(each, "socket")
        see_and_hear_each_other(anna, boris)
        give_floor(evening.start("call-speaker-alone", "speech-90"), boris)
        evening.change(anna, "resume")
        sees(anna, boris, width=640)
        hears(anna)
        until(lambda: loudest(boris) < AUDIBLE)
        expect(anna["mute"]).to_have_attribute("data-unheard", "")
        assert anna["mute"].get_attribute("aria-label").startswith(translator("ru")("call-not-heard-you"))
        expect(boris["mute"]).not_to_have_attribute("data-unheard", "")
    assert "Traceback" not in server.output


@pytest.mark.slow
def test_the_socket_serves_plain_http_a_browser_without_webrtc_and_a_restarted_relay(own_server, caller):
    server = own_server()
    anna = caller(script=ANY_ROUTE + "delete window.RTCPeerConnection;")
    listener = caller(camera=False, script=ONLY_PAGES)
    evening = Evening(server, [anna], call=True)
    listener.join(evening.url.replace("127.0.0.1", NOT_LOCALHOST))
    hears(listener)
    [relay] = [each for each in server.process.family() if "shelter.media.relay" in each.cmdline()]
    relay.kill()
    anna.call_is("connecting")
    is_on(anna, "socket")
    hears(listener)
    assert "Traceback" not in server.output
