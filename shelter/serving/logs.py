"""The log. A table's code lets anyone in and a query string holds a page's key, so neither is ever written."""

import asyncio
import logging
import re

QUERY = re.compile(r"(/[^\s?]*)\?[^\s'\"]+")
TABLE_CODE = re.compile(r"/t/[^\s/'\"]+", re.IGNORECASE)


class DiscreetFormatter(logging.Formatter):
    """Our own messages hold no addresses, but libraries put them into warnings and tracebacks."""

    def format(self, record: logging.LogRecord) -> str:
        return TABLE_CODE.sub("/t/...", QUERY.sub(r"\1", super().format(record)))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("shelter").setLevel(logging.INFO)
    logging.getLogger("uvicorn.error").addFilter(_is_a_fault)
    logging.captureWarnings(True)


def _is_a_fault(record: logging.LogRecord) -> bool:
    """uvicorn reports a request that it cut short on exit as an error in the app, with a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))
