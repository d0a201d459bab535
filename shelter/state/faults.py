"""Logging an unexpected exception."""

import logging
import traceback

logger = logging.getLogger("shelter.state")


def log_fault(what: str, error: Exception) -> None:
    """Its type and place, without its message, which may quote a closed card or a table's code."""
    logger.error("%s: %s\n%s", what, type(error).__name__, "".join(traceback.format_tb(error.__traceback__)).rstrip())
