"""Short messages to the other nodes. One may be lost, so whatever must arrive is also read from the database."""

import threading
from collections.abc import Callable

from shelter.rate_limit import Limiter, Rate
from shelter.state.watchers import Unwatch, Watchers


class NodeMessages:
    def __init__(self, send: Callable[[list[str]], None] | None = None) -> None:
        """Without `send`, this server is the only one."""
        self._send = send
        self._handlers = Watchers[list[str]]()

    def send(self, topic: str, *words: str) -> None:
        """From any thread. The sender does not hear it."""
        if self._send:
            self._send([topic, *words])

    def on(self, topic: str, handler: Callable[..., object]) -> Unwatch:
        """`handler` is called on the event loop, with the words as its arguments."""

        def call(words: list[str]) -> None:
            handler(*words)

        return self._handlers.add(topic, call)

    def deliver(self, message: list[str]) -> None:
        self._handlers.tell(message[0], message[1:])

    def limiter(self, name: str, rate: Rate, clock: Callable[[], float]) -> Limiter:
        """One allowance for the whole cluster. `clock` is the one whose times the caller passes."""
        return SharedLimiter(self, f"limit {name}", rate, clock) if self._send else Limiter(rate)


class SharedLimiter(Limiter):
    """Each node has a bucket, and takes from it what the others take from theirs."""

    def __init__(self, messages: NodeMessages, topic: str, rate: Rate, clock: Callable[[], float]) -> None:
        super().__init__(rate)
        self._messages, self._topic = messages, topic
        # Some are used inside transactions, which run on several threads.
        self._lock = threading.Lock()
        messages.on(topic, lambda key, weight: self._take_here(key, clock(), float(weight)))

    def has_room(self, key: str, now: float) -> bool:
        with self._lock:
            return super().has_room(key, now)

    def take(self, key: str, now: float, weight: float = 1) -> bool:
        if taken := self._take_here(key, now, weight):
            self._messages.send(self._topic, key, str(weight))
        return taken

    def _take_here(self, key: str, now: float, weight: float) -> bool:
        with self._lock:
            return super().take(key, now, weight)
