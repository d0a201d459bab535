"""WebSocket compression. Each of a table's pages compresses each message for itself, so it has to be cheap."""

from collections.abc import Sequence

from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import Frame
from websockets.typing import ExtensionParameter

SHORT_MESSAGE = 4_000
"""Bytes. TCP sends this much at once, so it would arrive hardly sooner for being smaller."""


class QuickDeflate(ServerPerMessageDeflateFactory):
    def __init__(self) -> None:
        # uvicorn's own settings, but for the level.
        super().__init__(
            server_max_window_bits=12, client_max_window_bits=12, compress_settings={"memLevel": 5, "level": 1}
        )

    def process_request_params(  # type: ignore[override]
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], Extension]:
        answer, deflate = super().process_request_params(params, accepted_extensions)
        return answer, LongMessagesOnly(deflate)


class LongMessagesOnly(Extension):
    """RFC 7692 lets a sender choose for each message. uvicorn sends each as one frame."""

    def __init__(self, deflate: Extension) -> None:
        self.name, self._deflate = deflate.name, deflate

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        return self._deflate.decode(frame, max_size=max_size)

    def encode(self, frame: Frame) -> Frame:
        return frame if len(frame.data) <= SHORT_MESSAGE else self._deflate.encode(frame)
