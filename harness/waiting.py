"""Waiting for a condition without holding up the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

PATIENCE = 60
T = TypeVar("T")


async def until(condition: Callable[[], T], doing: Callable[[], object] = lambda: None) -> T:
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            doing()
            await asyncio.sleep(0.02)
    return result
