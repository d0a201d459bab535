"""Callers on any route, judged by what their pages play. WebRTC's statistics know nothing of a WebSocket."""

import json
from pathlib import Path

from playwright.sync_api import expect

from harness.browser.call_probe import PATIENCE_MS, until

SCRIPT = Path(__file__).with_suffix(".js").read_text()
WITHOUT_WEBCODECS = (
    "for (const name of ['AudioEncoder', 'AudioDecoder', 'VideoEncoder', 'VideoDecoder']) delete window[name];"
)
AUDIBLE = 0.02
# The fake microphone beeps once a second.
LISTENING_MS = 1200


def blocking(*protocols):
    return f"{SCRIPT}window.blockedProtocols = {json.dumps(protocols)};"


def is_on(caller, route):
    expect(caller["call"]).to_have_attribute("data-route", route, timeout=PATIENCE_MS)


def hears(listener):
    """At a table of two, where there is only one other voice."""
    until(lambda: loudest(listener) > AUDIBLE)


def loudest(listener):
    return listener.page.evaluate("loudest", LISTENING_MS)


def sees(viewer, other, width=None):
    picture, slot = viewer.picture(other), other.slot
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_attribute("data-pictured", "", timeout=PATIENCE_MS)
    if width:
        expect(picture.locator("video")).to_have_js_property("videoWidth", width, timeout=PATIENCE_MS)
    before = viewer.page.evaluate("framesShown", slot)
    until(lambda: abs(viewer.page.evaluate("framesShown", slot) - before) >= 3)


def see_and_hear_each_other(one, other):
    for viewer, sender in ((one, other), (other, one)):
        sees(viewer, sender)
        hears(viewer)
