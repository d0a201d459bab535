"""The way to the pages: the ports, the certificate and the address in invitations."""

import socket
import ssl
import warnings
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import requests
from cryptography import x509

from shelter.address import PublicAddress, is_loopback
from shelter.commands.doctor.findings import Finding, fail, ok, warn
from shelter.commands.doctor.running import PATIENCE, RunningServer, direct_session
from shelter.serving import certificate, ports, public_addresses
from shelter.serving.certificate import Certificate, CertificateError
from shelter.serving.errors import StartError
from shelter.serving.interfaces import addresses_behind
from shelter.serving.tls import Tls, issued_path
from shelter.settings import Settings

SOON = timedelta(days=14)
LOOPBACK_CURE = "For friends, join a network and leave out --host."


def check_ports(settings: Settings) -> Iterator[Finding]:
    wanted = [(settings.host, settings.port, "--port"), (settings.host, settings.https_port, "--https-port")]
    if settings.metrics_port is not None:
        wanted.append((settings.metrics_host, settings.metrics_port, "--metrics-port"))
    failures = []
    with ExitStack() as held:
        for host, port, flag in wanted:
            try:
                held.enter_context(ports.listen(host, port, flag))
            except StartError as error:
                failures.append(fail(str(error)))
    yield from dict.fromkeys(failures) or [ok(f"TCP {settings.port} and {settings.https_port} are free.")]


def check_certificate(settings: Settings, server: RunningServer | None) -> Iterator[Finding]:
    try:
        standing = _standing(settings)
    except CertificateError as error:
        yield fail(str(error))
        return
    name = urlsplit(_public(settings, standing).base).hostname or ""
    if server and (finding := _check_handshake(server.host, settings.https_port, name)):
        yield finding
    elif settings.public_url:
        yield ok("Browsers are shown the proxy's.")
    elif settings.cert:
        yield _check_own(standing, name)
    elif settings.domain:
        yield _check_issued(settings, running=server is not None)
    else:
        yield ok("Self-made, so each browser warns once. With --domain or --cert, none does.")


def check_address(settings: Settings, server: RunningServer | None) -> Iterator[Finding]:
    try:
        address = _public(settings, _standing(settings))
    except CertificateError:
        return
    url = urlsplit(address.base)
    host = url.hostname or ""
    try:
        socket.getaddrinfo(host, None)
    except OSError:
        yield fail(f"The name {host} is not found. Point it at this server with a DNS record, or mend the flag.")
        return
    if server:
        yield check_answer(address, is_name=not settings.public_ip or host != settings.public_ip)
    else:
        yield ok(f"Invitations will start with {address.base}. Run this beside the server to have it tried.")
    if is_loopback(host):
        cure = "Give --public-url the address that friends open." if settings.public_url else LOOPBACK_CURE
        yield warn(f"Only this machine can open it. {cure}")
    elif url.scheme == "http":
        yield fail("Browsers give no camera to an http:// page. Have the proxy serve HTTPS, and mend --public-url.")
    if settings.public_url and not settings.trusted_proxies:
        yield warn("All players will share one address's limits. Name the proxy with --trusted-proxy.")


def _standing(settings: Settings) -> Certificate:
    with TemporaryDirectory() as scratch:
        names = public_addresses.names_served(settings, addresses_behind(settings.host))
        return Tls(replace(settings, data_dir=Path(scratch)), names).standing


def _public(settings: Settings, standing: Certificate) -> PublicAddress:
    return public_addresses.public_address(settings, addresses_behind(settings.host), standing)


def _check_handshake(host: str, port: int, name: str) -> Finding | None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        with (
            socket.create_connection((host, port), PATIENCE) as plain,
            context.wrap_socket(plain, server_hostname=name) as secure,
        ):
            expires = x509.load_der_x509_certificate(secure.getpeercert(binary_form=True) or b"").not_valid_after_utc
    except (OSError, ValueError):
        return fail(f"There is no HTTPS on port {port}. Give the doctor the same --https-port as the server.")
    if expires < datetime.now(UTC):
        return fail(f"The one being served expired on {expires:%Y-%m-%d}. The server's log says why it is not renewed.")
    return None


def _check_own(own: Certificate, name: str) -> Finding:
    if not own.covers(name):
        return warn(f"Yours does not name {name}, so browsers will warn. Give its own name with --domain.")
    if own.expires - datetime.now(UTC) < SOON and own.renew_at < datetime.now(UTC):
        return warn(f"Yours expires on {own.expires:%Y-%m-%d}. Renew the files; no restart is needed.")
    return ok(f"Yours names {name}, and is valid until {own.expires:%Y-%m-%d}.")


def _check_issued(settings: Settings, *, running: bool) -> Finding:
    cure = f"Check that {settings.domain} points here and that port 80 is open; the server's log has the reason."
    try:
        issued = certificate.load(issued_path(settings))
    except CertificateError:
        if running:
            return warn(f"The authority has given none yet, so browsers warn. {cure}")
        return ok(f"One for {settings.domain} will be ordered at the start. That needs port 80 open to the internet.")
    if running and issued.renew_at < datetime.now(UTC):
        return warn(f"It is overdue for renewal, and expires on {issued.expires:%Y-%m-%d}. {cure}")
    return ok(f"The authority's is valid until {issued.expires:%Y-%m-%d}, and is renewed by itself.")


def check_answer(address: PublicAddress, *, is_name: bool) -> Finding:
    base = address.base
    try:
        response = _get_health(base, verify=not address.warns)
    except requests.exceptions.SSLError:
        try:
            response = _get_health(base, verify=False)
        except requests.RequestException:
            return fail(f"{base} does not speak HTTPS. Check the proxy's certificate, and the port in the address.")
        if response.text == "ok":
            return warn(f"{base} leads here, but its certificate is not trusted, so browsers will warn. Renew it.")
    except requests.RequestException as error:
        # Many home routers do not let a machine inside reach their outside address.
        if address.chosen and (not is_name or isinstance(error, requests.Timeout)):
            return warn(f"{base} does not answer from here. Try it from outside; then check the firewall or router.")
        return fail(f"{base} does not answer. Check the proxy or the firewall, and that the address is this server's.")
    if response.text == "ok" or response.text.startswith("failing: "):
        return ok(f"{base} leads to a Shelter.")
    return fail(f"{base}/healthz answers {response.status_code}, but not as Shelter. Point the proxy at its HTTP port.")


def _get_health(base: str, *, verify: bool) -> requests.Response:
    with direct_session() as session, warnings.catch_warnings(action="ignore"):
        return session.get(f"{base}/healthz", timeout=PATIENCE, verify=verify, allow_redirects=False)
