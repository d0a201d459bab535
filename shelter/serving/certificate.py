"""A certificate with its key, ready to be served; and the one that the server makes for itself."""

import ssl
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from shelter.address import is_ip
from shelter.serving.data_folder import write_private
from shelter.serving.errors import StartError

# Apple's devices refuse a certificate that is valid for more than 825 days, with no way to go on.
SELF_MADE_LIFE = timedelta(days=800)
# A phone whose clock is behind would otherwise find a new certificate not yet valid.
BACKDATING = timedelta(days=1)


class CertificateError(StartError):
    pass


@dataclass(frozen=True)
class Certificate:
    leaf: x509.Certificate
    context: ssl.SSLContext
    pem: bytes = field(default=b"", repr=False)
    """The chain and the key, for a proxy."""

    @property
    def names(self) -> tuple[str, ...]:
        try:
            names = self.leaf.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        except x509.ExtensionNotFound:
            return ()
        return (*names.get_values_for_type(x509.DNSName), *map(str, names.get_values_for_type(x509.IPAddress)))

    @property
    def der(self) -> bytes:
        return self.leaf.public_bytes(serialization.Encoding.DER)

    @property
    def self_signed(self) -> bool:
        return self.leaf.issuer == self.leaf.subject

    @property
    def expires(self) -> datetime:
        return self.leaf.not_valid_after_utc

    @property
    def renew_at(self) -> datetime:
        """With a third of its life left, which suits a certificate of six days as well as one of two years."""
        return self.expires - (self.expires - self.leaf.not_valid_before_utc) / 3

    def covers(self, host: str) -> bool:
        return host in self.names or f"*.{host.partition('.')[2]}" in self.names


def load(chain: Path, key: Path | None = None) -> Certificate:
    """With no `key`, the key is in the same file as the chain."""
    try:
        leaf = x509.load_pem_x509_certificates(_read(chain))[0]
    except ValueError:
        raise CertificateError(f"{chain} holds no certificate. --cert takes a PEM file: BEGIN CERTIFICATE.") from None
    try:
        private = serialization.load_pem_private_key(_read(key or chain), password=None)
    except TypeError:
        raise CertificateError(f"The key in {key or chain} has a password. Remove it with `openssl pkey`.") from None
    except ValueError:
        raise CertificateError(f"{key or chain} holds no private key. Give the key's PEM file with --key.") from None
    if private.public_key() != leaf.public_key():
        raise CertificateError(f"The key in {key or chain} is not that of {chain}. Check --cert and --key.")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(chain, key)
    except OSError as error:
        raise CertificateError(f"{chain} cannot be served ({error}). Get a new one for --cert.") from None
    return Certificate(leaf, context, b"\n".join(_read(each) for each in (chain, key) if each))


def self_made(path: Path, names: Iterable[str], now: datetime) -> Certificate:
    """The kept one for as long as it serves: every new certificate is a new warning on every friend's phone."""
    names = list(dict.fromkeys(names))
    with suppress(CertificateError):
        kept = load(path)
        if set(names) <= set(kept.names) and kept.leaf.not_valid_before_utc <= now < kept.renew_at:
            return kept
    return make(path, names, now)


def make(path: Path, names: list[str], now: datetime, mark: x509.ExtensionType | None = None) -> Certificate:
    """A new self-signed one. `mark` is one more extension, and a critical one."""
    key = new_key()
    try:
        write_private(path, key_as_pem(key) + _sign(key, names, now, mark).public_bytes(serialization.Encoding.PEM))
    except OSError as error:
        raise CertificateError(f"Cannot write {path} ({error.strerror}). Check the --data-dir folder.") from None
    return load(path)


def new_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(ec.SECP256R1())


def key_as_pem(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def _sign(
    key: ec.EllipticCurvePrivateKey, names: list[str], now: datetime, mark: x509.ExtensionType | None
) -> x509.Certificate:
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Shelter")])
    builder = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - BACKDATING)
        .not_valid_after(now + SELF_MADE_LIFE)
        .add_extension(x509.SubjectAlternativeName(map(_general_name, names)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # Not an authority: someone who installs it as trusted gives its key no power over other sites.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(key.public_key()), critical=False)
    )
    return (builder.add_extension(mark, critical=True) if mark else builder).sign(key, hashes.SHA256())


def _general_name(name: str) -> x509.GeneralName:
    return x509.IPAddress(ip_address(name)) if is_ip(name) else x509.DNSName(name)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CertificateError(f"Cannot read {path} ({error.strerror}). Check --cert and --key.") from None
