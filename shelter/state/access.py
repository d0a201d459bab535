"""The operator's access code, without which nobody may create a table."""

import hashlib
import hmac
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path

from shelter.admitted_devices import AdmittedDevices
from shelter.state import limits
from shelter.state.admissions import StoredAdmissions
from shelter.state.errors import Denied, Why
from shelter.state.node_messages import NodeMessages
from shelter.state.nodes import CATCH_UP_EVERY, Nodes

FILE_NAME = "admitted-devices"


class Access:
    def __init__(
        self,
        code: str | None,
        data_dir: Path,
        on_limit: Callable[[str], None] = lambda _: None,
        nodes: Nodes | None = None,
    ) -> None:
        """`on_limit` is told the limit's name each time that a guesser is stopped."""
        self._key = _digest(code) if code else None
        self._devices: AdmittedDevices | StoredAdmissions
        if nodes and self._key:
            self._devices = StoredAdmissions(nodes.store, self._key)
            nodes.every(CATCH_UP_EVERY, self._devices.refresh)
        else:
            self._devices = AdmittedDevices(data_dir / FILE_NAME, self._key or b"")
        messages = nodes.store.messages if nodes else NodeMessages()
        self._guesses = messages.limiter("wrong access codes", limits.WRONG_ACCESS_CODES, time.monotonic)
        self._on_limit = on_limit

    def admits(self, device: str) -> bool:
        return self._key is None or device in self._devices

    def admit(self, device: str, typed: str, address: str) -> None:
        if self._key is None or self.admits(device):
            return
        if not self._guesses.has_room(address, time.monotonic()):
            self._on_limit("wrong access codes")
            raise Denied(Why.TOO_MANY_GUESSES)
        if not hmac.compare_digest(_digest(typed), self._key):
            self._guesses.take(address, time.monotonic())
            raise Denied(Why.WRONG_ACCESS_CODE)
        self._devices.add(device)


def _digest(code: str) -> bytes:
    """Of one length whatever was typed, and the same however a phone's keyboard composed the letters."""
    return hashlib.sha256(unicodedata.normalize("NFKC", code).strip().encode(errors="replace")).digest()
