"""Callbacks by key, for news that concerns one person and so does not pass through a table."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from shelter.state.faults import log_fault

Event = TypeVar("Event")
Unwatch = Callable[[], None]


class Watchers(Generic[Event]):
    def __init__(self) -> None:
        self._by_key: dict[Hashable, dict[object, Callable[[Event], None]]] = {}

    def add(self, key: Hashable, watcher: Callable[[Event], None]) -> Unwatch:
        handle = object()
        self._by_key.setdefault(key, {})[handle] = watcher

        def unwatch() -> None:
            if (watchers := self._by_key.get(key, {})).pop(handle, None) and not watchers:
                del self._by_key[key]

        return unwatch

    def watched(self) -> list[Hashable]:
        return list(self._by_key)

    def tell(self, key: Hashable, event: Event) -> None:
        for watcher in list(self._by_key.get(key, {}).values()):
            try:
                watcher(event)
            except Exception as error:
                log_fault("A page failed to follow its person", error)
