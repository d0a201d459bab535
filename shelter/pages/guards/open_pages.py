"""Every live page. One outlives its socket by minutes, so at a limit the longest abandoned gives way first."""

import time
from collections.abc import Iterable, Iterator

from shelter.address import limited_address
from shelter.pages.frame import Frame
from shelter.pages.guards import limits
from shelter.pages.guards.headcount import Headcount
from shelter.pages.guards.refusals import note_refusal
from shelter.state.limits import Limiter

# A younger page may still be loading, and would reload without end if it kept being taken away.
LOADING_SECONDS = 30


class Crowded(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.message, self.status = message, status


class OpenPages:
    def __init__(self, most: int) -> None:
        self.most = most
        self._count = Headcount(limits.PAGES_PER_ADDRESS, most)
        self._loads = Limiter(limits.PAGE_LOADS)
        self._frames: dict[str, Frame] = {}

    def __iter__(self) -> Iterator[Frame]:
        return iter(list(self._frames.values()))

    def get(self, client_id: str) -> Frame | None:
        return self._frames.get(client_id)

    def admit(self, frame: Frame) -> None:
        client_id, address = frame.client.id, limited_address(frame.visitor.address)
        if address and not self._loads.take(address, time.monotonic()):
            note_refusal("page loads")
            raise Crowded("refusal-too-fast", 429)
        if self._count.is_full_for(address) and not _drop_one(
            each for each in self if each.visitor.address == frame.visitor.address
        ):
            note_refusal("pages from one address")
            raise Crowded("guard-too-many-pages", 429)
        if self._count.is_full and not _drop_one(self):
            note_refusal("pages in all")
            raise Crowded("guard-server-busy", 503)
        self._count.enter(client_id, address)
        self._frames[client_id] = frame
        frame.client.on_delete(lambda: self._forget(client_id))

    def _forget(self, client_id: str) -> None:
        self._count.leave(client_id)
        self._frames.pop(client_id, None)


def _drop_one(frames: Iterable[Frame]) -> bool:
    loaded_before = time.time() - LOADING_SECONDS
    for frame in frames:
        client = frame.client
        has_connected = client.environ is not None
        if not client.has_socket_connection and (has_connected or client.created < loaded_before):
            client.delete()
            return True
    return False
