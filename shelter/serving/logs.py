"""The log. It holds no table's code, no page's key, no secret of the operator's and nothing that a visitor wrote."""

import asyncio
import atexit
import logging
import re
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterable
from copy import copy
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

from shelter.rate_limit import Limiter, Rate

HIDDEN = (
    # Any query, but that of the link with which Let's Encrypt lets the operator unpause a name.
    (re.compile(r"(/[^\s?]*)(?<!/unpause)\?[^\s'\"]+"), r"\1"),
    (re.compile(r"(?<!/media)/(t|c|w|pack|operator|move|voice)/[^\s/'\"]+", re.IGNORECASE), r"/\1/..."),
    (re.compile(r"(shelter_device=)[\w-]+"), r"\1..."),
    (re.compile(r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"), "..."),
    # A table's code.
    (re.compile(r"\b(\d{4}[ -]?){2}\d{4}\b"), "..."),
)
# These speak of the code. Any other, a KeyError above all, may quote a closed card or a cookie.
SAFE_TO_QUOTE = (AttributeError, TypeError, NameError, ImportError, OSError, RuntimeError)
FROM_ONE_PLACE = Rate(burst=30, per_second=0.1)
VISITORS_FAULTS = ("Invalid HTTP request", "Unsupported upgrade", "ASGI callable returned without")

LOGGED: Counter[str] = Counter()


class DiscreetFormatter(logging.Formatter):
    """Our own messages hold no secrets, but libraries put them into warnings and tracebacks."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = [re.compile(rf"(?<!\w){re.escape(secret)}(?!\w)") for secret in secrets]

    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        error = record.exc_info[1] if record.exc_info else None
        message: object = record.msg
        if isinstance(message, BaseException):
            record.msg, error = "Something failed", message
        elif record.name == "asyncio":
            # It goes on to print the task or the callback, with its arguments and its exception.
            record.msg, record.args = re.split(r"[\n(]", record.getMessage())[0], ()
        record.exc_info, record.exc_text = None, _trace(error) if error else None
        text = super().format(record)
        for pattern, replacement in (*HIDDEN, *((secret, "...") for secret in self._secrets)):
            text = pattern.sub(replacement, text)
        return text


class Thinning(logging.Filter):
    """A fault that recurs on every request must not fill the disk."""

    def __init__(self) -> None:
        super().__init__()
        self._places = Limiter(FROM_ONE_PLACE)

    def filter(self, record: logging.LogRecord) -> bool:
        LOGGED[record.levelname.lower()] += 1
        return self._places.take(f"{record.pathname}:{record.lineno}", time.monotonic())


def start_logging(secrets: Iterable[str] = ()) -> None:
    handler = background_handler() if sys.platform == "win32" else logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(secrets))
    handler.addFilter(Thinning())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("shelter").setLevel(logging.INFO)
    logging.getLogger("uvicorn.error").addFilter(_is_our_fault)
    logging.captureWarnings(True)


def background_handler() -> logging.Handler:
    """A click in a Windows console blocks whoever writes to it until a key is pressed, which must not stop the game."""
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    writer = QueueListener(records, logging.StreamHandler())
    writer.start()
    atexit.register(writer.stop)
    return QueueHandler(records)


def _trace(error: BaseException, depth: int = 5) -> str:
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if isinstance(error, BaseExceptionGroup):
        earlier = error.exceptions[0]
    lines = [
        f"{_trace(earlier, depth - 1)}\nThat led to:\n" if earlier and depth else "",
        "Traceback (most recent call last):\n",
        *traceback.format_tb(error.__traceback__),
        type(error).__name__,
        f": {error}" if isinstance(error, SAFE_TO_QUOTE) else "",
    ]
    return "".join(lines)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """uvicorn also reports every port scanner, and a request that it cut short on exit."""
    cut_short = record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not cut_short and not str(record.msg).startswith(VISITORS_FAULTS)
