import socket
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from shelter.address import Invitation, PublicAddress
from shelter.serving import public_addresses
from shelter.serving.banner import print_banner
from shelter.serving.certificate import self_made
from shelter.serving.interfaces import Interface, best_first, default_interface
from shelter.settings import read_settings

LAN = "https://192.168.1.5:8443"


def read(flags):
    return read_settings(flags.split(), {})


@pytest.mark.parametrize(
    ("seen_at", "base", "warns"),
    [
        ("http://localhost:8080", LAN, True),
        ("https://127.0.0.1:8443", LAN, True),
        ("http://[::1]:8080", LAN, True),
        ("http://0.0.0.0:8080", LAN, True),
        ("http://192.168.1.5:8080", LAN, True),
        ("https://10.0.0.7:8443", "https://10.0.0.7:8443", True),
        ("https://laptop.local:8443/", "https://laptop.local:8443", True),
        ("https://tunnel.example", "https://tunnel.example", False),
        ("", LAN, True),
        ("https://[broken", LAN, True),
        ("https://host:port", LAN, True),
        ("javascript://host", LAN, True),
    ],
)
def test_an_invitation_has_an_address_that_friends_can_reach(seen_at, base, warns):
    assert PublicAddress(LAN, warns=True).invitation(seen_at) == Invitation(base, warns, local_only=False)


def test_the_operators_address_holds_however_the_host_came_in():
    address = PublicAddress("https://example.org/shelter", chosen=True)
    assert address.invitation("https://10.0.0.7:8443") == Invitation("https://example.org/shelter", False, False)


def test_a_server_on_loopback_admits_it():
    invitation = PublicAddress("http://localhost:8080").invitation("http://127.0.0.1:8080")
    assert invitation == Invitation("http://127.0.0.1:8080", warns=False, local_only=True)


@pytest.mark.parametrize(
    ("flags", "lan", "expected"),
    [
        ("", ["192.168.1.5", "172.17.0.1"], PublicAddress(LAN, warns=True)),
        ("", [], PublicAddress("http://localhost:8080")),
        ("--host ::1", [], PublicAddress("http://[::1]:8080")),
        ("--public-ip 203.0.113.7", ["192.168.1.5"], PublicAddress("https://203.0.113.7:8443", True, chosen=True)),
        ("--domain game.example", ["192.168.1.5"], PublicAddress("https://game.example", chosen=True)),
        ("--public-url https://example.org/s/", [], PublicAddress("https://example.org/s", chosen=True)),
    ],
)
def test_the_link_is_the_widest_one_known(tmp_path, flags, lan, expected):
    settings = read(flags)
    certificate = self_made(tmp_path / "c.pem", public_addresses.names_served(settings, lan), datetime.now(UTC))
    assert public_addresses.public_address(settings, lan, certificate) == expected
    assert all(map(certificate.covers, [*lan, "127.0.0.1", settings.public_ip or settings.domain or "localhost"]))


def test_the_call_is_offered_at_the_outside_address_and_the_inside_one(monkeypatch):
    monkeypatch.setattr(socket, "gethostbyname", {"game.example": "203.0.113.8"}.__getitem__)
    behind_nat = read("--host 192.168.1.5 --domain game.example")
    assert public_addresses.media_addresses(behind_nat) == ("203.0.113.8", "192.168.1.5")
    assert public_addresses.media_addresses(replace(behind_nat, public_ip="203.0.113.7")) == (
        "203.0.113.7",
        "192.168.1.5",
    )
    assert public_addresses.media_addresses(read("--host 127.0.0.1 --domain game.example")) == ("127.0.0.1",)
    assert public_addresses.media_addresses(read("--host 127.0.0.1 --media-host 192.168.1.5")) == ("192.168.1.5",)


@pytest.mark.parametrize(("default", "first"), [("wlan0", "10.0.0.7"), ("eth1", "172.20.0.2"), ("tun0", "192.168.1.5")])
def test_the_default_route_comes_first_unless_it_is_a_vpn(default, first):
    machine = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "eth2": "169.254.3.3",
        "wlan0": "10.0.0.7",
        "eth0": "192.168.1.5",
        "eth1": "172.20.0.2",
    }
    ranked = best_first((Interface(*pair) for pair in machine.items()), default)
    assert ranked[0] == first
    assert set(ranked[3:]) == {"172.17.0.1", "10.8.0.2"}


def test_the_default_route_is_the_one_with_the_lowest_metric():
    routes = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
        wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
        eth0 00000000 0100000A 0003 0 0 100 00000000 0 0 0
        tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0"""
    assert default_interface(routes) == "eth0"
    assert default_interface("") is None


def test_the_banner_gives_both_links_a_qr_code_and_the_warning(capsys):
    print_banner(read(""), PublicAddress(LAN, warns=True))
    banner = capsys.readouterr().out
    assert all(part in banner for part in (LAN, "http://localhost:8080", "█", "not private"))
