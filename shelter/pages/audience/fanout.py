"""One watch link's audience: gathers the table's news, has it drawn once a language, and wakes the sockets in turn."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from shelter.i18n.translator import Translator
from shelter.pages.audience.channel import HEARTBEAT_SECONDS, Channel
from shelter.pages.audience.drawing import Drawing
from shelter.serving.sharing.control import Sharing
from shelter.state import limits
from shelter.state.faults import log_fault
from shelter.state.news import News
from shelter.state.table import Table

GATHER_SECONDS = 0.15
"""The players' pages are served first, and a burst of moves goes out as one message."""
WOKEN_AT_ONCE = 10
REST_SECONDS = 0.002
"""Between batches. Writing to every socket in one go would hold all the tables for tens of milliseconds."""


class Fanout:
    def __init__(self, table: Table, sharing: Sharing) -> None:
        self.table, self.sharing, self.link = table, sharing, table.audience.link
        self.screens = 0
        self._members: dict[asyncio.Event, None] = {}
        self._languages: dict[Translator, tuple[Drawing, Channel]] = {}
        self._changed = asyncio.Event()
        table.listen(self._hear)
        self._unwatch = table.audience.listen(self._changed.set)
        # The shared screen's QR code follows the server's address.
        sharing.listeners.add(self._changed.set)
        self._task = asyncio.create_task(self._run())

    @property
    def size(self) -> int:
        """The first few shared screens take nobody's place, so a full audience cannot shut the stream out."""
        return len(self._members) - min(self.screens, limits.SCREENS)

    @property
    def is_empty(self) -> bool:
        return not self._members

    @property
    def is_revoked(self) -> bool:
        return self.table.audience.link != self.link

    def channel(self, t: Translator) -> Channel:
        if t not in self._languages:
            drawing, channel = Drawing(self.table, t), Channel()
            channel.publish(drawing.draw())
            self._languages[t] = drawing, channel
        return self._languages[t][1]

    @contextmanager
    def joined(self, news: asyncio.Event, *, screen: bool) -> Iterator[None]:
        """`news` is set whenever there may be something to send."""
        self._members[news] = None
        self._count(screens=screen)
        try:
            yield
        finally:
            del self._members[news]
            self._count(screens=-screen)

    def close(self) -> None:
        self._task.cancel()
        self.table.stop_listening(self._hear)
        self._unwatch()
        self.sharing.listeners.discard(self._changed.set)

    def _count(self, screens: int) -> None:
        self.screens += screens
        if not self.is_revoked:
            self.table.audience.count_watchers(self.size)

    def _hear(self, news: News) -> None:
        if news.reaction is None:
            for drawing, _ in self._languages.values():
                drawing.hear(news)
            self._changed.set()

    async def _run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._changed.wait()
            await asyncio.sleep(GATHER_SECONDS)
            self._changed.clear()
            for drawing, channel in () if self.is_revoked else list(self._languages.values()):
                try:
                    channel.publish(drawing.draw())
                except Exception as error:
                    log_fault("The audience's page could not be drawn", error)
                await asyncio.sleep(REST_SECONDS)
            for number, news in enumerate(list(self._members), 1):
                news.set()
                if number % WOKEN_AT_ONCE == 0:
                    await asyncio.sleep(REST_SECONDS)
