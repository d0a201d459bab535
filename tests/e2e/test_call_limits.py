"""What the pages say when the server's upload is short."""

import pytest
from playwright.sync_api import expect

from harness.browser.callers import PLAIN_MICROPHONE, SLOW_CAMERA, Company, meet
from harness.browser.friends import PHONE, launch

pytestmark = pytest.mark.slow


@pytest.fixture
def caller(playwright):
    with launch(playwright, SLOW_CAMERA) as browser, Company(browser) as company:
        yield company


def test_the_host_is_told_why_pictures_are_reduced_and_a_second_table_waits_for_its_call(own_server, caller):
    server = own_server("--upload-mbps", "0.3")
    host, guest, late = (caller(PHONE, script=PLAIN_MICROPHONE) for _ in range(3))
    first = meet(server, [host, guest])
    host.is_told("reduced")
    expect(host["call-problem"]).to_contain_text("0,3")

    second = meet(server, [late])
    late.is_told("server-full")
    second.start()
    late.sees_phase("intro")
    first.change(host.unfold("call-on"), "call-on")
    late.call_is("connected")
    expect(late["call-problem"]).to_be_hidden()
