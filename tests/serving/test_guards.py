"""What a visitor can and cannot make the real server do. Every limit is met at its real figure."""

import asyncio
import html
import json
import re
import sys
from contextlib import ExitStack, suppress
from http.cookies import SimpleCookie
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from harness.crowd import screen
from harness.server_process import ON_LOOPBACK, ServerProcess, until
from shelter.i18n.translator import translator
from shelter.pages.routes import TRY_AGAIN_SECONDS
from shelter.serving.connections import make_room_for
from shelter.serving.guards import limits
from shelter.state.limits import WRONG_CODES
from tests.serving.exposed_server import CLOSED_CARD
from tests.serving.household import PATIENCE, SOCKET, Household, metrics

PROXY = "127.0.9.9"
UNKNOWN_TABLE = "/t/" + "0" * 12
en, ru = translator("en"), translator("ru")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exposed")
    flags = ("--data-dir", folder / "data", "--voice", "off", "--metrics-port", 0, "--trusted-proxy", PROXY)
    command = (sys.executable, Path(__file__).with_name("exposed_server.py"), *ON_LOOPBACK, *flags)
    server = ServerProcess(command, folder / "log")
    try:
        yield server.ready()
    finally:
        server.kill()


@pytest.fixture
def home(server):
    return Household(server)


@pytest.fixture
def no_traceback(server):
    earlier = len(server.output)
    yield
    assert Household(server).ask("/healthz").status == 200
    assert "Traceback" not in server.output[earlier:], server.output[earlier:]


def cookie_of(answer):
    (cookie,) = SimpleCookie(answer.headers["Set-Cookie"]).values()
    return cookie


def refusals(server):
    return {key[1]: count for key, count in metrics(server).items() if key[0] == "shelter_refusals_total"}


def first_refusal(ask, rate):
    """A slow machine earns a few more tries while it uses up the burst."""
    assert all(ask().status != 429 for _ in range(rate.burst))
    return next(answer for _ in range(rate.burst) if (answer := ask()).status == 429)


@pytest.mark.parametrize("path", ["/", "/language/en"])
@pytest.mark.parametrize("secure", [False, True])
def test_cookies_are_httponly_and_samesite_and_secure_over_https(home, path, secure):
    cookie = cookie_of(home.ask(path, secure=secure))
    assert (cookie["httponly"], cookie["samesite"], bool(cookie["secure"])) == (True, "Lax", secure)


def test_a_device_keeps_its_cookie_and_cannot_choose_a_guessable_one(home):
    page = home.ask()
    cookie = cookie_of(page)
    assert cookie.value not in page.text
    assert cookie_of(home.ask("/", {"Cookie": f"{cookie.key}={cookie.value}"})).value == cookie.value
    assert len(cookie_of(home.ask("/", {"Cookie": f"{cookie.key}=1"})).value) == len(cookie.value) >= 43


def test_what_may_be_cached_carries_no_cookie(home):
    files = re.findall(r'(?:href|src)="(/(?:static|_nicegui)/[^"]+)"', home.ask().text)
    assert len(files) > 3
    for path in files:
        answer = home.ask(path)
        assert (answer.status, answer.headers["Set-Cookie"]) == (200, None), path


@pytest.mark.parametrize("path", ["/", "/rules", "/check", "/history", UNKNOWN_TABLE, "/nowhere"])
def test_every_page_has_a_policy_that_names_no_other_host(server, home, path):
    headers = home.ask(path).headers
    policy = {name: sources for name, *sources in map(str.split, headers["Content-Security-Policy"].split(";"))}
    assert policy["default-src"] == ["'self'"]
    assert policy["frame-ancestors"] == policy["object-src"] == policy["base-uri"] == ["'none'"]
    ours = rf"'[a-z-]+'|data:|blob:|wss?://(localhost|127\.0\.0\.1):{server.port}"
    assert [source for sources in policy.values() for source in sources if not re.fullmatch(ours, source)] == []
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "same-origin")
    assert (headers["Cache-Control"], headers["Server"]) == ("no-store", None)


def test_a_host_header_cannot_add_to_the_policy(home):
    assert "other.test" not in home.ask("/", {"Host": "x; script-src other.test"}).headers["Content-Security-Policy"]


@pytest.mark.parametrize("origin", ["https://other.test", "null", "http://127.0.0.1:1", "http://127.0.0.1.other.test"])
def test_another_sites_page_gets_no_socket_and_may_post_nothing(home, origin):
    with pytest.raises(InvalidStatus, match="403"):
        home.websocket(origin=origin)
    assert home.ask(f"{SOCKET}polling", {"Origin": origin}).status == 403
    assert home.ask("/check/call", {"Origin": origin}, method="POST").status == 403


def test_a_socket_to_nowhere_is_refused_quietly(server, home):
    earlier = len(server.output)
    for path in ("/nowhere", "/", "/healthz", "/static/x", "/_nicegui_ws/x"):
        with pytest.raises(InvalidStatus):
            home.websocket(path)
    assert home.ask("/healthz").status == 200
    assert server.output[earlier:] == ""


def test_our_own_page_gets_its_socket(server, home):
    with home.websocket(origin=server.http) as socket:
        assert socket.recv(PATIENCE).startswith('0{"sid"')
    assert home.ask(f"{SOCKET}polling", {"Origin": server.http}).status == 200


@pytest.mark.parametrize("kind", ["page", "route"])
def test_a_bug_shows_the_visitor_no_internals_and_the_log_no_secrets(server, home, kind):
    earlier = len(server.output)
    answer = home.ask(f"/t/123456789012/buggy-{kind}?client_id=hush")
    assert answer.status == 500
    assert en("problem-ours") in html.unescape(answer.text)
    assert not re.search(rf"{CLOSED_CARD}|KeyError|Traceback|\.py|nicegui", answer.text, re.IGNORECASE)
    until(lambda: "KeyError" in server.output[earlier:])
    assert "in bug" in server.output[earlier:]
    assert not re.search(f"{CLOSED_CARD}|123456789012|hush", server.output)


@pytest.mark.parametrize(
    "path",
    [
        *("/nowhere", "/docs", "/openapi.json", "/metrics", "/t/%00", "/t/%ff/tv", "/voice/x.mp3"),
        *("/static/x", "/static/../settings.py", "/_nicegui/x/static/x"),
    ],
)
def test_a_wrong_address_is_a_plain_refusal(home, path, no_traceback):
    answer = home.ask(path)
    assert answer.status == 404
    assert not re.search(r"Traceback|Error|\.py\b|nicegui", answer.text, re.IGNORECASE)


@pytest.mark.slow
def test_a_page_that_is_not_built_in_time_says_so_and_tries_again(home, no_traceback):
    answer = home.ask("/t/ANY/stuck-page")
    assert (answer.status, answer.headers["Refresh"]) == (503, str(TRY_AGAIN_SECONDS))
    assert en("guard-server-busy") in html.unescape(answer.text)
    assert en("problem-retries") in html.unescape(answer.text)


def test_the_language_link_leads_nowhere_but_here(home):
    for back in ("//other.test", "https://other.test", "/%5Cother.test", "/rules%0D%0AX:1"):
        assert home.ask(f"/language/en?back={back}").headers["Location"] == "/"


def test_a_guesser_of_table_codes_is_stopped_and_the_neighbours_are_not(server, home):
    refusal = first_refusal(lambda: home.ask(UNKNOWN_TABLE), WRONG_CODES)
    assert en("refusal-too-many-guesses") in refusal.text
    assert Household(server).ask(UNKNOWN_TABLE).status == 404


def test_forwarded_headers_from_a_visitor_change_nothing(server, home):
    disguises = ({"X-Forwarded-For": f"203.0.113.{number}"} for number in range(250))
    assert first_refusal(lambda: home.ask(UNKNOWN_TABLE, next(disguises)), WRONG_CODES)
    page = home.ask("/", {"X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/odd", "X-Forwarded-Host": "odd.test"})
    assert not cookie_of(page)["secure"]
    assert not re.search(r"/odd\b|odd\.test", page.text)


def test_the_named_proxy_is_believed_about_its_own_visitor_alone(server):
    proxy = Household(server, PROXY)
    chains = ({"X-Forwarded-For": f"198.51.100.{number}, 203.0.113.1"} for number in range(250))
    assert first_refusal(lambda: proxy.ask(UNKNOWN_TABLE, next(chains)), WRONG_CODES)
    assert proxy.ask(UNKNOWN_TABLE, {"X-Forwarded-For": "203.0.113.2"}).status == 404
    assert cookie_of(proxy.ask("/", {"X-Forwarded-Proto": "https"}))["secure"]


def test_a_large_body_is_refused_before_it_is_sent(home):
    answer = home.ask("/check/call", {"Content-Length": str(limits.BODY_BYTES + 1)}, method="POST")
    assert (answer.status, answer.text) == (413, en("guard-body-too-large", megabytes=2))
    assert home.ask("/check/call", {"Transfer-Encoding": "chunked"}, method="POST").status == 411


def test_headers_without_end_are_cut_off(home, no_traceback):
    with home.connect() as line, suppress(ConnectionError):
        line.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nX: " + b"x" * limits.HEAD_BYTES)
        assert line.recv(100).startswith(b"HTTP/1.1 400")


async def test_a_long_message_is_explained_and_the_page_goes_on(home, no_traceback):
    async with home.party(1) as party:
        anya = party.host
        await anya.open("/")
        await anya.press(anya.document.first("enter"), "a" * limits.MESSAGE_BYTES)
        await anya.sees(lambda _: anya.messages)
        assert anya.messages == [ru("guard-message-too-large")]
        await anya.press(anya.document.first("enter"), "Аня")
        await anya.sees(lambda _: anya.document.first("create-table"))


def test_a_huge_message_closes_its_socket(home, no_traceback):
    with home.websocket() as socket, pytest.raises(ConnectionClosed):
        socket.send("4" + "a" * limits.FRAME_BYTES)
        while True:
            socket.recv(PATIENCE)


async def test_a_page_that_sends_too_fast_is_told_so(home, no_traceback):
    async with home.party(1) as party:
        anya = party.host
        await anya.open("/")
        while not anya.messages:
            # In batches, so that a server that stalls does not find a flood, and hang up.
            for _ in range(limits.DROPPED_MESSAGES.burst // 4):
                await anya._emit("ack", {"next_message_id": 0})
            waits = [asyncio.create_task(anya._round_trip()), anya.sees(lambda _: anya.messages)]
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            for each in waits:
                each.cancel()
        assert anya.messages == [ru("refusal-too-fast")]


def test_a_flood_loses_its_socket(server, home, no_traceback):
    before = refusals(server).get("messages a second", 0)
    with home.websocket() as socket, pytest.raises(ConnectionClosed):
        for _ in range(2 * (limits.MESSAGES.burst + limits.DROPPED_MESSAGES.burst)):
            socket.send('42["ack",{}]')
        while socket.recv(PATIENCE) != "1":
            pass
        socket.recv(PATIENCE)
    assert refusals(server)["messages a second"] - before > limits.DROPPED_MESSAGES.burst


async def test_malformed_messages_change_nothing_and_write_nothing_to_the_log(server, home):
    earlier = len(server.output)
    async with home.party(1) as party:
        anya = party.host
        await anya.open("/")
        form = anya.document.first("enter")
        event = {"id": form.id, "listener_id": form.events[0].listener_id}
        for name in ("event", "ack", "handshake", "javascript_response", "log"):
            for fields in ({}, {"id": []}, {"id": 10**30}, event, event | {"args": ["{"]}, event | {"args": 7}):
                await anya._emit(name, fields | {"message": "written by a visitor", "level": "error"})
            await anya._send("42" + json.dumps([name, None]))
        await anya._send('42["event",' + "[" * 20_000)
        await anya.press(form, "Аня")
        await anya.sees(lambda _: anya.document.first("create-table"))
    assert server.output[earlier:] == ""


def test_one_address_cannot_hold_every_page(server, home):
    answers = (home.ask("/") for _ in range(limits.PAGE_LOADS.burst))
    opened, refusal = next((number, answer) for number, answer in enumerate(answers) if answer.status != 200)
    assert opened >= limits.PAGES_PER_ADDRESS
    assert (refusal.status, en("guard-too-many-pages") in refusal.text) == (429, True)
    assert Household(server).ask("/").status == 200


def test_one_address_cannot_hold_every_socket(server, home):
    statuses = (home.ask(f"{SOCKET}polling").status for _ in range(2 * limits.SOCKETS_PER_ADDRESS))
    assert next(number for number, status in enumerate(statuses) if status != 200) >= limits.SOCKETS_PER_ADDRESS
    assert Household(server).ask(f"{SOCKET}polling").status == 200


def test_one_address_cannot_hold_every_connection_and_gets_its_own_back(server, home):
    make_room_for(limits.CONNECTIONS_PER_ADDRESS)
    with ExitStack() as held:
        for _ in range(limits.CONNECTIONS_PER_ADDRESS):
            held.enter_context(home.connect())
        assert held.enter_context(home.connect()).recv(100).startswith(b"HTTP/1.1 503")
        assert Household(server).ask("/healthz").status == 200

    def is_served():
        with suppress(ConnectionError):
            return home.ask("/healthz").status == 200

    until(is_served)


def test_trial_calls_are_limited_and_take_no_junk(home, no_traceback):
    trial = f"/check/call/{json.loads(home.ask('/check/call', method='POST').text)['id']}"
    for junk in (b"", b"\xff", b'["one"]', b"[1, 2]", '["я", "я"]'.encode()):
        assert home.ask(trial, method="PUT", body=junk).status == 400
    assert home.ask(trial, method="PUT", body=b'["not", "answers"]').status == 204
    assert home.ask(trial, method="DELETE").status == 204
    assert home.ask(trial, method="PUT", body=b'["too", "late"]').status == 404

    def call_and_hang_up():
        if (answer := other.ask("/check/call", method="POST")).status == 200:
            other.ask(f"/check/call/{json.loads(answer.text)['id']}", method="DELETE")
        return answer

    other = Household(home.server)
    assert first_refusal(call_and_hang_up, limits.TRIAL_CALLS)


async def test_twelve_friends_behind_one_address_meet_no_limit(server, home, no_traceback):
    before = refusals(server)
    async with home.party(12) as party:
        for _ in 3 * party.players:
            assert home.ask(UNKNOWN_TABLE).status == 404
        for _ in 4 * party.players:
            assert home.ask("/check/call", method="POST").status == 200
        await party.sit_down()
        await party.choose("mode-quick")
        for _ in range(3):
            await party.reload()
        await party.finish_game()
        assert {screen.phase(player) for player in party.players} == {"epilogue"}
        assert [message for player in party.players for message in player.messages] == []
    assert refusals(server) == before


@pytest.mark.parametrize("prefix", ["/shelter", ""], ids=["passed on", "stripped"])
def test_under_a_sub_path_the_socket_opens_redirects_stay_inside_and_scripts_are_cached(serve, prefix):
    home = Household(serve("--public-url", "https://game.test/shelter"))
    with home.websocket(f"{prefix}{SOCKET}websocket", origin="https://game.test") as socket:
        assert socket.recv(PATIENCE).startswith('0{"sid"')
    assert home.ask(f"{prefix}/rules/", {"Host": "game.test"}).headers["Location"] == "https://game.test/shelter/rules"
    script = re.search(r'src="/shelter(/_nicegui/[^"]+)"', home.ask(f"{prefix}/rules").text)[1]
    assert "immutable" in home.ask(prefix + script).headers["Cache-Control"]
    assert home.ask(f"{prefix}{script}x").headers["Cache-Control"] == "no-store"
