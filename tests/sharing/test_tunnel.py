"""`--share-via ssh://` on loopback, against a stand-in service."""

import re
import subprocess
from http.cookies import SimpleCookie

import pytest
import requests

from harness.crowd import screen
from harness.network.tunnel_service import TunnelService
from harness.server_process import SHELTER, free_port, until
from shelter.i18n.translator import translator
from shelter.serving.guards.limits import PAGES_PER_ADDRESS
from shelter.state.limits import WRONG_CODES

en = translator("en")


def ask(service, path="/", **headers):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(service.base + path, headers=headers, verify=str(service.certificate), allow_redirects=False)


def device_of(response):
    return SimpleCookie(response.headers["Set-Cookie"])["__Host-shelter_device"]


def doctor(server, tmp_path, service):
    ports = ("--port", server.port, "--https-port", server.https_port, "--media-port", server.media_port)
    flags = ("--host", "127.0.0.1", *ports, "--data-dir", tmp_path / "data", "--voice", "off")
    result = subprocess.run(list(map(str, (*SHELTER, "doctor", *flags))), capture_output=True, text=True)
    return result.returncode, " ".join(result.stdout.split())


async def test_the_operator_alone_creates_tables_and_strangers_lock_nobody_out(service, start, friend):
    server = start("--share-via", service.url)
    private = server.operator_path(service.base)
    assert "Friends come through 127.0.0.1, a tunnel service. It can read the pages" in server.output
    assert "tunnel.test" not in server.output
    peers = {each.raddr.ip for process in server.family() for each in process.net_connections() if each.raddr}
    assert peers == {"127.0.0.1"}

    for stranger in (friend(service.base), friend(server.local)):
        assert await stranger.create_table("/", "Stranger") is None
        assert stranger.document.first("operator-only")
    assert ask(service, private[:-1] + "x").status_code == 403
    host = friend(service.base)
    table = await host.create_table(private + ".", "Ann")
    assert service.base + table in host.links

    planted = "p" * 43
    for name in ("shelter_device", "__Secure-shelter_device", "__host-shelter_device", "\xa0__Host-shelter_device"):
        assert device_of(ask(service, "/nowhere", Cookie=f"a=b; {name}={planted}")).value != planted
    own = device_of(ask(service, "/nowhere", Cookie=f"shelter_device={'x' * 43}; __Host-shelter_device={planted}"))
    assert (own.value, own["secure"], own["path"], own["domain"]) == (planted, True, "/", "")
    assert ask(service, "/language/en").headers["Set-Cookie"].startswith("__Host-shelter_language=en")
    assert ask(service, Origin="https://sibling.tunnel.test").status_code == 403
    assert ask(service, "/rules", **{"X-Forwarded-Proto": "http"}).headers["Location"] == f"{service.base}/rules"

    typist = friend(service.base)
    await typist.open("/")
    guesses = (ask(service, f"/t/{n:012}", **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(2 * WRONG_CODES.burst))
    assert any(guess.status_code == 429 for guess in guesses)
    await friend(service.base).join(table, "Ben")
    await typist.tap("join", table.removeprefix("/t/"))
    await typist.wait(lambda: typist.sent_to == table)

    await host.tap("revoke-operator-link")
    await host.wait(lambda: en("operator-link-revoked") in host.messages)
    assert ask(service, private).status_code == 403
    assert ask(service, server.operator_path(service.base)).status_code == 303


@pytest.mark.slow
async def test_strangers_who_hold_every_page_leave_room_for_friends(service, start, friend):
    server = start("--share-via", service.url)
    table = await friend(service.base).create_table(server.operator_path(service.base), "Ann")
    assert any(ask(service, "/rules").status_code == 429 for _ in range(3 * PAGES_PER_ADDRESS))
    await friend(service.base).join(table, "Ben")


async def test_the_lobbys_button_shares_and_a_new_address_loses_no_seat(service, start, friend):
    server = start(usual=[f"ssh://127.0.0.1:{free_port()}", service.url])
    host, neighbour = friend(server.local), friend(server.local)
    assert await neighbour.create_table("/", "Neighbour")
    assert not neighbour.document.first("sharing")
    table = await host.create_table(server.operator_path(server.local), "Ann")
    assert "customer" not in service.process.output

    await neighbour.open("/")
    await host.tap("share-online")
    await host.wait(lambda: service.base + table in host.links)
    await neighbour.tap("create-table")
    await neighbour.wait(lambda: en("operator-only") in neighbour.messages)
    assert await neighbour.create_table("/", None) is None
    ben, phone = friend(service.base), friend(service.base)
    await ben.join(table, "Ben")
    await phone.open(server.operator_path(service.base))
    await phone.join(table, "Cy")
    await host.tap("add-bot", screen.moment(host))
    await host.tap("start", screen.moment(host))
    await ben.wait(lambda: screen.my_traits(ben))
    cards = screen.my_traits(ben)

    service.kill()
    await host.see("operator-notice")
    service.start()
    server.says("works again, at the same address")
    await ben.open(table)
    assert screen.my_traits(ben) == cards

    service.change_address()
    await host.wait(lambda: host.links == {service.base + table} and host.document.first("operator-notice"))
    impostor, ben = friend(service.base), friend(service.base)
    for each, answer in ((impostor, "back-decline"), (ben, "back-confirm")):
        await each.open(table)
        await each.press(next(b for b in each.document.all("back-as") if b.props["label"] == "I am Ben"), "")
        number = (await each.see("back-number")).text
        await host.wait(lambda number=number: any(f"number {number}?" in (e.text or "") for e in host.document))
        await host.tap(answer)
        await each.see("back-answer")
    await impostor.open(table)
    assert not screen.my_traits(impostor)
    await ben.open(ben.sent_to)
    assert screen.my_traits(ben) == cards

    phone = friend(service.base)
    await phone.open(server.operator_path(service.base))
    assert [each.props["label"] for each in phone.document.all("back-as")] == ["I am Cy"]
    await phone.tap("back-as")
    await phone.see("back-answer")
    await phone.open(table)
    assert len(screen.my_traits(phone)) == len(cards)
    server.says("kept awake")


@pytest.mark.slow
async def test_keys_and_history_outlast_a_restart_and_a_changed_host_key_is_refused(service, start, friend, tmp_path):
    first = start("--share-via", service.url)
    private = first.operator_path(service.base)
    host = friend(first.local)
    await friend(service.base).join(await host.create_table(private, "Ann"), "Ben")
    status, report = doctor(first, tmp_path, service)
    assert (status, f"shared link {service.base} leads here, but its certificate is not" in report) == (0, True), report
    service.change_address()
    assert first.stop() == 0

    second = start("--share-via", service.url, "--port", first.port, env={"LC_ALL": "ru_RU.UTF-8", "PYTHONUTF8": 1})
    assert second.operator_path(service.base) == private
    assert "Ваша ЛИЧНАЯ ссылка" in second.output
    assert len(set(re.findall("customer nomatch .*", service.process.output))) == 1
    table = await host.create_table("/", None)
    ben = friend(service.base)
    await ben.open(table)
    assert ben.document.first("played-before")
    assert "Ben" not in str([each.props for each in ben.document])
    await ben.open(f"{table}?back")
    await ben.tap("find", " ben ")
    await host.tap("back-confirm")
    await ben.see("back-answer")
    await ben.open("/")
    assert any("Ben" in (each.text or "") for each in ben.document)

    service.kill()
    service.change_key()
    service.start()
    second.says("другой ключ")
    assert "customer" not in service.process.output
    status, report = doctor(second, tmp_path, service)
    assert status == 1
    assert "FAIL shared link" in report


@pytest.mark.slow
@pytest.mark.parametrize("dialect", ["sish", "localhost.run"])
def test_a_service_that_is_down_at_the_start_is_used_once_it_is_up(start, tmp_path, dialect):
    service = TunnelService(tmp_path / "service", dialect=dialect)
    service.kill()
    server = start("--share-via", service.url)
    server.operator_path(server.local)
    assert "does not answer" in server.output
    service.start()
    try:
        until(lambda: service.base in server.output)
        assert ask(service, "/healthz").text == "ok"
    finally:
        service.kill()
