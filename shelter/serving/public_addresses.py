"""How the outside reaches this server: the names to certify, the link to give out, the addresses for the call."""

import logging
import socket
from collections.abc import Sequence
from ipaddress import ip_address

from shelter.address import PublicAddress, is_loopback, origin
from shelter.serving.certificate import Certificate
from shelter.serving.interfaces import addresses_behind
from shelter.settings import Settings

log = logging.getLogger(__name__)

# A browser tries every address that it is offered, and a machine that runs containers can have dozens.
MAX_MEDIA_ADDRESSES = 6


def names_served(settings: Settings, lan: Sequence[str]) -> list[str]:
    bound = None if ip_address(settings.host).is_unspecified else settings.host
    names = ["localhost", "127.0.0.1", "::1", bound, *lan, settings.public_ip, settings.domain]
    return [name for name in names if name]


def public_address(settings: Settings, lan: Sequence[str], certificate: Certificate) -> PublicAddress:
    def over_https(host: str, *, chosen: bool) -> PublicAddress:
        by_acme = host == settings.domain and not settings.cert
        trusted = by_acme or (certificate.covers(host) and not certificate.self_signed)
        return PublicAddress(origin("https", host, settings.https_port), warns=not trusted, chosen=chosen)

    if settings.public_url:
        return PublicAddress(settings.public_url, chosen=True)
    if host := settings.domain or (settings.cert and _domain_in(certificate)) or settings.public_ip:
        return over_https(host, chosen=True)
    if lan:
        return over_https(lan[0], chosen=False)
    return PublicAddress(local_link(settings) or origin("http", settings.host, settings.port))


def local_link(settings: Settings) -> str | None:
    """The link for the server's own machine, where browsers give a camera to plain HTTP."""
    if settings.host in ("0.0.0.0", "::", "127.0.0.1"):
        return origin("http", "localhost", settings.port)
    return origin("http", settings.host, settings.port) if is_loopback(settings.host) else None


def media_addresses(settings: Settings) -> tuple[str, ...]:
    """Where browsers are told to send their sound and video."""
    bound = ip_address(settings.media_host)
    own = addresses_behind(settings.media_host) or (settings.media_host if bound.is_loopback else "127.0.0.1",)
    outside = settings.public_ip
    if not outside and settings.domain and not bound.is_loopback:
        outside = _address_of(settings.domain)
    # Both, since many home routers do not let a phone inside reach their outside address.
    return tuple(dict.fromkeys([outside, *own] if outside else own))[:MAX_MEDIA_ADDRESSES]


def _domain_in(certificate: Certificate) -> str | None:
    domains = (name for name in certificate.names if "." in name and name.rpartition(".")[2][:1].isalpha())
    return next((name for name in domains if "*" not in name and not is_loopback(name)), None)


def _address_of(domain: str) -> str | None:
    try:
        address = socket.gethostbyname(domain)
    except OSError:
        address = None
    if address and not is_loopback(address):
        return address
    log.warning("Cannot tell the outside address from %s. Behind NAT, the call needs --public-ip.", domain)
    return None
