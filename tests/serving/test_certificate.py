import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.x509.oid import ExtendedKeyUsageOID

from shelter.serving.certificate import CertificateError, key_as_pem, load, new_key, self_made
from shelter.serving.tls import Tls, issued_path
from shelter.settings import read_settings

NOW = datetime.now(UTC)
NAMES = ["localhost", "127.0.0.1", "192.168.1.5"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "certificate.pem"


def test_a_self_made_certificate_meets_apples_demands(path):
    made = self_made(path, NAMES, NOW)
    assert list(made.names) == NAMES
    assert ExtendedKeyUsageOID.SERVER_AUTH in made.leaf.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert made.leaf.signature_hash_algorithm.name == "sha256"
    assert made.expires - made.leaf.not_valid_before_utc <= timedelta(days=825)


@pytest.mark.parametrize(
    ("names", "days", "kept"),
    [
        pytest.param(NAMES, 400, True, id="nothing changed"),
        pytest.param(NAMES[:2], 0, True, id="an address went away"),
        pytest.param([*NAMES, "10.0.0.7"], 0, False, id="a new address"),
        pytest.param(NAMES, 700, False, id="near its end"),
        pytest.param(NAMES, -30, False, id="made under a wrong clock"),
    ],
)
def test_a_self_made_certificate_is_kept_for_as_long_as_it_serves(path, names, days, kept):
    first = self_made(path, NAMES, NOW)
    second = self_made(path, names, NOW + timedelta(days=days))
    assert (second.leaf == first.leaf) == kept
    assert all(map(second.covers, names))


def test_a_damaged_self_made_certificate_is_replaced(path):
    path.write_bytes(b"\x00half a file")
    assert self_made(path, NAMES, NOW).covers("localhost")


def locked_key():
    locked = serialization.BestAvailableEncryption(b"password")
    return new_key().private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, locked)


@pytest.mark.parametrize(
    ("key", "message"),
    [
        pytest.param(None, "Cannot read", id="missing"),
        pytest.param(b"hello", "holds no private key", id="not a key"),
        pytest.param(key_as_pem(new_key()), "is not that of", id="another key"),
        pytest.param(locked_key(), "has a password", id="locked"),
    ],
)
def test_a_bad_key_is_explained(path, tmp_path, key, message):
    self_made(path, NAMES, NOW)
    if key:
        (tmp_path / "key.pem").write_bytes(key)
    with pytest.raises(CertificateError, match=message):
        load(path, tmp_path / "key.pem")


def serving(path):
    return Tls(read_settings(["--cert", str(path), "--data-dir", str(path.parent)], {}), NAMES)


def test_an_expired_certificate_is_refused(path):
    self_made(path, NAMES, NOW - timedelta(days=900))
    with pytest.raises(CertificateError, match="expired on"):
        serving(path)


def shown_by(tls):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    browser, server = context.wrap_bio(down, up), tls.context.wrap_bio(up, down, server_side=True)
    for side in browser, server:
        with pytest.raises(ssl.SSLWantReadError):
            side.do_handshake()
    browser.do_handshake()
    return x509.load_der_x509_certificate(browser.getpeercert(binary_form=True))


def test_a_certificate_renewed_on_disk_is_served_and_a_half_written_one_is_not(path):
    first = self_made(path, ["old.example"], NOW)
    tls = serving(path)
    path.write_text("-----BEGIN")
    tls.refresh_standing()
    assert shown_by(tls) == first.leaf
    second = self_made(path, ["new.example"], NOW)
    tls.refresh_standing()
    assert shown_by(tls) == second.leaf


def test_the_operators_certificate_replaces_one_issued_earlier(path):
    own = self_made(path, ["game.test"], NOW)
    settings = read_settings(["--cert", str(path), "--domain", "game.test", "--data-dir", str(path.parent)], {})
    self_made(issued_path(settings), ["game.test"], NOW)
    tls = Tls(settings, NAMES)
    assert shown_by(tls) == own.leaf
    assert tls.pem() == own.pem
