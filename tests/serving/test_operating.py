"""The whole game as its operator runs it: the access code, capacity, health, metrics, the log and stopping."""

import asyncio
import re
import textwrap
from pathlib import Path

import psutil
import pytest

from harness.crowd import screen
from harness.server_process import is_alive, until
from shelter.i18n.translator import translator
from shelter.state.access import Access
from shelter.state.errors import Denied, Why
from shelter.state.limits import WRONG_ACCESS_CODES
from tests.presenter.voices import StandIn
from tests.serving.household import Household, metrics, play_a_game

MANUAL = (Path(__file__).parents[2] / "docs" / "operating.md").read_text(encoding="utf-8")
ru = translator("ru")


async def offer_code(host, code):
    told = len(host.messages)
    await host.press(host.document.first("create-table"), code)
    await host.sees(lambda _: host.sent_to or host.messages[told:])


def asks_for_code(browser):
    return (button := browser.document.first("create-table")) and button.props.get("field-id") == "access-code"


async def test_only_the_access_code_creates_a_table_and_an_invitation_needs_none(serve):
    server = serve("--max-tables", 1, env={"SHELTER_ACCESS_CODE": "сезам-42"})
    async with Household(server).party(2) as party:
        anya, borya = party.players
        await anya.open("/")
        await anya.press(anya.document.first("enter"), "Аня")
        await anya.sees(lambda _: anya.document.first("create-table"))
        await anya.press(anya.document.first("create-table"), "")
        await anya.sees(asks_for_code)
        for wrong in ("", "сезам"):
            await offer_code(anya, wrong)
        assert (anya.sent_to, anya.messages) == (None, 2 * [ru("refusal-wrong-access-code")])
        await offer_code(anya, " сезам-42 ")
        path = anya.sent_to

        await borya.open(path)
        await borya.press(borya.document.first("enter"), "Боря")
        await borya.sees(lambda _: screen.names(borya) == ["Аня", "Боря"])

        # She is not asked again, and meets the other limit instead.
        await anya.open("/")
        await offer_code(anya, "")
        assert (anya.sent_to, anya.messages[-1]) == (None, ru("refusal-server-full"))
        assert borya.connected
    assert "сезам" not in server.output


def test_a_device_is_remembered_across_a_restart_until_the_code_changes(tmp_path):
    Access("first", tmp_path).admit("phone", "first", "home")
    assert Access("first", tmp_path).admits("phone")
    assert not Access("first", tmp_path).admits("laptop")
    assert not Access("second", tmp_path).admits("phone")
    assert Access(None, tmp_path).admits("laptop")
    assert not re.search("first|phone", "".join(path.read_text() for path in tmp_path.iterdir()))


def test_a_guesser_of_the_access_code_is_stopped_even_when_right(tmp_path):
    access = Access("right", tmp_path)
    reasons = []
    for typed in [*["wrong"] * WRONG_ACCESS_CODES.burst, "right"]:
        with pytest.raises(Denied) as refusal:
            access.admit("phone", typed, "home")
        reasons.append(refusal.value.why)
    assert reasons == [*[Why.WRONG_ACCESS_CODE] * WRONG_ACCESS_CODES.burst, Why.TOO_MANY_GUESSES]
    access.admit("laptop", "right", "another home")
    assert (access.admits("phone"), access.admits("laptop")) == (False, True)


async def test_a_full_server_refuses_a_table_while_its_game_goes_on_and_the_metrics_show_it(serve):
    server = serve("--max-tables", 1, "--metrics-port", 0)
    async with Household(server).party(4) as playing, Household(server).party(1) as late:
        await playing.sit_down()
        await playing.act()
        assert await late.ask_for_table() is None
        assert late.host.messages == [ru("refusal-server-full")]
        assert (await playing.act()).seen_by == 4

        now = metrics(server)
        counts = [now[f"shelter_{name}"] for name in ("tables", "tables_max", "games", "people", "sockets")]
        assert counts == [1, 1, 1, 4, 5]
        assert (now["shelter_up", "database"], now["shelter_up", "relay"]) == (1, 1)
        names = {key[0] if isinstance(key, tuple) else key for key in now}
        assert [name for name in names if name.startswith("shelter_") and f"`{name}" not in MANUAL] == []


def test_health_follows_the_database_and_the_relay_and_metrics_are_off(serve, tmp_path):
    server = serve()
    app = server.family()[0]
    listening = {each.laddr.port for each in app.net_connections() if each.status == psutil.CONN_LISTEN}
    assert listening == {server.port, server.https_port}

    def health():
        answer = Household(server).ask("/healthz")
        return answer.status, answer.text

    until(lambda: health() == (200, "ok"))
    moved = (tmp_path / "data" / "shelter.db").rename(tmp_path / "moved.db")
    assert health() == (503, "failing: database")
    moved.rename(tmp_path / "data" / "shelter.db")
    until(lambda: health() == (200, "ok"))

    with server.relay_kept_down():
        until(lambda: health() == (503, "failing: relay"))
        server.says("relay cannot start")
    until(lambda: health() == (200, "ok"))


async def test_sigterm_tells_the_players_saves_and_leaves_no_process_and_a_discreet_log(serve, tmp_path):
    voice = StandIn(tmp_path / "voice")
    flags = ("--voice", "auto", "--voice-dir", tmp_path / "voice")
    server = serve(*flags, env={"PATH": voice.programs})
    async with Household(server).party(4) as party:
        await party.sit_down()
        while not screen.open_traits(party.host, 0):
            await party.act()
        await asyncio.to_thread(until, lambda: voice.said)
        before = [(screen.moment(each), screen.my_traits(each), screen.open_traits(each, 0)) for each in party.players]
        family = server.family()
        assert len(family) >= 3, "the server, the relay and the voice"

        # Status 0 also says that it was in time: after 4.5 s the server cuts itself off with 1.
        assert await asyncio.to_thread(server.stop) == 0
        for player, language in zip(party.players, ("ru", "ru", "en", "ru"), strict=True):
            await player.sees(lambda browser: browser.messages)
            assert player.messages == [translator(language)("server-restarting")]
        until(lambda: not any(map(is_alive, family)))
        assert server.output.endswith("Stopped. Every game is saved.\n")
        assert not re.search("WARNING|ERROR|Traceback", server.output), server.output
        secrets = [party.code, *screen.names(party.host), *before[0][1]]
        assert [secret for secret in secrets if secret in server.output] == []
        assert not re.search(r"[\w-]{32}", server.output.replace(str(tmp_path), ""))

        serve("--port", server.port)
        await party.reload()
        after = [(screen.moment(each), screen.my_traits(each), screen.open_traits(each, 0)) for each in party.players]
        assert after == before


WITHOUT_LINUX = """
    import asyncio, os, pathlib, select, selectors, signal, sys

    sys.modules["uvloop"] = None
    asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
    selectors.DefaultSelector = selectors.SelectSelector
    for module, names in (
        (os, "fork forkpty killpg pidfd_open"),
        (select, "epoll"),
        (signal, "SIGHUP SIGQUIT SIGUSR1 SIGUSR2 SIGALRM SIGCHLD SIGKILL alarm setitimer"),
    ):
        for name in names.split():
            vars(module).pop(name, None)
    pathlib.Path(__file__).with_name(f"{os.getpid()}.seen").touch()
"""


async def test_a_game_is_played_with_no_uvloop_no_fork_and_no_unix_signals(serve, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(textwrap.dedent(WITHOUT_LINUX))
    server = serve(env={"PYTHONPATH": tmp_path})
    assert {process.pid for process in server.family()} == {int(path.stem) for path in tmp_path.glob("*.seen")}
    await play_a_game(server)
    assert Household(server).ask("/check/call", method="POST").status == 200
    assert server.stop() == 0
    assert "Traceback" not in server.output
