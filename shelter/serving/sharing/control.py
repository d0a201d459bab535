"""Whether the server is shared and at what address, for the pages, the terminal and the relay."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from importlib import import_module
from pathlib import Path

from starlette.types import ASGIApp

from shelter.address import PublicAddress
from shelter.media.client import Relay
from shelter.serving.data_folder import write_private
from shelter.serving.public_addresses import local_link
from shelter.serving.sharing.failover import Failover
from shelter.serving.sharing.operator_link import OperatorLink
from shelter.serving.sharing.route import Route, SharedLink, ShareError
from shelter.serving.sharing.terminal_messages import TerminalMessages
from shelter.serving.sharing.tunnel_services import DEFAULT_SERVICES, TunnelService
from shelter.settings import Settings

DEFAULT_STUN = "stun:stun.cloudflare.com:3478"
ROUTES = ("shelter.serving.sharing.router", "shelter.serving.sharing.tunnel")


class Status(StrEnum):
    OFF = "off"
    OPENING = "opening"
    OPEN = "open"
    LOST = "lost"
    FAILED = "failed"
    """It has never been open, and is still being tried."""


def sharing_folder(settings: Settings) -> Path:
    return settings.data_dir / "sharing"


def address_file(settings: Settings) -> Path:
    """Holds the shared address while it is open, and is empty while it is being opened. The doctor reads it."""
    return sharing_folder(settings) / "address"


class Sharing:
    def __init__(self, settings: Settings, own_address: PublicAddress, relay: Relay) -> None:
        self._settings, self._own_address, self._relay = settings, own_address, relay
        self.operator = OperatorLink(sharing_folder(settings))
        self.status = Status.OPENING if settings.share else Status.OFF
        self.link: SharedLink | None = None
        """The last one that was open."""
        self.listeners: set[Callable[[], None]] = set()
        """Called after any change."""
        self._local_base = local_link(settings) or own_address.base
        at_home = None if own_address.invitation(own_address.base).local_only else own_address.base
        self._terminal = TerminalMessages(self.operator, self._local_base, at_home)
        self._asked = asyncio.Event()
        self._media: tuple[str, int] | None = None

    @property
    def address(self) -> PublicAddress:
        return PublicAddress(self.link.base, chosen=True) if self.link else self._own_address

    @property
    def is_on(self) -> bool:
        return self.status is not Status.OFF

    @property
    def is_offered(self) -> bool:
        """A server with a name of its own is on the internet already."""
        return not (self._settings.domain or self._settings.public_url)

    @property
    def local_operator_link(self) -> str | None:
        return self.operator.at(self._local_base) if self.is_offered else None

    @property
    def stun_url(self) -> str | None:
        usual = DEFAULT_STUN if self.is_on and not self._settings.on_loopback else None
        return None if self._settings.stun_url == "off" else self._settings.stun_url or usual

    def turn_on(self) -> None:
        if self.is_offered and not self.is_on:
            self._asked.set()
            self._become(Status.OPENING)

    def revoke(self, keeping: str) -> None:
        """Replaces the operator's link, and forgets every device but this one. Raises OSError."""
        self.operator.replace(keeping)
        self._terminal.revoked(self.link)
        self.tell_listeners()

    def tell_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()

    async def run(self, app: ASGIApp) -> None:
        """Until it is cancelled. Nothing outside is contacted before sharing is on, but a STUN server that is named."""
        self._note_address()
        self._tell_relay()
        if not self.is_on:
            await self._asked.wait()
        self._terminal.opening()
        self._tell_relay()
        # Loaded late and aside: most starts need neither, and a game may be going on.
        for module in ROUTES:
            await asyncio.to_thread(import_module, module)
        from shelter.serving.sharing.router import Router
        from shelter.serving.sharing.tunnel import Tunnel

        via, folder = self._settings.share_via, sharing_folder(self._settings)
        router = Router(self._settings, app, self._media_mapped)
        routes: list[Route] = [router] if via in (None, "router") and not self._settings.on_loopback else []
        if via != "router":
            routes += [Tunnel(TunnelService.at(url), folder, app) for url in ([via] if via else DEFAULT_SERVICES)]
        try:
            await Failover(routes, self._opened, self._failed, self._exhausted).run()
        finally:
            await router.close()

    def _opened(self, link: SharedLink) -> None:
        if self.status is not Status.OPEN or link != self.link:
            before, self.link = self.link, link
            self._tell_relay()
            self._become(Status.OPEN)
            self._terminal.opened(link, before)

    def _failed(self, error: ShareError) -> None:
        if self.status is Status.OPEN:
            self._become(Status.LOST)
            self._terminal.lost()
        else:
            self._terminal.failed(error)

    def _exhausted(self) -> None:
        if self.status is Status.OPENING:
            self._become(Status.FAILED)
            self._terminal.exhausted()

    def _media_mapped(self, outside: tuple[str, int] | None) -> None:
        self._media = outside
        self._tell_relay()

    def _become(self, status: Status) -> None:
        self.status = status
        self._note_address()
        self.tell_listeners()

    def _note_address(self) -> None:
        with suppress(OSError):
            if self.is_on:
                base = self.link.base if self.link and self.status is Status.OPEN else ""
                write_private(address_file(self._settings), base.encode())
            else:
                address_file(self._settings).unlink(missing_ok=True)

    def _tell_relay(self) -> None:
        if self.is_on or self.stun_url:
            tunnel = bool(self.link and self.link.service)
            self._relay.share(stun_url=self.stun_url, mapped=self._media, free_tunnel=tunnel)
