"""One watcher's socket. Binary messages are their channel's; text messages are JSON for this watcher alone."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from shelter.pages.audience.fanout import Fanout
from shelter.pages.table.lobby.invitation import qr_image
from shelter.pages.visitor import REFUSALS, Visitor
from shelter.rate_limit import Limiter
from shelter.serving.guards.refusal_counter import note_refusal
from shelter.state import limits
from shelter.state.errors import Denied, Why

SEND_SECONDS = 30
"""A reader who takes nothing for this long loses their place."""


class PollVote(msgspec.Struct):
    moment: str
    seat: int


class Watcher:
    def __init__(self, socket: WebSocket, visitor: Visitor, *, screen: bool) -> None:
        self.visitor, self.screen = visitor, screen
        self.news = asyncio.Event()
        self._socket = socket
        # The cookie is a credential, so the poll keeps only a digest.
        self._browser = hashlib.sha256(visitor.device.encode()).hexdigest()

    async def follow(self, fanout: Fanout) -> None:
        """Until the page or the table goes. Raises `Denied` if the watcher is to be sent away."""
        jobs = [asyncio.create_task(self._send_news(fanout)), asyncio.create_task(self._take_votes(fanout))]
        try:
            await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        finally:
            errors = [job.exception() for job in jobs if not job.cancel()]
        if error := next(filter(None, errors), None):
            raise error

    async def send_away(self, error: Exception) -> None:
        """The page tries again later, unless its link has ended."""
        for_good = isinstance(error, Denied) and error.why is Why.WATCH_LINK_ENDED
        await self._tell(**{"ended" if for_good else "refused": self.visitor.explain(error)})
        await self._send(self._socket.close())

    async def send_to(self, node: str) -> None:
        """A browser follows no redirect of a socket, so the page dials again, naming the table's owner."""
        await self._tell(node=node)
        await self._send(self._socket.close())

    async def _send_news(self, fanout: Fanout) -> None:
        table, channel = fanout.table, fanout.channel(self.visitor.t)
        poll, version, shown_link = table.audience.poll, None, None
        seat = poll.vote_of(self._browser) if poll else None
        await self._tell(now=table.time.now(), vote=None if not poll or seat is None else PollVote(poll.moment, seat))
        while not table.audience.closed:
            self.news.clear()
            if fanout.is_revoked:
                raise Denied(Why.WATCH_LINK_ENDED)
            if version != channel.version:
                message, version = channel.since(version), channel.version
                await self._send(self._socket.send_bytes(message))
            if self.screen and (link := self._public_link(fanout)) != shown_link:
                await self._tell(link=link, qr=qr_image(shown_link := link))
            await self.news.wait()

    async def _take_votes(self, fanout: Fanout) -> None:
        changes = Limiter(limits.POLL_CHANGES)
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            if fanout.is_revoked:
                raise Denied(Why.WATCH_LINK_ENDED)
            if not changes.take("", time.monotonic()):
                note_refusal("a watcher's votes")
                raise Denied(Why.TOO_FAST)
            await self._tell(**self._cast(fanout, message.get("text") or ""))

    def _cast(self, fanout: Fanout, text: str) -> dict[str, object]:
        """Returns the answer."""
        # With no cookie, each of its sockets would pass for another browser.
        if self.visitor.device not in self._socket.cookies.values():
            return {"notice": self.visitor.t("poll-needs-cookies")}
        try:
            vote = msgspec.json.decode(text, type=PollVote)
            fanout.table.audience.vote(self._browser, self.visitor.address, vote.moment, vote.seat)
        except msgspec.DecodeError:
            return {"notice": self.visitor.t("watch-reload")}
        except REFUSALS as error:
            return {"notice": self.visitor.explain(error)}
        return {"vote": vote}

    def _public_link(self, fanout: Fanout) -> str:
        seen_at = self.visitor.origin.replace("ws", "http", 1)
        return f"{fanout.sharing.address.invitation(seen_at).base}/w/{fanout.link}"

    async def _tell(self, **message: object) -> None:
        await self._send(self._socket.send_text(msgspec.json.encode(message).decode()))

    async def _send(self, sending: Awaitable[None]) -> None:
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await sending
        except RuntimeError:
            # That is how uvicorn speaks of a socket that it has closed itself, for want of an answer to its ping.
            raise WebSocketDisconnect from None
