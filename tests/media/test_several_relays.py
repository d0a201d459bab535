"""Tables on several real relay processes, behind one port."""

import asyncio
import dataclasses
import errno
import socket
from types import SimpleNamespace

import psutil
import pytest
from aioice import stun

from harness.waiting import until
from shelter.commands.doctor.running import RunningServer
from shelter.media import messages, placement, relay_pool
from shelter.media.client import Relay
from shelter.media.config import RelayConfig
from shelter.media.placement import CALLER_LOAD, USUAL_PLAYERS, CpuLoad, most_relays
from shelter.media.trial import Trials
from shelter.serving.health import Health
from shelter.settings import read_settings
from tests.media.guests import plan_for
from tests.media.socket_guests import SocketGuest
from tests.media.test_nat_traversal import answer_to
from tests.media.test_relay import check, reply_to, talk

TABLES = ("one", "other")
# The kernel deals each new address to either relay, so this many are all but sure to meet the wrong one.
TRIES = 12


async def dial(relay, room, person="anna"):
    notices = []
    relay.plan(room, plan_for("anna", "boris"))
    relay.line(room, person, notices.append).dial()
    return (await until(lambda: notices))[0]


def gauge(relay, name):
    return {name: value for name, _, value in relay.gauges()}[name]


def browser_socket(relay):
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.connect(("127.0.0.1", relay.port))
    udp.setblocking(False)
    return udp


async def is_answered(udp, offer):
    udp.send(bytes(request := check(offer)))
    return stun.parse_message(await reply_to(udp)).transaction_id == request.transaction_id


async def test_one_table_costs_one_process_and_an_idle_second_one_ends(relay, monkeypatch):
    await dial(relay, "one")
    await Trials(relay).open()
    relay.plan("nobody has dialled", plan_for("anna"))
    assert gauge(relay, "relays") == 1
    await dial(relay, "other")
    assert (gauge(relay, "relays"), gauge(relay, "calls")) == (2, 2)
    second = psutil.Process(relay.processes[1].pid)
    monkeypatch.setattr(relay_pool, "IDLE_PATIENCE", 0)
    relay.plan("other", None)
    await until(lambda: not second.is_running())
    assert gauge(relay, "relays") == 1


async def test_checks_by_udp_and_tcp_and_stun_answers_find_their_relay(relay):
    offers = [await dial(relay, table) for table in TABLES]
    for offer in offers * TRIES:
        with browser_socket(relay) as udp:
            assert await is_answered(udp, offer)
        reader, writer = await asyncio.open_connection("127.0.0.1", relay.port)
        requests = [check(offer), check(offer)]
        writer.write(b"".join(len(bytes(each)).to_bytes(2) + bytes(each) for each in requests))
        for request in requests:
            reply = await reader.readexactly(int.from_bytes(await reader.readexactly(2)))
            assert stun.parse_message(reply).transaction_id == request.transaction_id
        writer.close()

    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        server.setblocking(False)
        relay.share(stun_url=f"stun:127.0.0.1:{server.getsockname()[1]}", mapped=None, free_tunnel=False)
        asked = set()
        while len(asked) < len(TABLES):
            request, source = await asyncio.get_running_loop().sock_recvfrom(server, 100)
            asked.add(request)
            server.sendto(bytes(answer_to(stun.parse_message(request), ("127.0.0.9", 40_000))), source)
    for table in TABLES:
        notices = []
        line = relay.line(table, "boris", notices.append)
        await until(lambda notices=notices: " 127.0.0.9 40000 typ srflx" in str(notices), doing=line.dial)


async def test_an_address_that_moves_to_another_table_is_given_up_by_the_first_relay(relay):
    offers = [await dial(relay, table) for table in TABLES]

    def holders(address):
        sockets = {each.pid: psutil.Process(each.pid).net_connections("udp") for each in relay.processes}
        return [pid for pid, own in sockets.items() if any(each.raddr == address for each in own)]

    with browser_socket(relay) as udp:
        for offer, process in zip(offers, relay.processes, strict=True):
            assert await is_answered(udp, offer)
            await until(lambda process=process: holders(udp.getsockname()) == [process.pid])


@pytest.mark.parametrize("doomed", [0, 1])
async def test_a_relays_death_touches_only_its_table(relay, guest, doomed):
    tables = []
    for table in TABLES:
        relay.plan(table, plan_for("anna", "boris", "vera"))
        tables.append([await guest(name, table).join() for name in ("anna", "boris")])
    victims, (anna, boris) = tables[doomed], tables[1 - doomed]
    psutil.Process(relay.processes[doomed].pid).kill()
    await until(lambda: all(each.last(messages.Ended) for each in victims))

    await talk(anna, 0, boris, b"still here")
    notices = []
    vera = await SocketGuest(relay, relay.line(TABLES[1 - doomed], "vera", notices.append), notices).join()
    await until(lambda: vera.heard(0), doing=anna.say)
    for each in victims:
        await each.join()
    await talk(victims[0], 0, victims[1], b"back")
    assert not anna.last(messages.Ended) and gauge(relay, "relays") == 2
    vera.line.hang_up()
    await vera.reading


async def test_the_shared_port_is_still_taken_for_anyone_else(relay, relay_config):
    for table in TABLES:
        await dial(relay, table)
    with pytest.raises(OSError) as raised:
        await Relay(dataclasses.replace(relay_config, port=relay.port)).start()
    assert raised.value.errno == errno.EADDRINUSE
    for kind in (socket.SOCK_DGRAM, socket.SOCK_STREAM):
        with socket.socket(type=kind) as other, pytest.raises(OSError, match="in use"):
            other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            other.bind(("127.0.0.1", relay.port))


@pytest.mark.parametrize("relay_config", [RelayConfig("127.0.0.1", 0, ("127.0.0.1",), most_load=0.1)])
async def test_a_full_server_turns_a_new_call_away_until_one_ends(relay):
    assert isinstance(await dial(relay, "one"), messages.Offer)
    assert (await dial(relay, "other")).reason == "full"
    assert (relay.strains(), gauge(relay, "calls_waiting")) == (["calls full"], 1)
    assert isinstance(await dial(relay, "one", "boris"), messages.Offer)
    assert (await Trials(relay).open()).offers
    relay.plan("one", None)
    assert isinstance(await dial(relay, "other"), messages.Offer)
    assert relay.strains() == []


def test_the_forecast_counts_those_who_are_yet_to_come_and_measures_the_rest():
    load, lobby, full_table = CpuLoad(), plan_for("host"), plan_for(*"abcdefghijkl")
    assert load.forecast([lobby, full_table]) == pytest.approx(CALLER_LOAD * (USUAL_PLAYERS + 12))
    for _ in range(100):
        load.note(cpu_seconds=0.2, callers=12, elapsed=0.5)
    assert load.forecast([full_table, lobby]) == pytest.approx(0.4 + CALLER_LOAD * USUAL_PLAYERS, abs=0.001)


@pytest.mark.parametrize(
    ("system", "release", "most"),
    [("win32", "11", 1), ("darwin", "24.1.0", 1), ("linux", "4.19.0-27-amd64", 1), ("linux", "5.10.0-8-arm64", 4)],
)
def test_only_a_recent_linux_runs_several(monkeypatch, system, release, most):
    with monkeypatch.context() as patch:
        patch.setattr(placement.sys, "platform", system)
        patch.setattr(placement.platform, "release", lambda: release)
        assert most_relays(4) == most


@pytest.mark.parametrize("relay_config", [RelayConfig("127.0.0.1", 0, ("127.0.0.1",), most_load=0)])
async def test_a_full_server_is_healthy_and_the_doctor_warns_of_it(relay, monkeypatch):
    async def working_parts():
        return {"relay": relay.alive}

    for table in TABLES:
        await dial(relay, table)
    answer = await Health(working_parts, relay.strains, None).answer(None)
    assert (answer.status_code, answer.body) == (200, b"ok; calls full")
    reply = SimpleNamespace(status_code=200, headers={}, text=answer.body.decode())
    monkeypatch.setattr(RunningServer, "_ask", lambda *_: reply)
    finding = RunningServer(read_settings([], {})).check_health()
    assert finding.grade == "warn" and "no room for another call" in finding.text
