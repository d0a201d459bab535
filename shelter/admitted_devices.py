"""The devices that have shown a secret, kept in a file."""

import hmac
import logging
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)


class AdmittedDevices:
    """A device is remembered by a digest of its cookie and the secret, so a new secret forgets them all."""

    def __init__(self, path: Path, secret: bytes) -> None:
        self._path, self._secret = path, secret
        self._marks: set[str] = set()
        with suppress(OSError):
            self._marks.update(path.read_text("ascii", errors="replace").split())

    def __contains__(self, device: str) -> bool:
        return mark_of(device, self._secret) in self._marks

    def add(self, device: str) -> None:
        if device in self:
            return
        self._marks.add(mark := mark_of(device, self._secret))
        try:
            with self._path.open("a", encoding="ascii") as file:
                print(mark, file=file)
        except OSError as error:
            log.warning("Cannot write %s (%s), so a restart will forget this device.", self._path, error.strerror)


def mark_of(device: str, secret: bytes) -> str:
    return hmac.digest(secret, device.encode(), "sha256").hex()
