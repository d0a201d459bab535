"""`shelter doctor`: each check passes, fails, and says how to mend it."""

import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.server_process import ON_LOOPBACK, SHELTER, ServerProcess, free_port, until
from shelter.cli import main
from shelter.commands.doctor import call, callers, folder, web
from shelter.commands.doctor.running import RunningServer
from shelter.commands.doctor.voice import check_voice
from shelter.media.trial import Trials
from shelter.server import start_relay
from shelter.serving import data_folder, public_addresses
from shelter.serving.certificate import self_made
from shelter.serving.tls import issued_path
from shelter.settings import read_settings
from shelter.state.store import Store
from tests.presenter.voices import StandIn
from tests.serving.neighbours import AT_THE_ROOT, TURN_SECRET, caddy, coturn

NOBODY = 65534


@pytest.fixture(autouse=True)
def no_names(monkeypatch):
    """No name is looked up: `game.test` is known, and any other is not."""
    real = socket.getaddrinfo

    def look_up(host, *arguments, **options):
        if host not in ("game.test", "localhost", "127.0.0.1"):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


@pytest.fixture
def usual(tmp_path):
    return (*ON_LOOPBACK, "--data-dir", tmp_path / "data", "--voice", "off")


@pytest.fixture
def settings(usual):
    return lambda *flags: read_settings([*map(str, (*usual, *flags))], {})


@pytest.fixture
def doctor(usual, capsys):
    """The exit status, and the report with each finding on one line."""

    def doctor(*flags):
        status = main(["doctor", *map(str, (*usual, *flags))])
        return status, re.sub(" +", " ", re.sub(r"\n +", " ", capsys.readouterr().out))

    return doctor


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home = tmp_path_factory.mktemp("running")
    flags = (*ON_LOOPBACK, "--data-dir", home / "data", "--voice", "off")
    server = ServerProcess([*SHELTER, *flags], home / "log")
    try:
        server.ready().data_dir = home / "data"
        server.flags = (*flags, "--port", server.port, "--https-port", server.https_port)
        yield server
    finally:
        server.kill()


def told(findings):
    return "\n".join(f"{grade} {text}" for grade, text in findings)


def test_before_the_first_start_it_passes_sound_and_leaves_nothing_behind(usual, tmp_path):
    result = subprocess.run([*SHELTER, "doctor", *usual], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    subjects = re.findall(r"^ok +(data folder|\w+)", result.stdout, re.MULTILINE)
    assert subjects == [
        "data folder",
        "cards",
        "ports",
        "certificate",
        "address",
        "relay",
        "processes",
        "TCP",
        "TURN",
        "WebSocket",
        "voice",
    ]
    assert "A game can be played" in result.stdout
    assert list(tmp_path.iterdir()) == []


def test_beside_a_running_server_it_calls_through_that_servers_relay(doctor, running):
    status, report = doctor(*running.flags)
    assert status == 0, report
    assert f"ok relay Sound passed through it, on UDP port {running.media_port}." in report
    assert f"ok TCP Where UDP is blocked, calls take TCP port {running.media_port}, and it answers." in report
    assert f"calls take ws://127.0.0.1:{running.port}/call/socket, and sound passed through it." in report
    assert f"ok address http://localhost:{running.port} leads to a Shelter." in report
    assert "Traceback" not in running.output


def test_a_running_server_with_a_failing_database_or_relay_fails(doctor, running):
    database = running.data_dir / "shelter.db"
    moved = database.rename(running.data_dir / "moved")
    with running.relay_kept_down():
        running.says("relay cannot start")
        status, report = doctor(*running.flags)
    moved.rename(database)
    assert status == 1
    assert re.search("FAIL server The database is failing: check the disk.* relay is down", report)
    assert "FAIL relay It takes no call" in report
    server = RunningServer(read_settings([*map(str, running.flags)], {}))
    until(lambda: server.check_health().grade == "ok")


def test_a_server_that_holds_the_folder_and_does_not_answer_fails(doctor, tmp_path):
    with data_folder.claim(tmp_path / "data"), socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        status, report = doctor("--port", closed.getsockname()[1])
    assert status == 1
    assert re.search("FAIL server .* does not answer .* the same flags", report)


def test_every_fault_is_reported_at_once_with_its_flag(doctor, tmp_path):
    (tmp_path / "file").write_text("hello")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        status, report = doctor(
            *("--data-dir", tmp_path / "file", "--cert", tmp_path / "file"),
            *("--https-port", tcp.getsockname()[1], "--media-port", udp.getsockname()[1]),
        )
    assert status == 1
    assert re.search(r"FAIL data folder Cannot write to .* is not a folder.* --data-dir\.", report)
    assert re.search(r"FAIL ports TCP port \d+ is already in use.* --https-port\.", report)
    assert re.search(r"FAIL certificate .* holds no certificate\. --cert takes", report)
    assert re.search(r"FAIL relay UDP port \d+ is already in use.* --media-port\.", report)
    assert "can be played" not in report


@pytest.mark.root
@pytest.mark.parametrize(
    ("name", "mode", "usable"),
    [("shelter.db", 0o444, False), ("pack.toml", 0o444, True), ("pack.toml", 0o000, False)],
)
def test_the_database_must_be_writable_and_any_other_file_readable(tmp_path, monkeypatch, name, mode, usable):
    # From inside, since only root may walk down to it.
    monkeypatch.chdir(tmp_path)
    tmp_path.chmod(0o755)
    (tmp_path / name).touch(mode)
    os.setreuid(NOBODY, 0)
    try:
        finding = told(folder.check_folder(Path()))
    finally:
        os.setreuid(0, 0)
    assert (f"FAIL This user may not use {name}." in finding) is not usable, finding


def test_a_relay_that_passes_no_sound_fails(doctor, monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as firewall:
        firewall.bind(("127.0.0.1", 0))
        monkeypatch.setattr(callers, "offered_addresses", lambda _: [firewall.getsockname()])
        monkeypatch.setattr(callers, "PATIENCE", 0.5)
        status, report = doctor()
    assert status == 1
    assert "FAIL relay No sound passed through it. Let the firewall pass UDP" in report


def test_a_proxied_server_whose_call_stays_on_loopback_fails(doctor):
    status, report = doctor("--public-url", "https://game.test")
    assert status == 1
    assert re.search("FAIL relay It listens on this machine alone.* --media-host 0.0.0.0", report)
    assert re.search("warn address .* --trusted-proxy", report)


def test_a_broken_installation_fails_without_a_traceback(doctor, monkeypatch):
    monkeypatch.setitem(sys.modules, "shelter.app", None)
    status, report = doctor()
    assert status == 1
    assert re.match("FAIL program .* Install Shelter again", report)


def test_each_turn_address_is_tried_with_a_real_packet(doctor, tmp_path):
    with (
        coturn(tmp_path) as (port, tls_port),
        coturn(tmp_path, reaches_the_relay=False) as (walled, _),
        socket.socket() as closed,
    ):
        closed.bind(("127.0.0.1", 0))
        expected = {
            f"turn:127.0.0.1:{port}": "ok TURN A packet reached the relay through {}, and came back",
            f"turn:127.0.0.1:{port}?transport=tcp": "ok TURN A packet reached the relay through {}, and came back",
            f"turns:127.0.0.1:{tls_port}": "FAIL TURN {} has a certificate that browsers will refuse",
            f"turn:127.0.0.1:{walled}": "FAIL TURN {} takes a call, but nothing reaches the relay",
            f"turn:127.0.0.1:{closed.getsockname()[1]}?transport=tcp": "FAIL TURN {} does not answer",
        }
        status, report = doctor("--turn-secret", TURN_SECRET, *(f"--turn-url={url}" for url in expected))
        assert status == 1
        assert [url for url, finding in expected.items() if finding.format(url) not in report] == [], report

        status, report = doctor("--turn-secret", "mistyped", f"--turn-url=turn:127.0.0.1:{port}")
    assert status == 1
    assert re.search("FAIL TURN .* refuses us. --turn-secret must be", report)
    assert "mistyped" not in report


@pytest.mark.parametrize(("megabytes", "finding"), [(5, "FAIL Only 5 MB"), (200, "warn Only 200 MB"), (900, "ok ")])
def test_the_room_on_the_disk(tmp_path, monkeypatch, megabytes, finding):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 10**6))
    assert told(folder.check_folder(tmp_path)).startswith(finding)


def test_a_database_that_is_whole_newer_or_damaged(tmp_path):
    Store(tmp_path).close()
    assert told(folder.check_database(tmp_path)) == "ok shelter.db is whole."
    assert [path.name for path in tmp_path.iterdir()] == ["shelter.db"]
    with closing(sqlite3.connect(tmp_path / "shelter.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '999'")
    assert re.match("FAIL .* newer release. Upgrade", told(folder.check_database(tmp_path)))
    (tmp_path / "shelter.db").write_text("not a database" * 100)
    assert re.match("FAIL .* Restore a backup", told(folder.check_database(tmp_path)))


def test_a_bad_pack_is_named_and_the_good_ones_load(tmp_path):
    (tmp_path / "dragons.txt").write_text("Hobby: Polishes scales")
    (tmp_path / "torn.toml").write_text("[[")
    assert re.fullmatch(r"ok .* dragons\.\nwarn .*torn\.toml.*pack check.*", told(folder.check_packs(tmp_path)))


@pytest.mark.parametrize(
    ("age", "domain", "finding"),
    [
        (0, "game.test", "ok Yours names game.test"),
        (0, "other.test", "warn Yours does not name other.test.* --domain"),
        (795, "game.test", "warn Yours expires on .* Renew"),
        (900, "game.test", "FAIL .* expired on .* Renew"),
    ],
)
def test_the_operators_own_certificate(settings, tmp_path, age, domain, finding):
    self_made(tmp_path / "own.pem", ["game.test"], datetime.now(UTC) - timedelta(days=age))
    findings = web.check_certificate(settings("--cert", tmp_path / "own.pem", "--domain", domain), None)
    assert re.match(finding, told(findings))


def test_the_authoritys_certificate(settings, running, tmp_path):
    chosen = settings("--domain", "game.test", "--https-port", running.https_port)
    server = RunningServer(chosen)
    assert re.match("ok .* will be ordered .* port 80", told(web.check_certificate(chosen, None)))
    assert re.match("warn .* given none yet.* port 80", told(web.check_certificate(chosen, server)))
    (tmp_path / "data").mkdir()
    self_made(issued_path(chosen), ["game.test"], datetime.now(UTC) - timedelta(days=700))
    assert re.match("warn It is overdue .* port 80", told(web.check_certificate(chosen, server)))
    self_made(issued_path(chosen), ["game.test"], datetime.now(UTC))
    assert re.match("ok .* renewed by itself", told(web.check_certificate(chosen, server)))
    plain = settings("--https-port", running.port)
    assert re.match("FAIL There is no HTTPS .* --https-port", told(web.check_certificate(plain, server)))


def test_the_public_address(settings, running, tmp_path):
    def about(url):
        chosen = settings("--public-url", url, "--trusted-proxy", "127.0.0.1")
        return told(web.check_address(chosen, RunningServer(chosen)))

    assert re.match("FAIL The name lost.test is not found.* DNS", about("https://lost.test"))
    assert re.match("ok .*\nFAIL Browsers give no camera", about(f"http://game.test:{running.port}"))
    assert re.match("FAIL .* answers 404, but not as Shelter", about(f"http://game.test:{running.port}/elsewhere"))
    assert re.match("FAIL .* does not speak HTTPS", about(f"https://game.test:{running.port}"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert re.match(
            "FAIL .* does not answer. Check the proxy", about(f"https://game.test:{closed.getsockname()[1]}")
        )
        with caddy(tmp_path, AT_THE_ROOT, port := free_port(), running.port):
            assert re.match(
                "warn .* leads here, but its certificate is not trusted", about(f"https://127.0.0.1:{port}")
            )
        with caddy(tmp_path, AT_THE_ROOT, port := free_port(), closed.getsockname()[1]):
            assert re.match("FAIL .* answers 502, .* Point the proxy", about(f"https://127.0.0.1:{port}"))


async def test_an_offered_address_that_does_not_answer_is_a_warning(settings, monkeypatch):
    """A relay that is bound to one loopback address, and offers another too."""
    monkeypatch.setattr(public_addresses, "media_addresses", lambda _: ("127.0.0.1", "127.0.0.2"))
    relay = await start_relay(settings())
    try:
        trial = await Trials(relay).open()
        findings = await call.knock_at_each_address(trial, "127.0.0.1")
    finally:
        await relay.stop()
    assert re.fullmatch(rf"warn Browsers are offered 127\.0\.0\.2, .* forward UDP port {relay.port}.*", told(findings))


async def test_the_voice_really_speaks_and_never_fails_the_game(settings, tmp_path, monkeypatch):
    chosen = settings("--voice", "auto", "--voice-dir", tmp_path)
    voice = StandIn(tmp_path / "voice")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert re.match("warn ru: each browser speaks.*\nwarn en: ", told(await check_voice(chosen)))
    monkeypatch.setenv("PATH", str(voice.programs))
    assert re.match("ok ru: rhvoice said a line.*\nok en: ", told(await check_voice(chosen)))
    assert len(voice.said) == 2
    voice.broken.touch()
    assert re.match("warn ru: .* does not work", told(await check_voice(chosen)))
