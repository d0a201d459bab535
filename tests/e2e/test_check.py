"""`/check`, in a browser where all is well and in ones where it is not."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness.browser import call_probe
from harness.browser.route_probe import blocking
from harness.server_process import until
from shelter.i18n.translator import translator
from tests.e2e.layout import LAYOUT
from tests.serving.neighbours import TURN_SECRET, coturn

BLOCKED_WEBSOCKETS = Path(__file__).with_name("blocked_websockets.js")
FAULTY_DEVICES = "window.deviceFaults = {video: 'NotAllowedError', audio: 'NotFoundError'};"
NO_WAY_OUT = "delete window.RTCPeerConnection, delete window.Worker;"
# Only the two ends of the first trial call find no UDP.
TCP_WINS = (
    blocking()
    + """{
  let ends = 0;
  Object.defineProperty(window, "blockedProtocols", { get: () => (ends++ < 2 ? ["udp"] : []) });
}"""
)
ru = translator("ru")


def shows(friend, **outcomes):
    for step, outcome in outcomes.items():
        expect(friend[f"check-{step}"].locator("p")).to_have_text(ru(outcome))


def test_a_good_browser_passes_every_check(server, friend):
    anya = friend(camera=True).open(server.url).tap("check")
    anya.page.wait_for_url("**/check")
    expect(anya.tap("check-start")["check-heard"]).to_be_in_viewport()
    expect(anya.tap("check-heard")["check-verdict"]).to_be_in_viewport()
    shows(anya, **{step: f"check-{step}-ok" for step in ("secure", "socket", "camera", "microphone", "relay", "sound")})
    shows(anya, turn="check-turn-none")
    expect(anya["check-relay"]).to_have_attribute("data-route", "udp")
    expect(anya["check-verdict"]).to_have_text(ru("check-all-well"))
    assert anya.page.evaluate(LAYOUT) == []
    assert [fault["id"] for fault in Axe().run(anya.page).response["violations"]] == []


def test_each_fault_gets_its_cure(server, friend):
    anya = friend()
    anya.context.add_init_script(call_probe.SCRIPT.read_text() + FAULTY_DEVICES + NO_WAY_OUT)
    anya.context.add_init_script(path=BLOCKED_WEBSOCKETS)
    anya.open(f"{server.url}/check").tap("check-start").tap("check-not-heard")
    shows(anya, socket="check-socket-slow", relay="check-relay-failed", sound="check-sound-failed")
    shows(anya, camera="call-camera-refused", microphone="call-microphone-missing")
    expect(anya["check-verdict"]).to_have_text(ru("check-partly"))


@pytest.mark.parametrize(
    ("network", "route"),
    [(blocking("udp"), "tcp"), ("delete window.RTCPeerConnection", "socket")],
    ids=["tcp", "socket"],
)
def test_the_route_is_named(server, friend, network, route):
    anya = friend(camera=True)
    anya.context.add_init_script(network)
    anya.open(f"{server.url}/check").tap("check-start").tap("check-heard")
    shows(anya, relay=f"check-relay-{route}")
    expect(anya["check-verdict"]).to_have_text(ru("check-all-well"))


def test_udp_is_found_though_tcp_answered_first(server, friend):
    anya = friend(camera=True)
    anya.context.add_init_script(TCP_WINS)
    anya.open(f"{server.url}/check").tap("check-start")
    expect(anya["check-relay"]).to_have_attribute("data-route", "udp")


@pytest.mark.slow
def test_a_silent_microphone_can_be_changed_on_the_spot(server, friend):
    anya = friend(camera=True)
    anya.context.add_init_script(call_probe.SCRIPT.read_text())
    anya.open(f"{server.url}/check").tap("check-start")
    anya.page.wait_for_function("openTracks().some((track) => track.kind === 'audio' && !(track.enabled = false))")
    anya.tap("check-heard")
    shows(anya, microphone="check-microphone-silent")
    anya["check-other-microphone"].last.click()
    shows(anya, microphone="check-microphone-ok")


@pytest.mark.slow
def test_turn_covers_a_network_that_blocks_the_call_and_a_dead_server_is_named(own_server, friend, tmp_path):
    with coturn(tmp_path) as (port, _):
        server = own_server("--turn-url", f"turn:127.0.0.1:{port}?transport=tcp", "--turn-secret", TURN_SECRET)
        anya = friend(camera=True)
        anya.context.add_init_script(blocking("udp", "tcp"))
        anya.open(f"{server.url}/check").tap("check-start").tap("check-heard")
        shows(anya, relay="check-relay-covered", turn="check-turn-ok")
        expect(anya["check-verdict"]).to_have_text(ru("check-all-well"))

    server.process.process.terminate()
    expect(anya["message"]).to_have_text(ru("server-restarting"))
    until(lambda: server.process.process.poll() is not None)
    anya.tap("check-start").tap("check-heard")
    shows(anya, socket="check-socket-failed", relay="check-relay-down")
    expect(anya["check-verdict"]).to_have_text(ru("check-cannot-play"))
