"""A request's body is refused by its stated length, before any of it is read."""

from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from shelter.pages.guards import limits
from shelter.pages.guards.refusals import note_refusal
from shelter.pages.visitor import Visitor


@dataclass(frozen=True)
class BodyLimit:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
            headers = Headers(scope=scope)
            unstated = "transfer-encoding" in headers
            if unstated or int(headers.get("content-length", 0)) > limits.BODY_BYTES:
                note_refusal("body size")
                t = Visitor.of(HTTPConnection(scope)).t
                message = t("guard-body-too-large", megabytes=limits.BODY_BYTES // 1_000_000)
                answer = PlainTextResponse(message, 411 if unstated else 413)
        await answer(scope, receive, send)
