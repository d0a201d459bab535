import re
import subprocess
import sys
from pathlib import Path

import pytest

from shelter.cli import main
from shelter.settings import OPTIONS, SettingsError, read_settings

ROOT = Path(__file__).parents[2]


def read(flags="", **environ):
    return read_settings(flags.split(), environ)


def test_a_flag_beats_its_variable_and_the_variable_beats_the_default():
    assert read().https_port == 8443
    assert read(SHELTER_HTTPS_PORT="9001").https_port == 9001
    assert read("--https-port 9002", SHELTER_HTTPS_PORT="nonsense").https_port == 9002


def test_an_empty_variable_is_an_unset_one():
    assert read(SHELTER_PORT="", SHELTER_DOMAIN=" ") == read()


def test_a_domain_moves_the_default_ports_to_the_usual_ones():
    settings = read("--domain Убежище.example.")
    assert (settings.domain, settings.port, settings.https_port) == ("xn--90aiadk6d3b.example", 80, 443)


def test_media_and_packs_follow_the_host_and_the_data_folder():
    settings = read("--host localhost --data-dir here")
    assert settings.media_host == "127.0.0.1"
    assert settings.packs_dir == Path.cwd() / "here" / "packs"


def test_turn_urls_are_repeated_as_flags_and_listed_in_the_variable():
    urls = ("turn:t.example:3478", "turns:t.example:5349?transport=tcp")
    assert read(f"--turn-url {urls[0]} --turn-url {urls[1]} --turn-secret s").turn_urls == urls
    assert read(SHELTER_TURN_URL=", ".join(urls), SHELTER_TURN_SECRET="s").turn_urls == urls


def test_printed_settings_hold_no_secret():
    assert "hush" not in repr(read("--turn-url turn:t.example --turn-secret hush"))


@pytest.mark.parametrize(
    "flags",
    [
        "--port eighty",
        "--port 65536",
        "--media-port=-1",
        "--port 9000 --https-port 9000",
        "--host my-laptop",
        "--public-ip 0.0.0.0",
        "--public-url game.example",
        "--public-url https://game.example:port",
        "--public-url https://game.example/?a=b",
        "--domain https://game.example",
        "--domain 203.0.113.7",
        "--domain ../x.example",
        "--domain game.example --public-url https://game.example",
        "--acme-email nobody",
        "--key key.pem",
        "--turn-url https://t.example --turn-secret s",
        "--turn-url turn:t.example",
        "--turn-secret s",
        "--spectator-kbps 1.5",
        "--upload-mbps 0",
        "--upload-mbps nan",
        "--relays 0",
        "--packs /no/such/folder",
        "--data-dir=",
    ],
)
def test_a_bad_value_is_refused_by_the_name_of_its_flag(flags):
    with pytest.raises(SettingsError, match=re.split("[ =]", flags)[0]):
        read(flags)


def test_a_bad_variable_is_refused_by_its_own_name(monkeypatch, capsys):
    monkeypatch.setenv("SHELTER_MEDIA_PORT", "many")
    assert main(["serve", "--host", "127.0.0.1"]) == 2
    assert "SHELTER_MEDIA_PORT must be a whole number" in capsys.readouterr().err


def test_an_unknown_command_is_answered_with_the_known_ones(capsys):
    assert main(["play"]) == 2
    assert "shelter simulate" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["serve", "doctor", "simulate", "pack"])
def test_help_loads_neither_the_web_nor_the_call(command):
    arguments = [sys.executable, "-X", "importtime", ROOT / "main.py", command, "--help"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert result.stdout.startswith(f"usage: shelter {command}")
    assert not re.search("nicegui|fastapi|aiortc|sqlalchemy", result.stderr)


def test_the_manual_has_every_setting():
    manual = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [option.flag for option in OPTIONS if not re.search(f"`{option.flag}[ `]", manual)] == []
