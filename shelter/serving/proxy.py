"""A request as the browser made it, though a reverse proxy stood between."""

import logging
from collections.abc import Sequence
from ipaddress import ip_network
from typing import Any, cast
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

log = logging.getLogger(__name__)

SECURE = {"http": "https", "websocket": "wss"}


class BehindProxy:
    """The sub-path comes from `public_url` alone, and the proxy may strip it or not."""

    def __init__(self, app: ASGIApp, public_url: str | None, proxies: Sequence[str]) -> None:
        self._app = app
        url = urlsplit(public_url or "")
        self._prefix = url.path
        self._secure_host = url.netloc.encode() if url.scheme == "https" else None
        self._expects_proxy_to_be_named = bool(public_url) and not proxies
        self._believing = cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, self._pass_on), both_families(proxies)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._secure_host and (b"host", self._secure_host) in scope["headers"]:
            scope["scheme"] = SECURE[scope["type"]]
        await self._believing(scope, receive, send)

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send) -> None:
        # NiceGUI and Engine.IO would believe these from anyone, and the latter reads `_` as `-`.
        plain = [pair for pair in scope["headers"] if not pair[0].replace(b"_", b"-").startswith(b"x-forwarded-")]
        if self._expects_proxy_to_be_named and len(plain) < len(scope["headers"]):
            self._expects_proxy_to_be_named = False
            log.warning("Name the proxy with --trusted-proxy. Until then, all players share one address's limits.")
        scope["headers"] = plain
        if prefix := self._prefix:
            path = scope["path"]
            inner = path.removeprefix(prefix) if f"{path}/".startswith(f"{prefix}/") else path
            scope["root_path"], scope["path"] = prefix, prefix + (inner or "/")
        await self._app(scope, receive, send)


def both_families(networks: Sequence[str]) -> list[str]:
    """A socket that listens on both families reports an IPv4 peer as ::ffff:192.0.2.1."""
    older = [network for network in map(ip_network, networks) if network.version == 4]
    return [*networks, *(f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in older)]
