"""Behind Caddy, configured with the very lines of docs/deploying.md."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from harness.browser.callers import Company, all_receive_each_other, meet
from harness.browser.friends import PHONE
from harness.server_process import free_port
from shelter.i18n.translator import translator
from tests.serving.neighbours import AT_THE_ROOT, UNDER_A_PATH, caddy

STRIPPING_AND_WITHOUT_WEBSOCKETS = """example.org {
    uri strip_prefix /shelter
    reverse_proxy 127.0.0.1:8080 {
        header_up -Upgrade
    }
}"""
ru, en = translator("ru"), translator("en")


@pytest.fixture
def behind(own_server, tmp_path):
    with ExitStack() as running:

        def behind(site, path, *flags):
            port = free_port()
            url = f"https://127.0.0.1:{port}{path}"
            server = own_server("--public-url", url, "--trusted-proxy", "127.0.0.1", *flags)
            running.enter_context(caddy(tmp_path, site, port, server.process.port))
            server.url = url
            return server

        yield behind


@pytest.mark.parametrize(("site", "path"), [(AT_THE_ROOT, ""), (UNDER_A_PATH, "/shelter")], ids=["root", "sub-path"])
def test_a_game_is_played_on_camera_and_nothing_goes_round_the_proxy(behind, browser, site, path):
    server, asked, failed = behind(site, path), [], []
    with Company(browser) as company:
        anya, borya = callers = company(PHONE), company(PHONE)
        anya.context.on("request", lambda request: asked.append(request.url))
        anya.context.on("response", lambda response: response.status >= 400 and failed.append(response.url))
        anya.page.on("console", lambda line: "Content Security Policy" in line.text and failed.append(line.text))

        evening = meet(server, callers)
        assert evening.url == f"{server.url}/t/{evening.code}"
        expect(anya["invitation"]).to_have_text(evening.url)
        assert anya.page.evaluate("socket.io.engine.transport.name") == "websocket"
        all_receive_each_other(callers)
        evening.start("call-on", "mode-quick").play_until("epilogue")
        expect(borya["verdict"]).to_be_visible()

        anya.open(server.url).tap("history")
        anya.page.wait_for_url(f"{server.url}/history")
        anya.open(f"{server.url}/rules/").tap("language")
        expect(anya.page.get_by_role("heading", level=1)).to_have_text(en("rules"))
        links = anya.open(f"{server.url}/check").page.eval_on_selector_all("[href]", "(all) => all.map((a) => a.href)")
        expect(anya.tap("check-start")["check-relay"]).to_have_attribute("data-state", "ok")

        cookies = {(each["path"], each["secure"], each["httpOnly"]) for each in anya.context.cookies()}
        assert cookies == {(path or "/", True, True)}
        web = (url for url in (*asked, *links) if urlsplit(url).scheme not in ("data", "blob"))
        assert [url for url in web if not f"{url}/".startswith(f"{server.url}/")] == []
        assert failed == []
    assert "WARNING" not in server.output
    assert "ERROR" not in server.output


def test_under_a_path_a_page_is_resumed_after_a_restart(behind, friend):
    server = behind(UNDER_A_PATH, "/shelter")
    anya = friend().enter(server.url).tap("create-table")
    anya.sees_phase("lobby")
    client = anya.page.evaluate("window.firstClient = clientId")
    assert server.stop() == 0
    server.start()
    anya.page.wait_for_function("(before) => window.firstClient === before && clientId !== before", arg=client)
    expect(anya.tap("add-bot")["seat"]).to_have_count(2)
    expect(anya["invitation"]).to_have_text(anya.page.url)


def test_a_proxy_that_strips_the_path_and_passes_no_websocket_still_serves(behind, friend):
    server = behind(STRIPPING_AND_WITHOUT_WEBSOCKETS, "/shelter", "--access-code", "sesame")
    anya = friend().enter(server.url).tap("create-table")
    anya["access-code"].fill("open")
    expect(anya.tap("create-table")["message"]).to_have_text(ru("refusal-wrong-access-code"))
    anya["access-code"].fill("sesame")
    anya.tap("create-table").sees_phase("lobby")
    friend().join(anya.page.url)
    expect(anya["seat"]).to_have_count(2)
    assert anya.page.evaluate("window.samePage = socket.io.engine.transport.name") == "polling"

    server.process.process.terminate()
    expect(anya["message"]).to_have_text(ru("server-restarting"))
    assert server.process.process.wait() == 0
    server.start()
    expect(anya["offline"]).to_have_count(0)
    expect(anya["message"]).to_have_count(0)
    expect(anya.tap("add-bot")["seat"]).to_have_count(3)
    assert anya.page.evaluate("window.samePage")
