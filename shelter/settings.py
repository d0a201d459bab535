"""The operator's settings. Each is a flag and a `SHELTER_*` variable, and the flag wins."""

import argparse
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs

from shelter.address import origin
from shelter.state.limits import TABLES

LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory"
MAX_SPECTATOR_KBPS = 10_000_000
KEEP_DAYS = 180
NARRATOR_KEY = "SHELTER_NARRATOR_KEY"


class SettingsError(Exception):
    """A value that cannot be used. `str()` is a plain message that says what to do."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str
    port: int
    https_port: int
    media_host: str
    media_port: int
    data_dir: Path
    packs_dir: Path
    """The operator's own packs. The default folder need not exist."""
    database_url: str | None = field(default=None, repr=False)
    node: str | None = None
    """This server's name among those that share the database. None is made from the machine's name and the port."""
    keep_days: int = KEEP_DAYS
    access_code: str | None = field(default=None, repr=False)
    max_tables: int = TABLES
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    public_url: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    public_ip: str | None = None
    domain: str | None = None
    acme_directory: str = LETS_ENCRYPT
    acme_email: str | None = None
    share: bool = False
    share_via: str | None = None
    """`router` or an ssh:// address. None is the router, and then the usual services."""
    stun_url: str | None = None
    """Or `off`. None is the usual server, and only while shared."""
    no_browser: bool = False
    cert: Path | None = None
    key: Path | None = None
    turn_urls: tuple[str, ...] = ()
    turn_secret: str | None = field(default=None, repr=False)
    spectator_kbps: int | None = None
    """None leaves the relay's own default."""
    upload_mbps: float | None = None
    relays: int | None = None
    """None is one for each core."""
    voice: str = "auto"
    voice_dir: Path | None = None
    narrator_url: str | None = None
    narrator_model: str | None = None
    narrator_key: str | None = field(default=None, repr=False)

    @property
    def on_loopback(self) -> bool:
        return ip_address(self.host).is_loopback


def read_settings(argv: Sequence[str], environ: Mapping[str, str] = os.environ) -> Settings:
    parser = argparse.ArgumentParser(prog="shelter serve")
    add_flags(parser)
    return settings_from(parser.parse_args(argv), environ)


def add_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("settings", "Each is also a variable: --https-port is SHELTER_HTTPS_PORT.")
    for option in OPTIONS:
        if option.kind is SWITCH:
            group.add_argument(option.flag, dest=option.name, action="append_const", const="yes", help=option.help)
        else:
            group.add_argument(option.flag, dest=option.name, action="append", metavar=option.metavar, help=option.help)


def settings_from(args: argparse.Namespace, environ: Mapping[str, str] = os.environ) -> Settings:
    values = {option.name: value for option in OPTIONS if (value := option.read(args, environ)) is not None}
    # A certificate authority calls on port 80, and a link with a name of its own should need no port.
    http_port, https_port = (80, 443) if "domain" in values else (8080, 8443)
    values.setdefault("host", "0.0.0.0")
    values.setdefault("port", http_port)
    values.setdefault("https_port", https_port)
    values.setdefault("media_host", values["host"])
    values.setdefault("media_port", 8444)
    values.setdefault("data_dir", platformdirs.user_data_path("shelter", appauthor=False))
    values.setdefault("packs_dir", values["data_dir"] / "packs")
    values.setdefault("share", "share_via" in values)
    # It has no flag, since other users of a machine can read those.
    settings = Settings(**values, narrator_key=environ.get(NARRATOR_KEY, "").strip() or None)
    _check_together(settings)
    return settings


def _check_together(settings: Settings) -> None:
    if settings.port == settings.https_port != 0:
        raise SettingsError(f"--port and --https-port are both {settings.port}. Give each a port of its own.")
    if settings.metrics_port and settings.metrics_port in (settings.port, settings.https_port):
        raise SettingsError(f"--metrics-port {settings.metrics_port} is the game's. Give it a port of its own.")
    if settings.node and not settings.database_url:
        raise SettingsError("--node needs --database-url, the PostgreSQL database that the nodes share.")
    if settings.key and not settings.cert:
        raise SettingsError("--key needs --cert, the certificate that the key belongs to.")
    if settings.turn_urls and not settings.turn_secret:
        raise SettingsError("--turn-url needs --turn-secret, the static-auth-secret of the TURN server.")
    if settings.turn_secret and not settings.turn_urls:
        raise SettingsError("--turn-secret needs --turn-url, the address of the TURN server.")
    if bool(settings.narrator_url) != bool(settings.narrator_model):
        raise SettingsError("--narrator-url and --narrator-model go together. Give both, or neither.")
    if not re.fullmatch("[!-~]*", settings.narrator_key or ""):
        raise SettingsError(f"{NARRATOR_KEY} may hold only Latin letters, digits and signs. Copy the key again.")
    if settings.domain and settings.public_url:
        raise SettingsError("Give --domain if players come straight here, or --public-url behind a proxy; not both.")
    if settings.share and (settings.domain or settings.public_url):
        raise SettingsError("--share finds an address by itself. Leave it out, or leave out --domain and --public-url.")
    if settings.share_via == "router" and settings.on_loopback:
        raise SettingsError(f"--share-via router needs a network, which {settings.host} is not. Leave out --host.")


@dataclass(frozen=True)
class Kind:
    """A kind of value. `parse` raises ValueError, and the operator is then told what was `expected`."""

    parse: Callable[[str], object]
    expected: str
    may_quote: bool = True


@dataclass(frozen=True)
class Option:
    flag: str
    name: str
    metavar: str
    kind: Kind
    help: str
    repeatable: bool = False

    @property
    def variable(self) -> str:
        return "SHELTER_" + self.flag.removeprefix("--").replace("-", "_").upper()

    def read(self, args: argparse.Namespace, environ: Mapping[str, str]) -> Any:  # noqa: ANN401
        if texts := getattr(args, self.name):
            source = self.flag
        elif text := environ.get(self.variable, "").strip():
            source, texts = self.variable, text.replace(",", " ").split() if self.repeatable else [text]
        else:
            return None
        values = tuple(self._parse(text, source) for text in texts)
        return values if self.repeatable else values[-1]

    def _parse(self, text: str, source: str) -> object:
        try:
            return self.kind.parse(text)
        except (ValueError, OSError, RuntimeError):
            given = f", not {text!r}" if self.kind.may_quote else ""
            raise SettingsError(f"{source} must be {self.kind.expected}{given}.") from None


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _number(low: int, high: int) -> Kind:
    def parse(text: str) -> int:
        _require(low <= int(text) <= high)
        return int(text)

    return Kind(parse, f"a whole number from {low} to {high}")


def _matching(pattern: str, expected: str) -> Kind:
    def parse(text: str) -> str:
        _require(re.fullmatch(pattern, text))
        return text

    return Kind(parse, expected)


def _mbps(text: str) -> float:
    mbps = float(text.replace(",", "."))
    _require(0.1 <= mbps <= 100_000)
    return mbps


def _own_address(text: str) -> str:
    return "127.0.0.1" if text == "localhost" else str(ip_address(text))


def _public_address(text: str) -> str:
    address = ip_address(text)
    _require(not address.is_unspecified and not address.is_multicast)
    return str(address)


def _domain(text: str) -> str:
    name = text.removesuffix(".").lower().encode("idna").decode()
    _require(len(name) <= 253 and re.fullmatch(r"([a-z0-9][a-z0-9-]*\.)+[a-z][a-z0-9-]*", name))
    return name


def _url(text: str) -> str:
    url = urlsplit(text)
    _require(url.scheme in ("http", "https") and url.hostname and url.port != 0)
    _require(not re.search(r"[\s?#@]", text))
    return url.geturl().rstrip("/")


def _public_url(text: str) -> str:
    """As a browser writes it in its Host and Origin headers."""
    url = urlsplit(_url(text))
    _require(re.fullmatch(r"(/[\w~-][\w.~-]*)*", url.path, re.ASCII))
    return origin(url.scheme, (url.hostname or "").encode("idna").decode(), url.port) + url.path


def _switch(text: str) -> bool:
    _require(text.lower() in ("1", "yes", "true", "on", "0", "no", "false", "off"))
    return text.lower() in ("1", "yes", "true", "on")


def _share_via(text: str) -> str:
    is_service = re.fullmatch(r"ssh://([\w.+-]+@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:\d+)?/?", text, re.ASCII)
    _require(text == "router" or (is_service and urlsplit(text).port != 0))
    return text


def _network(text: str) -> str:
    return str(ip_network("127.0.0.1" if text == "localhost" else text, strict=False))


def _path(text: str) -> Path:
    _require(text)
    return Path(text).expanduser().absolute()


def _existing_folder(text: str) -> Path:
    _require(_path(text).is_dir())
    return _path(text)


PORT = _number(0, 65535)
DAYS = _number(0, 36_500)
MBPS = Kind(_mbps, "a number of megabits a second from 0.1 to 100000, such as 4 or 2.5")
OWN_ADDRESS = Kind(_own_address, "an IP address of this machine, such as 127.0.0.1 or 0.0.0.0")
PUBLIC_ADDRESS = Kind(_public_address, "an IP address, such as 203.0.113.7")
DOMAIN = Kind(_domain, "a bare name, such as game.example.org")
URL = Kind(_url, "an http:// or https:// address with no query, such as https://game.example.org")
PUBLIC_URL = Kind(_public_url, "an http:// or https:// address with a plain path, such as https://example.org/shelter")
NETWORK = Kind(_network, "an IP address or a network, such as 127.0.0.1 or 172.16.0.0/12")
PATH = Kind(_path, "a path")
FOLDER = Kind(_existing_folder, "a folder that exists")
SWITCH = Kind(_switch, "yes or no")
SHARE_VIA = Kind(_share_via, "router, or an SSH service such as ssh://srv.us or ssh://me@tunnel.example.org:2222")
STUN_URL = _matching(r"off|stun:[\w.-]+(:\d{1,5})?", "off, or a STUN address such as stun:stun.example.org:3478")
EMAIL = _matching(r"[^@\s]+@[^@\s]+", "an e-mail address")
VOICE = _matching("auto|browser|off", "auto, browser or off")
SECRET = _matching(r"(?s).+", "some text")
TURN_URL = _matching(
    r"turns?:([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(\?transport=(udp|tcp))?",
    "a TURN address, such as turn:turn.example.org:3478?transport=tcp",
)
# An @ or a / in a password would have a part of it taken for the host, which errors do name.
DATABASE_URL = replace(
    _matching(
        r"postgres(ql)?://([^@/]*@)?[^@]*",
        "postgresql://USER:PASSWORD@HOST/DATABASE, with %40 for an @ in the password and %2F for a /",
    ),
    may_quote=False,
)
NODE = _matching(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,62}", "a short name of Latin letters, digits, dots and dashes")

OPTIONS = (
    Option("--share", "share", "", SWITCH, "get a link that opens anywhere: by the router, or else by a tunnel"),
    Option("--share-via", "share_via", "WAY", SHARE_VIA, "share this way alone: router, or ssh://[USER@]HOST[:PORT]"),
    Option("--stun-url", "stun_url", "URL", STUN_URL, "a STUN server, or off (default: Cloudflare's, while shared)"),
    Option("--no-browser", "no_browser", "", SWITCH, "do not open the game in this desktop's browser"),
    Option("--host", "host", "IP", OWN_ADDRESS, "address to listen on (default 0.0.0.0: all of them)"),
    Option("--port", "port", "PORT", PORT, "HTTP port (default 8080, or 80 with --domain)"),
    Option("--https-port", "https_port", "PORT", PORT, "HTTPS port (default 8443, or 443 with --domain)"),
    Option("--media-host", "media_host", "IP", OWN_ADDRESS, "address for the call (default: as --host)"),
    Option("--media-port", "media_port", "PORT", PORT, "UDP and TCP port for the call (default 8444)"),
    Option("--data-dir", "data_dir", "DIR", PATH, "where games and certificates are kept (default: your data folder)"),
    Option("--packs", "packs_dir", "DIR", FOLDER, "your own packs of cards (default: packs in the data folder)"),
    Option("--database-url", "database_url", "URL", DATABASE_URL, "keep everything in PostgreSQL, as one of its nodes"),
    Option("--node", "node", "NAME", NODE, "this node's name in the proxy (default: the machine's name and the port)"),
    Option("--keep-days", "keep_days", "N", DAYS, f"days to keep old games (default {KEEP_DAYS}; 0 is for ever)"),
    Option("--access-code", "access_code", "TEXT", SECRET, "ask for this code before a table is created"),
    Option("--max-tables", "max_tables", "N", _number(1, 10_000), f"tables in use at once (default {TABLES})"),
    Option("--metrics-port", "metrics_port", "PORT", PORT, "serve Prometheus metrics at /metrics here (default: off)"),
    Option("--metrics-host", "metrics_host", "IP", OWN_ADDRESS, "address for the metrics (default 127.0.0.1)"),
    Option("--public-url", "public_url", "URL", PUBLIC_URL, "the address players open, behind a reverse proxy"),
    Option("--trusted-proxy", "trusted_proxies", "IP", NETWORK, "believe its X-Forwarded headers", repeatable=True),
    Option("--public-ip", "public_ip", "IP", PUBLIC_ADDRESS, "the outside address of a server behind NAT"),
    Option("--domain", "domain", "NAME", DOMAIN, "get a certificate for this name, accepting the authority's terms"),
    Option("--acme-directory", "acme_directory", "URL", URL, "the certificate authority (default: Let's Encrypt)"),
    Option("--acme-email", "acme_email", "EMAIL", EMAIL, "a contact address for the certificate authority"),
    Option("--cert", "cert", "FILE", PATH, "your own certificate chain, in PEM"),
    Option("--key", "key", "FILE", PATH, "its private key, unless that is in the same file"),
    Option("--turn-url", "turn_urls", "URL", TURN_URL, "a TURN server; may be repeated", repeatable=True),
    Option("--turn-secret", "turn_secret", "TEXT", SECRET, "the TURN server's static-auth-secret"),
    Option(
        "--spectator-kbps", "spectator_kbps", "N", _number(0, MAX_SPECTATOR_KBPS), "upload for spectators, in kbit/s"
    ),
    Option("--upload-mbps", "upload_mbps", "N", MBPS, "the most that all calls together may send, in Mbit/s"),
    Option("--relays", "relays", "N", _number(1, 256), "the most processes for calls, on Linux (default: one a core)"),
    Option("--voice", "voice", "MODE", VOICE, "the presenter's voice: auto (default), browser, or off for captions"),
    Option("--voice-dir", "voice_dir", "DIR", FOLDER, "your own Piper voices; nothing is then downloaded"),
    Option("--narrator-url", "narrator_url", "URL", URL, "an OpenAI-compatible API, ending in /v1, to retell endings"),
    Option("--narrator-model", "narrator_model", "NAME", SECRET, f"its model; a key goes in {NARRATOR_KEY}"),
)
