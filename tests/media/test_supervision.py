"""The relay process starts, stops and comes back with the app."""

import errno
import os
import signal
import socket
import subprocess
import sys
from time import perf_counter

import psutil
import pytest

from harness.waiting import until
from shelter.media import messages, relay_process
from shelter.media.client import Relay
from shelter.media.config import RelayConfig
from shelter.media.relay.ice_server import IceServer
from shelter.media.relay.media_port import bind
from shelter.media.relay.registry import CONNECT_TIMEOUT, MAX_WATCHERS
from tests.media.guests import plan_for

PARENT = """
import asyncio, sys
from shelter.media.client import Relay, RelayConfig

async def main():
    relay = Relay(RelayConfig("127.0.0.1", 0, ()))
    await relay.start()
    print(relay.pid, "aiortc" in sys.modules, flush=True)
    await asyncio.Event().wait()

asyncio.run(main())
"""

PLAIN_SYSTEM = """
import ctypes, sys

class LibraryWithoutBatches(ctypes.PyDLL):
    def __getitem__(self, name):
        if name == "sendmmsg":
            print("no sendmmsg", file=sys.stderr)
            raise AttributeError(name)
        return super().__getitem__(name)

ctypes.PyDLL = LibraryWithoutBatches
sys.modules["uvloop"] = None
"""


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_busy_port_is_an_os_error():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        relay = Relay(RelayConfig("127.0.0.1", taken.getsockname()[1], ()))
        with pytest.raises(OSError) as raised:
            await relay.start()
    assert raised.value.errno == errno.EADDRINUSE and not relay.alive


async def test_stopping_ends_the_process(relay):
    pid = relay.pid
    await relay.stop()
    assert gone(pid) and not relay.alive


async def test_a_mapped_address_is_offered_and_outlives_a_restart(relay):
    notices = []
    relay.plan("table", plan_for("anna"))
    relay.share(stun_url=None, mapped=("127.0.0.9", 40_000), free_tunnel=False)
    line = relay.line("table", "anna", notices.append)
    for _ in range(2):
        notices.clear()
        line.dial()
        await until(lambda: notices)
        assert " 127.0.0.9 40000 typ " in notices[0].sdp
        os.kill(relay.pid, signal.SIGKILL)
        await until(lambda: isinstance(notices[-1], messages.Ended))


async def test_a_killed_relay_comes_back_with_its_plans_and_tells_pages_to_redial(relay, guest):
    relay.plan("table", plan_for("anna"))
    anna = await guest("anna").join()
    port = relay.port
    psutil.Process(relay.pid).kill()
    await until(lambda: not relay.alive)
    relay.plan("table", plan_for("anna", "boris"))
    assert (await until(lambda: anna.last(messages.Ended))).reason == "lost"
    await anna.join()
    boris = await guest("boris").join()
    await until(lambda: boris.heard(0), doing=anna.say)
    assert relay.alive and relay.port == port


async def test_a_frozen_relay_is_replaced(relay, guest, monkeypatch):
    frozen = relay.pid
    monkeypatch.setattr(relay_process, "FROZEN_AFTER", 0.2)
    relay.plan("table", plan_for("anna"))
    guest("anna").line.dial()
    await until(lambda: relay.pid not in (frozen, None))
    assert gone(frozen)


async def test_ctrl_c_does_not_disturb_the_relay(relay, guest):
    pid = relay.pid
    os.kill(pid, signal.SIGINT)
    relay.plan("table", plan_for("anna"))
    await guest("anna").join()
    assert relay.pid == pid


async def test_the_relay_carries_a_call_without_uvloop_and_sendmmsg(relay, guest, tmp_path, monkeypatch, capfd):
    await relay.stop()
    (tmp_path / "sitecustomize.py").write_text(PLAIN_SYSTEM)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    await relay.start()
    relay.plan("table", plan_for("anna", "boris"))
    anna, boris = await guest("anna").join(), await guest("boris").join()
    await until(lambda: boris.heard(0), doing=anna.say)
    assert ("no sendmmsg" in capfd.readouterr().err) == (sys.platform == "linux")


def start_parent():
    return subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE, text=True)


async def test_the_relay_ends_with_a_killed_app_which_never_imported_aiortc():
    with start_parent() as parent:
        pid, heavy = parent.stdout.readline().split()
        parent.kill()
    await until(lambda: gone(int(pid)))
    assert heavy == "False"


@pytest.fixture
def ice_server():
    reports = []
    with bind("127.0.0.1", 0) as udp:
        yield IceServer(udp, messages.Listen("127.0.0.1", 0, ("127.0.0.1", "::1"), 4000), reports.append), reports


async def test_a_peer_that_never_connects_is_forgotten(ice_server):
    board, reports = ice_server
    board.obey(messages.SetPlan("table", plan_for("anna")))
    board.obey(messages.Dial(1, "table", "anna"))
    board.sweep(perf_counter())
    assert isinstance(reports[-1], messages.Offer)
    board.sweep(perf_counter() + CONNECT_TIMEOUT + 1)
    assert reports[-1] == messages.Ended(1, "lost")


async def test_only_addresses_that_the_socket_can_serve_are_offered(ice_server):
    board, reports = ice_server
    board.obey(messages.SetPlan("table", plan_for("anna")))
    board.obey(messages.Dial(1, "table", "anna"))
    assert [line.split()[4] for line in reports[0].sdp.splitlines() if "a=candidate" in line] == ["127.0.0.1"]


async def test_a_crowd_of_watchers_is_limited_and_never_keeps_a_player_out(ice_server):
    board, reports = ice_server
    crowd = [f"watcher {number}" for number in range(MAX_WATCHERS + 1)]
    board.obey(messages.SetPlan("table", plan_for("anna", watchers=crowd)))
    for peer, person in enumerate([*crowd, "anna"]):
        board.obey(messages.Dial(peer, "table", person))
    assert [each for each in reports if not isinstance(each, messages.Offer)] == [
        messages.Ended(MAX_WATCHERS, "refused")
    ]
