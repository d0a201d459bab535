"""The log. A table's code lets anyone in and a query string holds a page's key, so neither is ever written."""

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
    logging.captureWarnings(True)
