"""What every request passes through: the device's cookie, the Origin check and the protective headers."""

import re
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# A page on HTTP can neither read nor replace a Secure cookie, so each scheme has a name of its own.
DEVICE_COOKIES = {False: "shelter_device", True: "__Secure-shelter_device"}
COOKIE_SECONDS = 400 * 86_400
DEVICE = re.compile(r"[\w-]{43}", re.ASCII)

# Vue compiles its templates in the browser, and NiceGUI starts from an inline script.
POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; media-src 'self' data: blob:; connect-src 'self' {sockets}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, public_base: str) -> None:
        self._app = app
        self._public_host = urlsplit(public_base).netloc

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        host = request.headers.get("host", "")
        host = host if HOST.fullmatch(host) else self._public_host
        if self._is_foreign(request.headers.get("origin"), host):
            refusal = WebSocketClose(1008) if scope["type"] == "websocket" else PlainTextResponse("Forbidden", 403)
            await refusal(scope, receive, send)
            return
        secure = is_secure(request)
        known = (request.cookies.get(name, "") for name in (DEVICE_COOKIES[secure], DEVICE_COOKIES[False]))
        scope["device"] = next(filter(DEVICE.fullmatch, known), None) or secrets.token_urlsafe(32)
        path = scope.get("root_path", "")

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
                if headers.get("content-type", "").startswith("text/html"):
                    # Older Safari does not count a WebSocket as 'self', and a proxy may have rewritten the host.
                    sockets = " ".join(f"ws://{each} wss://{each}" for each in sorted({host, self._public_host}))
                    headers["Content-Security-Policy"] = POLICY.format(sockets=sockets)
                    headers["Permissions-Policy"] = "camera=(self), microphone=(self)"
                    headers["X-Robots-Tag"] = "noindex"
                    # A shared cache would share the cookie.
                    headers["Cache-Control"] = "no-store"
                    headers.append("Set-Cookie", cookie(DEVICE_COOKIES[secure], scope["device"], path, secure=secure))
            await send(message)

        await self._app(scope, receive, send_guarded if scope["type"] == "http" else send)

    def _is_foreign(self, origin: str | None, host: str) -> bool:
        return origin is not None and origin.partition("://")[2].lower() not in (host.lower(), self._public_host)


def is_secure(request: HTTPConnection) -> bool:
    return request.scope["scheme"] in ("https", "wss")


def cookie(name: str, value: str, prefix: str, *, secure: bool) -> str:
    """Under a sub-path, the site's other applications are not sent it."""
    # Lax, not Strict: a link tapped in a messenger must arrive with the seat's cookie.
    rules = f"Max-Age={COOKIE_SECONDS}; Path={prefix or '/'}; HttpOnly; SameSite=Lax{'; Secure' if secure else ''}"
    return f"{name}={value}; {rules}"
